#include "tools/import/outlines.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "tools/survey/gaps.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { BUCKETS = 1 << 18 };

typedef struct pp_weld_point {
    pp_vec2 at;
    struct pp_weld_point *next;
} pp_weld_point;

bool pp_outlines_begin(pp_outlines *outlines, pp_map *map, double weld, pp_arena *arena)
{
    *outlines = (pp_outlines){.map = map, .arena = arena, .weld = (pp_fixed)lround(weld * PP_ONE)};
    outlines->buckets = PP_ARENA_NEW(arena, pp_weld_point *, BUCKETS);
    return outlines->buckets != NULL;
}

static pp_weld_point **bucket_of(const pp_outlines *outlines, pp_vec2 at, int across, int down)
{
    const int32_t side = outlines->weld + 1;
    const uint64_t column = pp_hash_add(PP_HASH_START, (uint32_t)(at.x / side + across));
    return &outlines->buckets[pp_hash_add(column, (uint32_t)(at.y / side + down)) % BUCKETS];
}

/// Points move to the nearest that came earlier and stayed, so a chain of near points cannot drift.
static pp_vec2 weld(pp_outlines *outlines, pp_vec2 at)
{
    const pp_weld_point *nearest = NULL;
    int64_t least = pp_square(outlines->weld) + 1;
    for (int cell = 0; cell < 9; cell++)
        for (const pp_weld_point *point = *bucket_of(outlines, at, cell % 3 - 1, cell / 3 - 1);
             point; point = point->next)
            if (pp_distance_squared(point->at, at) < least) {
                least = pp_distance_squared(point->at, at);
                nearest = point;
            }
    if (nearest) {
        outlines->tally.welded += least > 0;
        return nearest->at;
    }
    pp_weld_point **bucket = bucket_of(outlines, at, 0, 0);
    pp_weld_point *point = PP_ARENA_NEW(outlines->arena, pp_weld_point, 1);
    if (!point) return at;
    *point = (pp_weld_point){at, *bucket};
    *bucket = point;
    return at;
}

/// Narrows `span`, a part of the way from `from` to `to`, to where it is from 0 to `size`.
static bool clip_axis(double from, double to, double size, double span[2])
{
    if (from == to) return from >= 0 && from <= size;
    const double low = -from / (to - from), high = (size - from) / (to - from);
    span[0] = fmax(span[0], fmin(low, high));
    span[1] = fmin(span[1], fmax(low, high));
    return span[0] < span[1];
}

static pp_vec2 point_along(const pp_map *map, const pp_point ends[2], double share)
{
    const double x = ends[0].x * (1 - share) + ends[1].x * share;
    const double y = ends[0].y * (1 - share) + ends[1].y * share;
    return (pp_vec2){pp_clamp(llround(x * PP_ONE), 0, map->width * PP_ONE),
                     pp_clamp(llround(y * PP_ONE), 0, map->height * PP_ONE)};
}

static bool make_room(pp_outlines *outlines)
{
    pp_map *map = outlines->map;
    if (map->wall_count < outlines->wall_capacity) return true;
    outlines->wall_capacity = 2 * outlines->wall_capacity + 64;
    pp_wall *walls = PP_ARENA_NEW(outlines->arena, pp_wall, outlines->wall_capacity);
    if (!walls) return false;
    for (int32_t n = 0; n < map->wall_count; n++) walls[n] = map->walls[n];
    map->walls = walls;
    return true;
}

/// One stretch of a polyline, as it grows.
typedef struct stretch {
    const pp_wall *model;
    pp_vec2 *points;
    int32_t count, number;
} stretch;

/// Long ids lose their end, to leave room for a number.
static const char *next_id(pp_outlines *outlines, stretch *part)
{
    char id[256];
    size_t size = pp_utf8_valid_size(part->model->id, strnlen(part->model->id, 200));
    memcpy(id, part->model->id, size);
    if (++part->number > 1) size += (size_t)sprintf(id + size, ".%d", (int)part->number);
    return pp_arena_text(outlines->arena, id, size);
}

static void end_stretch(pp_outlines *outlines, stretch *part)
{
    if (part->count >= 2 && make_room(outlines)) {
        pp_wall *wall = &outlines->map->walls[outlines->map->wall_count++];
        *wall = *part->model;
        wall->id = next_id(outlines, part);
        wall->points = part->points;
        wall->closed = part->count > 3 && pp_equal2(part->points[0], part->points[part->count - 1]);
        wall->point_count = part->count - wall->closed;
        part->points += part->count;
    }
    part->count = 0;
}

