#include "server/sim/orders.h"

#include "common/space/door.h"
#include "common/space/outline.h"
#include "server/sim/beliefs.h"
#include "server/sim/phases.h"
#include "server/sim/routes.h"
#include "server/sim/turns.h"

void pp_body_trigger(pp_world *world, const pp_body *body, int32_t weapon)
{
    const int32_t place = pp_arms_place(&body->arms, weapon);
    if (place != PP_NONE)
        world->workings->doings[pp_slot_of(world, body)].triggers |= (uint16_t)(1U << place);
}

static void pull_trigger(pp_world *world, pp_body *body, const pp_order *order)
{
    const bool held = order->parts & PP_ORDER_HELD;
    const int32_t place = pp_arms_place(&body->arms, order->weapon);
    if (place == PP_NONE) {
        pp_refuse(world, body, PP_REFUSED_NO_WEAPON);
    } else if (world->round.over || body->cooldowns[place] > 0) {
        if (!held)
            pp_refuse(world, body, world->round.over ? PP_REFUSED_ROUND_OVER : PP_REFUSED_COOLDOWN);
    } else {
        const int64_t cooldown_us = world->rules->weapons[order->weapon].cooldown_us;
        pp_doings *doings = &world->workings->doings[pp_slot_of(world, body)];
        body->cooldowns[place] =
            (int32_t)pp_max64(pp_ticks_of(cooldown_us, world->rules->tick_rate), 1);
        pp_body_trigger(world, body, order->weapon);
        doings->rewind_ticks = pp_clamp(order->rewind_ticks, 0, world->workings->history_ticks);
    }
}

bool pp_body_use_door(pp_world *world, const pp_body *body)
{
    const pp_cylinder shape = pp_body_shape(world, body);
    const int32_t door = pp_door_in_reach(&world->scene, &shape);
    if (door == PP_NONE) {
        pp_refuse(world, body, PP_REFUSED_NO_DOOR);
        return false;
    }
    pp_wall_state *state = &world->walls[door];
    if (state->open && pp_wall_is_occupied(&world->scene, door)) {
        pp_refuse(world, body, PP_REFUSED_DOOR_BLOCKED);
        return false;
    }
    const pp_wall *wall = &world->def.level->map->walls[door];
    *state = pp_wall_state_of(wall, state->strength, !state->open);
    pp_team_inform(world, body->team, door, state->open);
    pp_event event = pp_body_event(world, PP_EVENT_DOOR, body);
    event.at = pp_at_height(pp_wall_nearest(wall, pp_plan(shape.at)), shape.at.z);
    event.wall = door;
    event.open = state->open;
    pp_emit(world, event);
    return true;
}

void pp_body_face(pp_body *body, const pp_order *order)
{
    const int32_t quarter = (int32_t)PP_QUARTER_TURN;
    if (order->parts & PP_ORDER_AIM) body->aim = order->aim;
    if (order->parts & PP_ORDER_PITCH)
        body->pitch = (pp_angle)pp_clamp(pp_angle_signed(order->pitch), -quarter, quarter);
}

static void jump(pp_world *world, const pp_body *body, const pp_order *order)
{
    if (body->motion.grounded)
        world->workings->doings[pp_slot_of(world, body)].jump = true;
    else if (!(order->parts & PP_ORDER_HELD))
        pp_refuse(world, body, PP_REFUSED_AIRBORNE);
}

static void accept(pp_world *world, pp_body *body, const pp_order *order)
{
    if (order->parts & PP_ORDER_MOVE) {
        pp_route_end(world, body);
        body->move = order->move;
    }
    if (order->parts & PP_ORDER_GOTO) pp_route_begin(world, body, order);
    pp_body_face(body, order);
    if (order->parts & PP_ORDER_JUMP) jump(world, body, order);
    if (order->parts & PP_ORDER_USE) pp_body_use_door(world, body);
    if (order->parts & PP_ORDER_FIRE) pull_trigger(world, body, order);
    if (order->parts & (PP_ORDER_OVERWATCH | PP_ORDER_END_TURN))
        pp_refuse(world, body, PP_REFUSED_TURNS_ONLY);
}

/// Moving, aiming and held buttons arrive every tick, and refusing each would be noise.
static bool deserves_refusal(const pp_order *order)
{
    const uint32_t buttons = order->parts & PP_ORDER_HELD ? 0 : PP_ORDER_JUMP | PP_ORDER_FIRE;
    return order->parts & (buttons | PP_ORDER_USE | PP_ORDER_GOTO);
}

void pp_orders_accept(pp_world *world, const pp_input *input)
{
    for (int32_t n = 0; n < input->order_count; n++) {
        const pp_order *order = &input->orders[n];
        pp_body *body = pp_living_body(world, order->body);
        const pp_body *named = pp_world_body(world, order->body);
        if (named && world->rules->has_turns)
            pp_actions_queue(world, named, order);
        else if (body)
            accept(world, body, order);
        else if (named && deserves_refusal(order))
            pp_refuse(world, named, PP_REFUSED_DEAD);
    }
}
