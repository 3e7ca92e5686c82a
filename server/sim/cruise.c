#include "server/sim/cruise.h"

enum { FARTHEST_TICKS = 16, LONGEST_STEP = 64 * PP_ONE };

static bool is_open_for(const pp_clearings *clearings, const pp_bullet *bullet, int32_t ticks)
{
    const pp_vec3 at = bullet->at, step = bullet->cruise.step;
    const pp_vec2 to = {at.x + ticks * step.x, at.y + ticks * step.y};
    return pp_is_above_clearings(clearings, at.z + pp_min(ticks * step.z, 0)) &&
           pp_clearing_holds(&clearings->open, pp_plan(at), to, 0);
}

/// Returns whether it has a tick or more to cruise.
static bool look_ahead(const pp_world *world, pp_bullet *bullet, int64_t time)
{
    const pp_ballistics *ballistics = &world->rules->weapons[bullet->shot.by.weapon].ballistics;
    if (ballistics->gravity != 0 || bullet->shot.rewind_ticks != 0) return false;
    pp_cruise *cruise = &bullet->cruise;
    cruise->step.x = (pp_fixed)pp_shift_round(bullet->velocity.x * time, 32);
    cruise->step.y = (pp_fixed)pp_shift_round(bullet->velocity.y * time, 32);
    cruise->step.z = (pp_fixed)pp_shift_round(bullet->velocity.z * time, 32);
    cruise->length = (pp_fixed)pp_shift_round(bullet->speed * time, 32);
    if ((pp_abs(cruise->step.x) | pp_abs(cruise->step.y) | pp_abs(cruise->step.z)) >=
            LONGEST_STEP ||
        pp_abs(bullet->at.z) > PP_MAX_LENGTH * PP_ONE)
        return false;
    const int64_t range_left = (int64_t)ballistics->range - bullet->travelled;
    for (cruise->ticks = FARTHEST_TICKS; cruise->ticks > 0; cruise->ticks /= 4)
        if ((int64_t)cruise->ticks * cruise->length < range_left &&
            is_open_for(&world->scene.level->clearings, bullet, cruise->ticks))
            return true;
    return false;
}

pp_bullet *pp_bullets_cruise(const pp_world *world, pp_bullet *bullet, const pp_bullet *end,
                             int64_t time)
{
    // A copy, which moving a bullet cannot be thought to change.
    const pp_crowd crowd = world->workings->crowd;
    const pp_fixed longest = 2 * pp_crowd_leeway(&crowd);
    for (; bullet != end; bullet++) {
        pp_cruise *cruise = &bullet->cruise;
        if (cruise->ticks == 0 && !look_ahead(world, bullet, time)) break;
        const pp_vec2 from = pp_plan(bullet->at), to = pp_add2(from, pp_plan(cruise->step));
        const bool is_alone = pp_max(pp_abs(cruise->step.x), pp_abs(cruise->step.y)) < longest &&
                              *pp_crowd_neighbours_between(&crowd, from, to) == 0;
        if (!is_alone &&
            !pp_crowd_spares(world->scene.crowd, pp_box_around(from, to, 0), PP_NONE)) {
            cruise->ticks = 0;
            break;
        }
        cruise->ticks--;
        bullet->at = pp_at_height(to, bullet->at.z + cruise->step.z);
        bullet->travelled += cruise->length;
    }
    return bullet;
}
