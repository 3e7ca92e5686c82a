// What a unit does with its points, one action at a time.
#include "server/sim/orders.h"
#include "server/sim/reach.h"
#include "server/sim/routes.h"
#include "server/sim/turns.h"

enum { FACING = PP_ORDER_AIM | PP_ORDER_PITCH };

static bool may_act(const pp_world *world, const pp_body *body, pp_refusal *reason)
{
    *reason = pp_world_in_lobby(world) ? PP_REFUSED_NOT_STARTED
              : world->round.over      ? PP_REFUSED_ROUND_OVER
              : body->hp == 0          ? PP_REFUSED_DEAD
                                       : PP_REFUSED_NOT_YOUR_TURN;
    return body->hp > 0 && body->allowance.active && !world->round.over;
}

/// Aiming may arrive every tick, and refusing it would be noise.
static void refuse(pp_world *world, const pp_order *action, pp_refusal reason)
{
    const pp_body *body = pp_world_body(world, action->body);
    if (body && action->parts & ~FACING) pp_refuse(world, body, reason);
}

static void enqueue(pp_world *world, const pp_order *action)
{
    pp_turn_state *turn = &world->turn;
    pp_order *last = &turn->waiting[pp_max(turn->waiting_count - 1, 0)];
    const bool only_turns = turn->waiting_count > 0 && last->body == action->body &&
                            !((last->parts | action->parts) & ~FACING);
    if (only_turns) {
        last->parts |= action->parts;
        if (action->parts & PP_ORDER_AIM) last->aim = action->aim;
        if (action->parts & PP_ORDER_PITCH) last->pitch = action->pitch;
    } else if (turn->waiting_count < PP_MAX_WAITING_ACTIONS) {
        turn->waiting[turn->waiting_count++] = *action;
    } else {
        refuse(world, action, PP_REFUSED_TOO_MANY_ORDERS);
    }
}

/// With nothing outside its parts, since it becomes part of the state.
static pp_order action_of(const pp_order *order, uint32_t parts)
{
    pp_order action = {.body = order->body, .parts = parts};
    if (parts & PP_ORDER_AIM) action.aim = order->aim;
    if (parts & PP_ORDER_PITCH) action.pitch = order->pitch;
    if (parts & PP_ORDER_FIRE) action.weapon = order->weapon;
    if (parts & PP_ORDER_OVERWATCH) action.weapon = order->watch_weapon;
    if (parts & PP_ORDER_GOTO) action.goal_i = order->goal_i;
    if (parts & PP_ORDER_GOTO) action.goal_j = order->goal_j;
    if (parts & PP_ORDER_GOTO_Z) action.goal_z = order->goal_z;
    return action;
}

/// A player may end its turn through any unit of its own.
static const pp_body *active_comrade(const pp_world *world, const pp_body *body)
{
    for (const pp_body *other = world->bodies; other < world->bodies + world->body_extent; other++)
        if (pp_body_is_alive(other) && other->allowance.active && other->team == body->team &&
            other->player == body->player)
            return other;
    return NULL;
}

static bool may_do(const pp_world *world, const pp_body *body, const pp_order *action,
                   pp_refusal *reason)
{
    const pp_body *comrade = action->parts & PP_ORDER_END_TURN ? active_comrade(world, body) : NULL;
    return may_act(world, comrade ? comrade : body, reason);
}

void pp_actions_queue(pp_world *world, const pp_body *body, const pp_order *order)
{
    static const uint32_t sequence[] = {
        PP_ORDER_GOTO, FACING, PP_ORDER_USE, PP_ORDER_FIRE, PP_ORDER_OVERWATCH, PP_ORDER_END_TURN};
    uint32_t parts = order->parts;
    if (parts & PP_ORDER_HELD) parts &= ~(uint32_t)(PP_ORDER_JUMP | PP_ORDER_FIRE);
    if (parts & PP_ORDER_JUMP || (parts & PP_ORDER_MOVE && !pp_is_zero2(order->move)))
        pp_refuse(world, body, PP_REFUSED_REAL_TIME_ONLY);
    for (size_t n = 0; n < PP_COUNT_OF(sequence); n++) {
        if (!(parts & sequence[n])) continue;
        const uint32_t storey = sequence[n] == PP_ORDER_GOTO ? PP_ORDER_GOTO_Z : 0;
        const pp_order action = action_of(order, parts & (sequence[n] | storey));
        pp_refusal reason;
        if (may_do(world, body, &action, &reason))
            enqueue(world, &action);
        else
            refuse(world, &action, reason);
    }
}

void pp_actions_cancel(pp_world *world, pp_refusal reason)
{
    for (int32_t n = 0; n < world->turn.waiting_count; n++)
        refuse(world, &world->turn.waiting[n], reason);
    world->turn.waiting_count = 0;
}

