// The commonest tick of a bullet: straight through a clearing, with nobody near.
#pragma once

#include "server/sim/workings.h"

/// Flies a bullet just as its one chord would, or returns false and has changed nothing.
///
/// @param time  A tick, in 2^-32 of a second.
static inline bool pp_bullet_glide(const pp_world *world, pp_bullet *bullet, int64_t time)
{
    const pp_ballistics *ballistics = &world->rules->weapons[bullet->shot.by.weapon].ballistics;
    const pp_clearings *clearings = &world->scene.level->clearings;
    const int64_t travelled = bullet->travelled + pp_shift_round(bullet->speed * time, 32);
    const int64_t z = bullet->at.z + pp_shift_round(bullet->velocity.z * time, 32);
    const pp_vec2 from = pp_plan(bullet->at);
    const pp_vec2 to = {from.x + (pp_fixed)pp_shift_round(bullet->velocity.x * time, 32),
                        from.y + (pp_fixed)pp_shift_round(bullet->velocity.y * time, 32)};
    if ((ballistics->gravity | bullet->shot.rewind_ticks) != 0 || travelled >= ballistics->range ||
        pp_abs64(z) > PP_MAX_LENGTH * PP_ONE ||
        !pp_is_above_clearings(clearings, (pp_fixed)pp_min64(z, bullet->at.z)) ||
        !pp_clearing_holds(&clearings->open, from, to, 0) ||
        !pp_crowd_is_clear(&world->workings->crowd, from, to, 0, PP_NONE))
        return false;
    bullet->at = pp_at_height(to, (pp_fixed)z);
    bullet->travelled = (pp_fixed)travelled;
    return true;
}
