#include "server/sim/orders.h"
#include "server/sim/turns.h"

static bool would_fire(const pp_world *world, const pp_body *watcher, const pp_body *mover)
{
    const int32_t weapon = watcher->allowance.watch_weapon;
    return watcher->allowance.watching && watcher->team != mover->team &&
           pp_arms_place(&watcher->arms, weapon) != PP_NONE &&
           pp_body_sees(world, watcher->id, mover->id) &&
           pp_body_aim_at(world, watcher, weapon, mover).has_line;
}

pp_body *pp_overwatch_find(pp_world *world, const pp_body *mover)
{
    pp_body *oldest = NULL;
    for (pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if ((!oldest || body->birth < oldest->birth) && would_fire(world, body, mover))
            oldest = body;
    return oldest;
}

void pp_overwatch_fire(pp_world *world, pp_body *watcher, const pp_body *mover)
{
    const int32_t weapon = watcher->allowance.watch_weapon;
    const pp_aim aim = pp_body_aim_at(world, watcher, weapon, mover);
    watcher->aim = aim.heading;
    watcher->pitch = aim.pitch;
    watcher->allowance.watching = false;
    watcher->allowance.watch_weapon = 0;
    pp_body_trigger(world, watcher, weapon);
    pp_event event = pp_body_event(world, PP_EVENT_REACTION, watcher);
    event.target = mover->id;
    event.weapon = weapon;
    pp_emit(world, event);
}
