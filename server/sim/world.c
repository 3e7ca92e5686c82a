#include "server/sim/phases.h"
#include "server/sim/turns.h"

bool pp_body_sees(const pp_world *world, pp_id viewer, pp_id target)
{
    const pp_body *a = pp_world_body(world, viewer), *b = pp_world_body(world, target);
    if (!a || !b || a == b || !pp_body_is_alive(a) || !pp_body_is_alive(b)) return false;
    const pp_looker from = pp_body_looker(world, a), to = pp_body_looker(world, b);
    return pp_sees(&world->scene, &from, &to);
}

pp_aim pp_body_aim_at(const pp_world *world, const pp_body *attacker, int32_t weapon,
                      const pp_body *target)
{
    const pp_looker from = pp_body_looker(world, attacker);
    const pp_cylinder shape = pp_body_shape(world, target);
    return pp_aim_at(&world->scene, &world->rules->weapons[weapon], &from, &shape);
}

void pp_world_step(pp_world *world, const pp_input *input, pp_events *events)
{
    events->count = 0;
    events->dropped = 0;
    world->workings->events = events;

    pp_rulings_apply(world, input);
    pp_orders_accept(world, input);
    if (world->rules->has_turns) pp_actions_start(world);
    pp_routes_search(world);
    pp_bodies_move(world);

    // Hits are only collected until the damage phase, so that going first is no advantage.
    pp_attacks_launch(world);
    pp_slashes_advance(world);
    pp_bullets_advance(world);
    pp_damage_apply(world);

    if (world->rules->has_turns) pp_turns_advance(world);
    pp_history_record(world);
    world->workings->events = NULL;
    world->tick++;
}