static bool can_pay(pp_world *world, const pp_body *body, int32_t points)
{
    if (body->allowance.action < points) pp_refuse(world, body, PP_REFUSED_NO_ACTION_POINTS);
    return body->allowance.action >= points;
}

static bool can_wield(pp_world *world, const pp_body *body, int32_t weapon)
{
    if (pp_arms_place(&body->arms, weapon) != PP_NONE)
        return can_pay(world, body, world->rules->weapons[weapon].action_points);
    pp_refuse(world, body, PP_REFUSED_NO_WEAPON);
    return false;
}

static bool fire(pp_world *world, pp_body *body, int32_t weapon)
{
    if (!can_wield(world, body, weapon)) return false;
    body->allowance.action -= world->rules->weapons[weapon].action_points;
    pp_body_trigger(world, body, weapon);
    return true;
}

static bool work_door(pp_world *world, pp_body *body)
{
    const int32_t points = world->rules->turns.door_points;
    if (!can_pay(world, body, points) || !pp_body_use_door(world, body)) return false;
    body->allowance.action -= points;
    return true;
}

static void keep_watch(pp_world *world, pp_body *body, int32_t weapon)
{
    if (!can_wield(world, body, weapon)) return;
    body->allowance = (pp_allowance){.active = true, .watching = true, .watch_weapon = weapon};
    pp_event event = pp_body_event(world, PP_EVENT_OVERWATCH, body);
    event.weapon = weapon;
    pp_emit(world, event);
}

static void stand_down(pp_world *world, const pp_body *body)
{
    for (pp_body *other = world->bodies; other < world->bodies + world->body_extent; other++) {
        if (other->team != body->team || other->player != body->player) continue;
        other->allowance.active = false;
        other->allowance.move = other->allowance.action = 0;
    }
}

static bool walk(pp_world *world, pp_body *body, const pp_order *action)
{
    const int32_t goal = pp_route_goal_of(world, action);
    const pp_reach reach = pp_reach_survey(world, body);
    if (!pp_reach_includes(&reach, goal)) {
        pp_refuse(world, body, pp_reach_explain(world, body, goal));
        return false;
    }
    *pp_route_of(world, body) = (pp_route){.goal = goal, .least_steps_left = INT32_MAX};
    pp_route_follow(world, body, reach.search, pp_search_visited(reach.search, 0), goal);
    return true;
}

/// Returns whether there is now something to play out.
static bool perform(pp_world *world, const pp_order *action)
{
    if (!pp_world_body(world, action->body)) return false;
    pp_body *body = &world->bodies[pp_id_slot(action->body)];
    pp_refusal reason;
    if (!may_do(world, body, action, &reason)) {
        refuse(world, action, reason);
        return false;
    }
    pp_body_face(body, action);
    if (action->parts & PP_ORDER_OVERWATCH) keep_watch(world, body, action->weapon);
    if (action->parts & PP_ORDER_END_TURN) stand_down(world, body);
    if (action->parts & PP_ORDER_USE) return work_door(world, body);
    if (action->parts & PP_ORDER_FIRE) return fire(world, body, action->weapon);
    return action->parts & PP_ORDER_GOTO && walk(world, body, action);
}

/// Returns whether the halted unit's action goes on.
static bool go_on_from_halt(pp_world *world)
{
    pp_turn_state *turn = &world->turn;
    const pp_body *mover = pp_living_body(world, turn->actor);
    pp_body *watcher = mover && !world->round.over ? pp_overwatch_find(world, mover) : NULL;
    if (watcher) pp_overwatch_fire(world, watcher, mover);
    turn->halted = watcher != NULL;
    turn->unrest_ticks = 0;
    return watcher || (mover && pp_route_of(world, mover)->stage != PP_ROUTE_IDLE);
}

void pp_actions_start(pp_world *world)
{
    pp_turn_state *turn = &world->turn;
    if ((!turn->halted && turn->waiting_count == 0) || !pp_world_has_settled(world)) return;
    if (turn->halted && go_on_from_halt(world)) return;
    // A refused goto has cost a search, so it too takes the rest of the tick.
    for (bool busy = false; !busy && turn->waiting_count > 0;) {
        const pp_order action = turn->waiting[0];
        turn->waiting_count--;
        for (int32_t n = 0; n < turn->waiting_count; n++) turn->waiting[n] = turn->waiting[n + 1];
        const bool started = perform(world, &action);
        if (started) turn->actor = action.body;
        if (started) turn->unrest_ticks = 0;
        busy = started || action.parts & PP_ORDER_GOTO;
    }
}

void pp_actions_note_step(pp_world *world, pp_body *body, int32_t node)
{
    const pp_fixed cost = world->def.level->terrain.solids[node].cost;
    body->allowance.move = pp_max(body->allowance.move - cost, 0);
    world->turn.unrest_ticks = 0;
    world->turn.halted = pp_overwatch_find(world, body) != NULL;
}
