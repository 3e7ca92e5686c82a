// The commonest tick of movement: through a clearing, with nobody near.
#pragma once

#include "common/model/fall.h"
#include "common/space/slide.h"

/// Does just what `pp_motion_tick` would for a body with free movement, no guide and no wish to
/// jump, which would report nothing. Or else it returns false, and has changed nothing.
///
/// @param walk  From `pp_plain_walk`.
static inline bool pp_stroll(const pp_mover *mover, pp_motion *motion, pp_vec2 walk)
{
    const pp_level *level = mover->scene->level;
    const pp_fixed floor = level->clearings.floor, radius = mover->type->radius;
    const pp_vec2 from = pp_plan(motion->at), to = pp_add2(from, walk);
    if (!pp_is_zero2(motion->push) || motion->stride.jump ||
        !pp_clearing_holds(&level->clearings.open, from, to, radius) ||
        !pp_has_elbow_room(mover, from, to))
        return false;
    if (motion->grounded) {
        if (motion->at.z != floor) return false;
    } else {
        pp_fixed rise = motion->rise;
        const int64_t z =
            (int64_t)motion->at.z + pp_fall(&rise, level->rules->gravity, level->rules->tick_rate);
        if (motion->eased_ticks != PP_NONE || pp_min64(z, motion->at.z) <= floor ||
            pp_max64(z, motion->at.z) > PP_MAX_LENGTH * PP_ONE)
            return false;
        motion->rise = rise;
        motion->at.z = (pp_fixed)z;
    }
    motion->at.x = to.x;
    motion->at.y = to.y;
    return true;
}

/// The same for a body that stands on the clearings' floor, whatever is near it.
static inline bool pp_stroll_among(const pp_mover *mover, pp_motion *motion, pp_vec2 walk)
{
    const pp_clearings *clearings = &mover->scene->level->clearings;
    const pp_vec2 from = pp_plan(motion->at);
    if (!motion->grounded || motion->at.z != clearings->floor || !pp_is_zero2(motion->push) ||
        motion->stride.jump || !pp_clearing_holds(&clearings->level, from, from, 0))
        return false;
    pp_slide_by(mover, motion, walk);
    return true;
}
