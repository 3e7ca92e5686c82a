#include "tools/survey/gaps.h"

#include "common/space/outline.h"

/// Nearer than TOUCH is rounding. MOST_TESTS take a second or two.
enum { TOUCH = 3, LONGEST_TAIL = 16, MOST_TESTS = 400000000 };

typedef struct search {
    pp_scene scene;
    pp_fixed reach;
    int64_t tests;
} search;

/// A wall as seen from one end.
typedef struct tail {
    const pp_wall *wall;
    const pp_vec2 *end;
    /// From one point to the next, inwards.
    int step;
    /// How many points in a row are within reach of the end, itself included.
    int length;
} tail;

static tail tail_of(const pp_wall *wall, int32_t point, pp_fixed reach)
{
    tail found = {wall, &wall->points[point], point == 0 ? 1 : -1, 1};
    while (found.length < pp_min(wall->point_count, LONGEST_TAIL) &&
           pp_distance_squared(found.end[found.length * found.step], *found.end) <=
               pp_square(reach))
        found.length++;
    return found;
}

static bool is_in_tail(const tail *from, const pp_outline *outline)
{
    for (int n = 0; outline->wall == from->wall && n < from->length; n++)
        if (pp_equal2(from->end[n * from->step],
                      from->step > 0 ? outline->segment->a : outline->segment->b))
            return true;
    return false;
}

static bool can_seal(const pp_wall_traits *traits)
{
    return !traits->walk_through || !traits->shoot_through || !traits->see_through;
}

static bool is_candidate(const tail *from, const pp_outline *outline)
{
    const pp_wall_traits *own = &from->wall->traits, *other = &outline->wall->traits;
    return can_seal(other) && own->bottom <= other->top && other->bottom <= own->top &&
           !is_in_tail(from, outline);
}

/// -1, 0 or 1.
static int side_of(const pp_outline *outline, pp_vec2 at)
{
    const pp_segment *line = outline->segment;
    const int64_t side =
        line ? pp_cross2(pp_sub2(line->b, line->a), pp_sub2(at, line->a))
             : pp_distance_squared(at, outline->wall->centre) - pp_square(outline->wall->radius);
    return (side > 0) - (side < 0);
}

/// Whether the tail passes through the outline, and so overshoots it.
static bool crosses(const tail *from, const pp_outline *outline)
{
    for (int n = 0; n < pp_min(from->length, from->wall->point_count - 1); n++) {
        const pp_segment piece = {.a = from->end[n * from->step],
                                  .b = from->end[(n + 1) * from->step]};
        const pp_outline own = {.segment = &piece};
        if (side_of(outline, piece.a) == side_of(outline, piece.b)) continue;
        if (!outline->segment ||
            side_of(&own, outline->segment->a) != side_of(&own, outline->segment->b))
            return true;
    }
    return false;
}

static pp_gap gap_to_edge(const pp_map *map, int32_t wall, int32_t point)
{
    const pp_vec2 at = map->walls[wall].points[point];
    const pp_vec2 far = {map->width * PP_ONE, map->height * PP_ONE};
    const pp_vec2 corner = {at.x < far.x / 2 ? 0 : far.x, at.y < far.y / 2 ? 0 : far.y};
    pp_gap gap = {wall, point, at, PP_NONE, at, .exact = true};
    if (at.x <= 0 || at.y <= 0 || at.x >= far.x || at.y >= far.y) return gap;
    if (pp_abs(at.x - corner.x) < pp_abs(at.y - corner.y))
        gap.target.x = corner.x;
    else
        gap.target.y = corner.y;
    return gap;
}

static void count_tests(search *in, pp_squares cells)
{
    const pp_wall_index *index = &in->scene.level->index;
    for (int32_t y = cells.first_y; y <= cells.last_y; y++)
        for (int32_t x = cells.first_x; x <= cells.last_x; x++) {
            const pp_cell *cell = &index->cells[y * index->cells_wide + x];
            in->tests += cell->segment_count + cell->circle_count;
        }
}

static bool find_gap(search *in, int32_t wall, int32_t point, pp_gap *gap)
{
    const pp_map *map = in->scene.level->map;
    const tail from = tail_of(&map->walls[wall], point, in->reach);
    *gap = gap_to_edge(map, wall, point);
    int64_t least = pp_distance_squared(gap->at, gap->target);
    pp_outline_query near =
        pp_outlines_near(&in->scene, pp_box_around(gap->at, gap->at, in->reach), 0);
    count_tests(in, near.cells);
    for (pp_outline outline; least > pp_square(TOUCH) && pp_outlines_next(&near, &outline);) {
        in->tests += 16;
        if (!is_candidate(&from, &outline)) continue;
        const pp_vec2 target = pp_outline_nearest(&outline, gap->at);
        const int64_t distance = pp_distance_squared(target, gap->at);
        if (distance <= pp_square(in->reach) && crosses(&from, &outline)) return false;
        if (distance >= least) continue;
        least = distance;
        *gap = (pp_gap){wall,          point,  gap->at,
                        outline.index, target, .exact = side_of(&outline, target) == 0};
    }
    return from.length < LONGEST_TAIL && least > pp_square(TOUCH) && least <= pp_square(in->reach);
}

static bool has_ends(const pp_wall *wall)
{
    return wall->point_count > 0 && !(wall->closed && wall->point_count > 2) &&
           can_seal(&wall->traits);
}

static bool is_repeated(search *in, const pp_gap *gap)
{
    if (gap->other == PP_NONE || gap->other > gap->wall) return false;
    const pp_wall *other = &in->scene.level->map->walls[gap->other];
    if (!has_ends(other)) return false;
    const bool first = pp_distance_squared(other->points[0], gap->at) <= pp_square(in->reach);
    const int32_t point = first ? 0 : other->point_count - 1;
    pp_gap back;
    return (gap->other < gap->wall || point < gap->point) &&
           pp_distance_squared(other->points[point], gap->at) <= pp_square(in->reach) &&
           find_gap(in, gap->other, point, &back) && back.other == gap->wall;
}

pp_gap_search pp_gaps_visit(const pp_map *map, pp_fixed reach,
                            void (*visit)(const pp_gap *gap, void *context), void *context)
{
    if (reach == 0) return PP_GAPS_DONE;
    pp_arena scratch = {0};
    pp_level level = {.map = map};
    search in = {{&level, NULL, NULL}, reach, 0};
    const bool indexed = pp_wall_index_build(&level.index, map, &scratch);
    for (int32_t n = 0; indexed && n < 2 * map->wall_count && in.tests <= MOST_TESTS; n++) {
        const pp_wall *wall = &map->walls[n / 2];
        pp_gap gap;
        if (!has_ends(wall) || !find_gap(&in, n / 2, n % 2 ? wall->point_count - 1 : 0, &gap))
            continue;
        gap.repeated = is_repeated(&in, &gap);
        visit(&gap, context);
    }
    pp_arena_free(&scratch);
    if (!indexed) return PP_GAPS_NO_MEMORY;
    return in.tests > MOST_TESTS ? PP_GAPS_TOO_DENSE : PP_GAPS_DONE;
}