static void add_segment(pp_outlines *outlines, stretch *part, const pp_point ends[2])
{
    const pp_map *map = outlines->map;
    double span[2] = {0, 1};
    if (!clip_axis(ends[0].x, ends[1].x, map->width, span) ||
        !clip_axis(ends[0].y, ends[1].y, map->height, span)) {
        outlines->tally.outside++;
        end_stretch(outlines, part);
        return;
    }
    outlines->tally.clipped += span[0] > 0 || span[1] < 1;
    if (span[0] > 0) end_stretch(outlines, part);
    if (part->count == 0)
        part->points[part->count++] = weld(outlines, point_along(map, ends, span[0]));
    const pp_vec2 next = weld(outlines, point_along(map, ends, span[1]));
    const bool empty = pp_equal2(next, part->points[part->count - 1]);
    if (!empty) part->points[part->count++] = next;
    outlines->tally.empty += empty;
    outlines->tally.kept += !empty;
}

static bool check(const pp_outlines *outlines, pp_error *error)
{
    if (outlines->arena->failed) return pp_fail_memory(error);
    if (outlines->tally.kept <= PP_MAX_SEGMENTS) return true;
    return pp_fail(error, PP_OVER_LIMIT,
                   "the walls are over the limit of %d segments; simplify or crop the map",
                   PP_MAX_SEGMENTS);
}

bool pp_outlines_add(pp_outlines *outlines, const pp_wall *model, const pp_point *points,
                     size_t count, pp_error *error)
{
    stretch part = {.model = model, .points = PP_ARENA_NEW(outlines->arena, pp_vec2, 2 * count)};
    if (!part.points) return pp_fail_memory(error);
    for (size_t n = 0; n + 1 < count && outlines->tally.kept <= PP_MAX_SEGMENTS; n++)
        add_segment(outlines, &part, points + n);
    end_stretch(outlines, &part);
    return check(outlines, error);
}

bool pp_outlines_add_circle(pp_outlines *outlines, const pp_wall *model, pp_point centre,
                            double radius, pp_error *error)
{
    pp_map *map = outlines->map;
    const double across = centre.x - fmin(fmax(centre.x, 0), map->width);
    const double down = centre.y - fmin(fmax(centre.y, 0), map->height);
    if (hypot(across, down) >= radius) {
        outlines->tally.outside++;
    } else if (make_room(outlines)) {
        pp_wall *wall = &map->walls[map->wall_count++];
        *wall = *model;
        wall->id = next_id(outlines, &(stretch){.model = model});
        wall->centre =
            (pp_vec2){(pp_fixed)lround(centre.x * PP_ONE), (pp_fixed)lround(centre.y * PP_ONE)};
        wall->radius = pp_max((pp_fixed)lround(radius * PP_ONE), 1);
        outlines->tally.kept++;
    }
    return check(outlines, error);
}

/// Rounding may leave the target short of a slanting wall, and then the end goes a hair beyond it.
static void close_gap(const pp_gap *gap, void *context)
{
    pp_outlines *outlines = context;
    pp_wall *wall = &outlines->map->walls[gap->wall];
    pp_vec2 target = gap->target;
    if (!gap->exact)
        target = pp_add2(target, pp_along2(pp_direction2(pp_sub2(target, gap->at)), 2));
    if (pp_equal2(target, wall->points[gap->point == 0 ? 1 : gap->point - 1])) return;
    wall->points[gap->point] = target;
    outlines->tally.welded++;
}

bool pp_outlines_finish(pp_outlines *outlines, pp_error *error)
{
    // An end that moves can pull its wall away from another end that had just been welded to it.
    int32_t before = PP_NONE;
    for (int pass = 0; pass < 4 && outlines->tally.welded != before; pass++) {
        before = outlines->tally.welded;
        const pp_gap_search search =
            pp_gaps_visit(outlines->map, outlines->weld, close_gap, outlines);
        if (search == PP_GAPS_NO_MEMORY) return pp_fail_memory(error);
        if (search == PP_GAPS_TOO_DENSE)
            return pp_fail(error, PP_OVER_LIMIT,
                           "the walls lie too thick to weld; simplify them, or give --weld 0");
    }
    return true;
}

void pp_outline_tally_print(const pp_outline_tally *tally)
{
    printf("  welded   points: %d\n", (int)tally->welded);
    printf("  clipped  segments cut at the edge: %d\n", (int)tally->clipped);
    printf("  skipped  segments off the map: %d, of no length: %d", (int)tally->outside,
           (int)tally->empty);
}
