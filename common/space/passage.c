#include "common/space/passage.h"

#include "common/space/flight.h"
#include "common/space/slide.h"

const pp_solid *pp_neighbours_next(pp_neighbours *neighbours)
{
    static const pp_vec2 sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const pp_terrain *terrain = neighbours->terrain;
    if (neighbours->solid) neighbours->solid = pp_solid_above(terrain, neighbours->solid);
    for (; !neighbours->solid && neighbours->side < 4; neighbours->side++) {
        const int32_t i = neighbours->centre->i + sides[neighbours->side].x;
        const int32_t j = neighbours->centre->j + sides[neighbours->side].y;
        if (pp_terrain_has_tile(terrain, i, j)) neighbours->solid = pp_column(terrain, i, j);
    }
    return neighbours->solid;
}

/// The places along a link where something changes: its start, where the footprint reaches the
/// second tile, the shared edge, where it leaves the first tile, and its end.
enum { START, REACH, EDGE, LEAVE, END, STATIONS };

typedef struct crossing {
    pp_vec2 at[STATIONS];
    /// The least and the greatest height of the feet at each.
    pp_fixed low[STATIONS], high[STATIONS];
} crossing;

static crossing plan_crossing(const pp_solid *from, const pp_solid *to, pp_fixed radius)
{
    const pp_fixed distances[STATIONS] = {0, PP_HALF - radius, PP_HALF, PP_HALF + radius, PP_ONE};
    const pp_vec2 start = pp_solid_centre(from), side = {to->i - from->i, to->j - from->j};
    crossing way;
    for (int n = START; n < STATIONS; n++)
        way.at[n] = pp_add2(start, (pp_vec2){side.x * distances[n], side.y * distances[n]});
    const bool seamless =
        pp_abs(pp_solid_top(to, way.at[EDGE]) - pp_solid_top(from, way.at[EDGE])) <= PP_SEAM;
    for (int n = START; n < STATIONS; n++) {
        const pp_fixed first = pp_solid_top(from, way.at[n]), second = pp_solid_top(to, way.at[n]);
        const pp_fixed own = n < EDGE ? first : second;
        const bool on_both = !seamless && n != START && n != END;
        way.high[n] = on_both ? pp_max(first, second) : own;
        way.low[n] = n == EDGE ? way.high[n] : own;
    }
    return way;
}

/// Whether there is room over a storey at the stations from `first` to `last`.
static bool has_headroom(const pp_mover *mover, const pp_solid *storey, const crossing *way,
                         int first, int last)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    for (const pp_solid *other = pp_column(terrain, storey->i, storey->j); other;
         other = pp_solid_above(terrain, other))
        for (int n = first; other != storey && n <= last; n++)
            if (pp_solid_top(other, way->at[n]) > pp_solid_top(storey, way->at[n]) + PP_SLOP &&
                pp_solid_bottom(other, way->at[n]) < way->high[n] + mover->type->height - PP_SLOP)
                return false;
    return true;
}

static bool meets_wall(const pp_unit_type *type, const crossing *way, const pp_outline *piece,
                       int n, bool aloft)
{
    const pp_fixed feet =
        aloft ? pp_min(way->high[n], way->high[n + 1]) : pp_min(way->low[n], way->low[n + 1]);
    // Before the footprint reaches the second tile, and after it leaves the first, only one holds
    // it.
    const pp_fixed head = n == START ? pp_max(way->low[START], way->low[REACH])
                                     : pp_max(way->high[n], way->high[n + 1]);
    const pp_wall_traits *traits = &piece->wall->traits;
    if (pp_clears(type, feet, traits->top) || traits->bottom >= head + type->height - PP_SLOP)
        return false;
    pp_sweep sweep = pp_sweep_start(way->at[n], way->at[n + 1], type->radius);
    pp_sweep_outline(&sweep, piece);
    return sweep.part != PP_NEVER ||
           pp_overlaps(pp_outline_nearest(piece, way->at[n]), way->at[n], type->radius);
}

static bool passes_walls(const pp_mover *mover, const crossing *way, bool leaps)
{
    const pp_box box = pp_box_around(way->at[START], way->at[END], mover->type->radius);
    pp_outline_query near = pp_outlines_near(mover->scene, box, PP_BLOCKS_BODIES);
    for (pp_outline piece; pp_outlines_next(&near, &piece);)
        for (int n = START; n < END; n++)
            if (meets_wall(mover->type, way, &piece, n, leaps && (n == REACH || n == EDGE)))
                return false;
    return true;
}

/// A body wider than a tile feels the tiles round it too, so it is simply walked there.
static pp_passage try_walking(const pp_mover *mover, const pp_solid *from, const pp_solid *to)
{
    const pp_scene empty = {mover->scene->level, mover->scene->walls, NULL};
    const pp_mover alone = {&empty, mover->type, PP_NONE};
    const pp_vec2 start = pp_solid_centre(from);
    pp_motion motion = pp_motion_start(&alone, pp_at_height(start, from->top), (pp_vec2){0, 0});
    pp_motion careful = motion;
    if (pp_slide_by(&alone, &motion, pp_sub2(pp_solid_centre(to), start)) || !motion.grounded)
        return PP_PASSAGE_NONE;
    const bool level = motion.at.z == careful.at.z && motion.at.z == to->top;
    if (!level && !pp_creep_to(&alone, &careful, pp_solid_centre(to))) return PP_PASSAGE_NONE;
    return pp_storey_stood_on(&alone, motion.at) == to ? PP_PASSAGE_WALK : PP_PASSAGE_NONE;
}

pp_passage pp_passage_between(const pp_mover *mover, const pp_solid *from, const pp_solid *to)
{
    const pp_unit_type *type = mover->type;
    if (!pp_solid_is_storey(to) || pp_is_too_steep(type, to) || pp_is_too_steep(type, from))
        return PP_PASSAGE_NONE;
    if (type->radius > PP_HALF) return try_walking(mover, from, to);

    const crossing way = plan_crossing(from, to, type->radius);
    const pp_fixed landing = pp_solid_top(to, way.at[EDGE]);
    const pp_fixed rise = landing - pp_solid_top(from, way.at[EDGE]);
    const pp_fixed step = pp_max(type->step + PP_SLOP, PP_SEAM);
    const bool jumps = rise > step;
    if (-rise > pp_max(type->max_drop + PP_SLOP, step)) return PP_PASSAGE_NONE;
    if (jumps &&
        landing - way.low[REACH] > pp_jump_height(type, mover->scene->level->rules) + PP_SLOP)
        return PP_PASSAGE_NONE;
    if (!has_headroom(mover, from, &way, START, LEAVE) ||
        !has_headroom(mover, to, &way, REACH, END))
        return PP_PASSAGE_NONE;
    if (!passes_walls(mover, &way, jumps || rise < -PP_SEAM)) return PP_PASSAGE_NONE;
    return jumps ? PP_PASSAGE_JUMP : PP_PASSAGE_WALK;
}
