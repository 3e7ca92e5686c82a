#include "common/space/stride.h"

#include "common/space/passage.h"
#include "common/space/search.h"
#include "common/space/slide.h"

bool pp_node_is_taken(const pp_mover *mover, int32_t node)
{
    const pp_solid *storey = &mover->scene->level->terrain.solids[node];
    const pp_vec2 centre = pp_solid_centre(storey);
    const pp_stance stance = pp_stance_of(mover, pp_at_height(centre, storey->top), true);
    pp_crowd_query near = pp_blockers_near(mover, pp_box_around(centre, centre, 2 * PP_ONE));
    for (int32_t slot; (slot = pp_next_blocker(mover, &near)) != PP_NONE;) {
        const pp_crowd_member *other = &near.crowd->members[slot];
        const pp_vec3 at = other->shape.at;
        const bool on_tile = pp_floor(at.x) == storey->i && pp_floor(at.y) == storey->j;
        if (other->claim == node) return true;
        if (on_tile &&
            pp_terrain_storey(&mover->scene->level->terrain, storey->i, storey->j, at.z) == storey)
            return true;
        if (pp_body_is_in_way(&stance, &other->shape) &&
            pp_overlaps(pp_plan(at), centre, (int64_t)other->shape.radius + mover->type->radius))
            return true;
    }
    return false;
}

/// A jump is taken only when it is asked for, and then it is preferred.
static pp_stride stride_towards(const pp_mover *mover, const pp_solid *from,
                                const pp_intent *intent)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    const pp_vec2 move = intent->move;
    const bool across = pp_abs64(move.x) >= pp_abs64(move.y);
    const int32_t forward = (across ? move.x : move.y) > 0 ? 1 : -1;
    const int32_t i = from->i + (across ? forward : 0), j = from->j + (across ? 0 : forward);
    pp_stride stride = PP_NO_STRIDE;
    if (!pp_terrain_has_tile(terrain, i, j)) return stride;
    for (const pp_solid *to = pp_column(terrain, i, j); to; to = pp_solid_above(terrain, to)) {
        const pp_passage passage = pp_passage_between(mover, from, to);
        if (passage == PP_PASSAGE_WALK || (passage == PP_PASSAGE_JUMP && intent->jump))
            stride = (pp_stride){(int32_t)(to - terrain->solids), passage == PP_PASSAGE_JUMP};
    }
    return stride;
}

pp_stride pp_stride_choose(const pp_mover *mover, const pp_motion *motion, const pp_intent *intent)
{
    if (intent->guide.next) return intent->guide.next(intent->guide.context);
    if (mover->scene->level->rules->movement != PP_MOVEMENT_GRID || pp_is_zero2(intent->move))
        return PP_NO_STRIDE;
    const int32_t node = pp_search_start(mover, motion->at);
    if (node == PP_NONE) return PP_NO_STRIDE;
    const pp_solid *here = &mover->scene->level->terrain.solids[node];
    // A body that was knocked off its centre goes back there first.
    if (!pp_equal2(pp_solid_centre(here), pp_plan(motion->at)) && !pp_node_is_taken(mover, node))
        return (pp_stride){.node = node};
    const pp_stride stride = stride_towards(mover, here, intent);
    return stride.node == PP_NONE || pp_node_is_taken(mover, stride.node) ? PP_NO_STRIDE : stride;
}

bool pp_stride_needs_jump(const pp_mover *mover, const pp_motion *motion)
{
    if (motion->stride.node == PP_NONE || !motion->stride.jump) return false;
    const pp_solid *to = &mover->scene->level->terrain.solids[motion->stride.node];
    const pp_stance stance = pp_stance_of(mover, motion->at, true);
    const pp_vec2 axis = pp_plan(motion->at);
    return !pp_is_underfoot(&stance, to) &&
           pp_overlaps(pp_solid_nearest(to, axis), axis, mover->type->radius + 2 * PP_OVERLAP);
}

bool pp_stride_walk(const pp_mover *mover, pp_motion *motion, const pp_intent *intent,
                    pp_fixed distance)
{
    const pp_solid *solids = mover->scene->level->terrain.solids;
    const pp_fixed rounding = pp_min(distance / 2, PP_SEAM);
    for (int32_t most = pp_floor(distance) + 3; most > 0 && motion->stride.node != PP_NONE;
         most--) {
        const pp_vec2 goal = pp_solid_centre(&solids[motion->stride.node]);
        const pp_vec2 rest = pp_sub2(goal, pp_plan(motion->at));
        const int64_t before = pp_length2(rest), wanted = pp_min64(before, distance);
        pp_slide_by(mover, motion, before <= distance ? rest : pp_limit2(rest, distance));
        if (!motion->grounded) return false;
        if (!pp_equal2(pp_plan(motion->at), goal)) {
            const int64_t gained = before - pp_length2(pp_sub2(goal, pp_plan(motion->at)));
            return gained <= wanted / 8 && !pp_stride_needs_jump(mover, motion);
        }
        distance -= (pp_fixed)wanted;
        // Input that is let go as a step ends must not start another, on what rounding left over.
        const bool goes_on = distance > rounding || intent->guide.next;
        motion->stride = PP_NO_STRIDE;
        if (goes_on) motion->stride = pp_stride_choose(mover, motion, intent);
        if (distance == 0) break;
    }
    return false;
}
