#include "common/space/placement.h"

#include "common/space/passage.h"
#include "common/space/stance.h"

enum { MOST_NEAR_PLACES = 256 };

static void note_fault(pp_fit *fit, pp_fit_kind kind, int32_t which, pp_vec2 point, int64_t reach)
{
    if (!pp_overlaps(point, pp_plan(fit->at), reach)) return;
    const int64_t depth = reach - pp_length2(pp_sub2(point, pp_plan(fit->at)));
    if (fit->kind != PP_FITS && fit->kind != kind) return;
    if (depth < fit->depth || (depth == fit->depth && which > fit->which)) return;
    fit->kind = kind;
    fit->which = which;
    fit->depth = (pp_fixed)depth;
}

static pp_fit fit_at(const pp_mover *mover, pp_vec3 at)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    const pp_fixed radius = mover->type->radius;
    pp_fit fit = {.which = PP_NONE, .at = pp_motion_start(mover, at, (pp_vec2){0, 0}).at};
    const pp_stance stance = pp_stance_of(mover, fit.at, false);
    const pp_vec2 axis = pp_plan(at);
    const pp_box box = pp_box_around(axis, axis, radius);
    fit.over_void = pp_footing_at(&stance, axis).ground == PP_NO_BOTTOM;

    pp_solids_query solids = pp_solids_near(terrain, box);
    for (const pp_solid *solid; (solid = pp_solids_next(&solids));)
        if (pp_solid_is_in_way(&stance, solid))
            note_fault(&fit, PP_FIT_IN_TERRAIN, (int32_t)(solid - terrain->solids),
                       pp_solid_nearest(solid, axis), radius);
    const pp_vec2 edges[] = {
        {0, at.y}, {at.x, 0}, {terrain->width * PP_ONE, at.y}, {at.x, terrain->height * PP_ONE}};
    for (size_t n = 0; n < PP_COUNT_OF(edges); n++)
        note_fault(&fit, PP_FIT_IN_TERRAIN, PP_NONE, edges[n], radius);

    pp_outline_query walls = pp_outlines_near(mover->scene, box, PP_BLOCKS_BODIES);
    for (pp_outline piece; pp_outlines_next(&walls, &piece);)
        if (pp_wall_is_in_way(&stance, &piece.wall->traits))
            note_fault(&fit, PP_FIT_IN_WALL, piece.index, pp_outline_nearest(&piece, axis), radius);

    pp_crowd_query bodies = pp_blockers_near(mover, box);
    for (int32_t slot; (slot = pp_next_blocker(mover, &bodies)) != PP_NONE;) {
        const pp_cylinder *other = &bodies.crowd->members[slot].shape;
        if (pp_body_is_in_way(&stance, other))
            note_fault(&fit, PP_FIT_IN_BODY, slot, pp_plan(other->at),
                       (int64_t)radius + other->radius);
    }
    return fit;
}

/// The lowest height at which the terrain leaves the body room, or its fault at the lowest storey.
static pp_fit fit_lowest(const pp_mover *mover, pp_vec2 at)
{
    const pp_level *level = mover->scene->level;
    const pp_solid *storey =
        pp_terrain_storey(&level->terrain, pp_floor(at.x), pp_floor(at.y), PP_NO_BOTTOM);
    const pp_fit lowest =
        fit_at(mover, pp_at_height(at, storey ? pp_solid_top(storey, at) : level->map->ground));
    pp_fit fit = lowest;
    for (int tries = 0; fit.kind == PP_FIT_IN_TERRAIN; tries++) {
        const pp_solid *solid = fit.which == PP_NONE ? NULL : &level->terrain.solids[fit.which];
        if (!solid || solid->kind != PP_TILE_FLOOR || tries > PP_MAX_STOREYS) return lowest;
        fit = fit_at(mover, pp_at_height(at, pp_solid_top(solid, at)));
    }
    return fit;
}

pp_fit pp_place_fit(const pp_mover *mover, pp_place place)
{
    if (!pp_terrain_has_tile(&mover->scene->level->terrain, pp_floor(place.at.x),
                             pp_floor(place.at.y)))
        return (pp_fit){.kind = PP_FIT_OFF_MAP,
                        .which = PP_NONE,
                        .depth = mover->type->radius,
                        .at = pp_at_height(place.at, place.z)};
    return place.has_z ? fit_at(mover, pp_at_height(place.at, place.z))
                       : fit_lowest(mover, place.at);
}

static bool is_listed(const pp_solid *const *solids, int32_t count, const pp_solid *solid)
{
    for (int32_t n = 0; n < count; n++)
        if (solids[n] == solid) return true;
    return false;
}

bool pp_place_near(const pp_mover *mover, pp_place around, pp_vec3 *at)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    pp_fit fit = pp_place_fit(mover, around);
    const pp_solid *found[MOST_NEAR_PLACES];
    found[0] = pp_terrain_storey(terrain, pp_floor(around.at.x), pp_floor(around.at.y), fit.at.z);
    for (int32_t next = 0, count = found[0] != NULL; fit.kind != PP_FITS && next < count; next++) {
        const pp_solid *storey = found[next];
        fit = fit_at(mover, pp_at_height(pp_solid_centre(storey), storey->top));
        pp_neighbours beside = pp_neighbours_of(terrain, storey);
        for (const pp_solid *to; count < MOST_NEAR_PLACES && (to = pp_neighbours_next(&beside));)
            if (!is_listed(found, count, to) &&
                pp_passage_between(mover, storey, to) == PP_PASSAGE_WALK &&
                pp_passage_between(mover, to, storey) == PP_PASSAGE_WALK)
                found[count++] = to;
    }
    *at = fit.at;
    return fit.kind == PP_FITS;
}
