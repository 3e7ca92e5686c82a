#include "server/sim/history.h"

#include "server/sim/phases.h"

void pp_history_begin(pp_world *world, const pp_body *body)
{
    for (int32_t ago = 1; ago <= world->workings->history_ticks; ago++)
        *pp_history_entry(world, pp_slot_of(world, body), ago) = body->motion.at;
}

void pp_history_record(pp_world *world)
{
    pp_workings *workings = world->workings;
    workings->history_spread = PP_NONE;
    if (workings->history_ticks == 0) return;
    pp_vec3 *oldest = pp_history_entry(world, 0, workings->history_ticks);
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        oldest[slot * workings->history_ticks] = world->bodies[slot].motion.at;
}

static int64_t measure_spread(const pp_world *world)
{
    const pp_workings *workings = world->workings;
    pp_fixed spread = 0;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        if (!pp_body_is_alive(&world->bodies[slot])) continue;
        const pp_vec3 now = world->bodies[slot].motion.at;
        const pp_vec3 *past = &workings->history[slot * workings->history_ticks];
        for (int32_t n = 0; n < workings->history_ticks; n++)
            spread = pp_max(spread, pp_max(pp_abs(past[n].x - now.x), pp_abs(past[n].y - now.y)));
    }
    return spread;
}

pp_targets pp_targets_near(pp_world *world, const pp_attacker *by, int32_t rewind_ticks, pp_box box)
{
    pp_workings *workings = world->workings;
    if (rewind_ticks > 0) {
        if (workings->history_spread == PP_NONE) workings->history_spread = measure_spread(world);
        box = pp_box_around(box.min, box.max, workings->history_spread);
    }
    return (pp_targets){world, pp_crowd_near(&workings->crowd, box), by, rewind_ticks, true};
}

pp_cylinder pp_past_shape(const pp_world *world, int32_t slot, int32_t rewind_ticks)
{
    pp_cylinder shape = world->workings->crowd.members[slot].shape;
    if (rewind_ticks > 0) shape.at = *pp_history_entry(world, slot, rewind_ticks);
    return shape;
}

static bool may_hit(const pp_targets *targets, const pp_body *body)
{
    const bool friendly_fire = targets->world->rules->friendly_fire;
    if (body->id == targets->by->body) return friendly_fire && !targets->spares_attacker;
    return friendly_fire || body->team == PP_NONE || body->team != targets->by->team;
}

int32_t pp_targets_next(pp_targets *targets, pp_cylinder *shape)
{
    for (int32_t slot; (slot = pp_crowd_next(&targets->near)) >= 0;) {
        const pp_body *body = &targets->world->bodies[slot];
        if (!may_hit(targets, body)) continue;
        // A player sees its own unit in the present.
        const int32_t ago = body->id == targets->by->body ? 0 : targets->rewind_ticks;
        *shape = pp_past_shape(targets->world, slot, ago);
        return slot;
    }
    return PP_NONE;
}
