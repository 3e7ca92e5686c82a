#include "common/space/stance.h"

#include "common/base/angle.h"

static int32_t sign(int32_t value)
{
    return (value > 0) - (value < 0);
}

/// A solid of tile (i, j) whose top at `edge` is within `tolerance` of `height`, or NULL.
static const pp_solid *solid_meeting(const pp_terrain *terrain, int32_t i, int32_t j, pp_vec2 edge,
                                     int64_t height, pp_fixed tolerance)
{
    if (!pp_terrain_has_tile(terrain, i, j)) return NULL;
    const pp_solid *highest = NULL;
    for (const pp_solid *solid = pp_column(terrain, i, j); solid;
         solid = pp_solid_above(terrain, solid))
        if (solid->kind == PP_TILE_FLOOR &&
            pp_abs64(pp_solid_top(solid, edge) - height) <= tolerance)
            highest = solid;
    return highest;
}

/// A solid one tile nearer `axis` that meets this one with a step of at most `tolerance`.
static const pp_solid *nearer_neighbour(const pp_terrain *terrain, const pp_solid *solid,
                                        pp_vec2 axis, pp_fixed tolerance)
{
    const int32_t di = sign(pp_floor(axis.x) - solid->i), dj = sign(pp_floor(axis.y) - solid->j);
    const pp_vec2 edge = pp_solid_nearest(solid, axis);
    const pp_fixed height = pp_solid_top(solid, edge);
    const pp_solid *across = NULL, *down = NULL;
    if (di != 0) across = solid_meeting(terrain, solid->i + di, solid->j, edge, height, tolerance);
    if (dj != 0) down = solid_meeting(terrain, solid->i, solid->j + dj, edge, height, tolerance);
    if (!across || !down) return across ? across : down;
    return pp_solid_top(across, axis) <= pp_solid_top(down, axis) ? across : down;
}

bool pp_is_underfoot(const pp_stance *stance, const pp_solid *solid)
{
    if (solid->kind == PP_TILE_BLOCKED) return false;
    const pp_terrain *terrain = &stance->mover->scene->level->terrain;
    const pp_vec2 axis = pp_plan(stance->at);
    while (pp_solid_top(solid, axis) > stance->climb) {
        const pp_solid *nearer = nearer_neighbour(terrain, solid, axis, PP_SEAM);
        if (!nearer) nearer = nearer_neighbour(terrain, solid, axis, stance->step);
        if (!nearer) return false;
        solid = nearer;
    }
    return true;
}

bool pp_is_too_steep(const pp_unit_type *type, const pp_solid *solid)
{
    if (pp_is_zero2(solid->slope)) return false;
    const pp_dir2 limit = pp_direction_of(pp_angle_from_degrees(type->max_slope));
    return (pp_length2(solid->slope) - 2) * limit.x > (int64_t)PP_ONE * limit.y;
}

const pp_solid *pp_storey_stood_on(const pp_mover *mover, pp_vec3 at)
{
    const pp_solid *storey =
        pp_terrain_storey(&mover->scene->level->terrain, pp_floor(at.x), pp_floor(at.y), at.z);
    const int64_t leeway = (int64_t)mover->type->step + mover->type->radius;
    return storey && pp_abs64((int64_t)at.z - storey->top) <= leeway ? storey : NULL;
}

static void add_solid(pp_footing *footing, const pp_stance *stance, const pp_solid *solid,
                      pp_vec2 at)
{
    const pp_terrain *terrain = &stance->mover->scene->level->terrain;
    if (pp_is_underfoot(stance, solid)) {
        const pp_fixed top = pp_solid_top(solid, at);
        if (top <= footing->ground) return;
        // A surface is stood on at its point nearest the axis, so only that tile of it counts.
        const pp_solid *nearer = nearer_neighbour(terrain, solid, at, PP_SEAM);
        if (nearer && pp_is_underfoot(stance, nearer)) return;
        footing->ground = top;
        footing->support = solid;
    } else if (pp_solid_bottom(solid, pp_plan(stance->at)) >= stance->head &&
               pp_solid_bottom(solid, at) < footing->ceiling) {
        footing->ceiling = pp_solid_bottom(solid, at);
        footing->roof = solid;
    }
}

static void add_ceiling(pp_footing *footing, pp_fixed ceiling)
{
    if (ceiling >= footing->ceiling) return;
    footing->ceiling = ceiling;
    footing->roof = NULL;
}

static void add_walls(pp_footing *footing, const pp_stance *stance, pp_vec2 at, pp_box box)
{
    const pp_mover *mover = stance->mover;
    pp_outline_query near = pp_outlines_near(mover->scene, box, PP_BLOCKS_BODIES);
    for (pp_outline piece; pp_outlines_next(&near, &piece);) {
        const pp_wall_traits *traits = &piece.wall->traits;
        if (pp_wall_is_in_way(stance, traits)) continue;
        if (!pp_overlaps(pp_outline_nearest(&piece, at), at, mover->type->radius)) continue;
        if (pp_clears(mover->type, stance->at.z, traits->top))
            footing->wall_below = pp_max(footing->wall_below, traits->top);
        else
            add_ceiling(footing, traits->bottom);
    }
}

static void add_bodies(pp_footing *footing, const pp_stance *stance, pp_vec2 at, pp_box box)
{
    const pp_mover *mover = stance->mover;
    pp_crowd_query near = pp_blockers_near(mover, box);
    for (int32_t slot; (slot = pp_next_blocker(mover, &near)) != PP_NONE;) {
        const pp_cylinder *other = &near.crowd->members[slot].shape;
        const pp_fixed top = other->at.z + other->height;
        if (!pp_overlaps(pp_plan(other->at), at, (int64_t)other->radius + mover->type->radius))
            continue;
        if (other->at.z >= stance->head) {
            add_ceiling(footing, other->at.z);
        } else if (top <= stance->climb && top > footing->ground) {
            footing->ground = top;
            footing->support = NULL;
        }
    }
}

static void add_terrain(pp_footing *footing, const pp_stance *stance, pp_vec2 at, pp_box box)
{
    const pp_level *level = stance->mover->scene->level;
    if (pp_is_over_level_floor(stance, at)) {
        footing->ground = level->clearings.floor;
        footing->support =
            &level->terrain.solids[pp_floor(at.y) * level->terrain.width + pp_floor(at.x)];
        return;
    }
    pp_solids_query near = pp_solids_near(&level->terrain, box);
    for (const pp_solid *solid; (solid = pp_solids_next(&near));)
        if (pp_overlaps(pp_solid_nearest(solid, at), at, stance->mover->type->radius))
            add_solid(footing, stance, solid, at);
}

pp_footing pp_footing_at(const pp_stance *stance, pp_vec2 at)
{
    const pp_box box = pp_box_around(at, at, stance->mover->type->radius - PP_OVERLAP);
    pp_footing footing = {.ground = PP_NO_BOTTOM, .ceiling = PP_SKY, .wall_below = PP_NO_BOTTOM};
    add_terrain(&footing, stance, at, box);
    add_walls(&footing, stance, at, box);
    if (!pp_has_elbow_room(stance->mover, at, at)) add_bodies(&footing, stance, at, box);
    return footing;
}
