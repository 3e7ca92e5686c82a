// Whose turn it is.
#include "server/sim/turns.h"

#include "server/sim/attacks.h"
#include "server/sim/routes.h"

static int32_t ticks_of(const pp_world *world, int64_t duration_us)
{
    return (int32_t)pp_ticks_of(duration_us, world->rules->tick_rate);
}

static bool is_moving(const pp_world *world, const pp_body *body)
{
    const bool waits = world->turn.halted && body->id == world->turn.actor;
    return !body->motion.grounded || !pp_is_zero2(body->motion.push) ||
           body->motion.stride.node != PP_NONE ||
           (pp_route_of(world, body)->stage != PP_ROUTE_IDLE && !waits);
}

static bool is_still(const pp_world *world)
{
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (pp_body_is_alive(body) && is_moving(world, body)) return false;
    return world->workings->live_shots == 0;
}

bool pp_world_has_settled(const pp_world *world)
{
    return world->turn.unrest_ticks >= ticks_of(world, world->rules->turns.settle_us) ||
           is_still(world);
}

/// What is in the air is left to fall, and is no longer waited for.
static void stop_everything(pp_world *world)
{
    for (int32_t n = 0; n < world->bullet_count; n++)
        pp_emit(world, pp_shot_event(world, PP_EVENT_EXPIRE, &world->bullets[n].shot,
                                     world->bullets[n].at));
    pp_slashes_report_expiry(world);
    pp_shots_clear(world);
    for (pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (!pp_body_is_alive(body) || !is_moving(world, body)) continue;
        if (pp_route_of(world, body)->stage != PP_ROUTE_IDLE)
            pp_route_fail(world, body, PP_REFUSED_BLOCKED);
        body->motion.push = (pp_vec2){0, 0};
        body->motion.stride = PP_NO_STRIDE;
        world->workings->crowd.members[pp_slot_of(world, body)].claim = PP_NONE;
    }
}

static void watch_unrest(pp_world *world)
{
    int32_t *ticks = &world->turn.unrest_ticks;
    const int32_t most = ticks_of(world, world->rules->turns.settle_us);
    if (is_still(world))
        *ticks = 0;
    else if (*ticks < most && ++*ticks == most)
        stop_everything(world);
}

static void set_timer(pp_world *world, int64_t duration_us)
{
    world->turn.timed = duration_us > 0;
    world->turn.deadline = duration_us > 0 ? world->tick + ticks_of(world, duration_us) : 0;
}

static bool is_out_of_time(const pp_world *world)
{
    return world->turn.timed && (int32_t)(world->tick - world->turn.deadline) >= 0;
}

static void run_lobby(pp_world *world)
{
    const pp_rules *rules = world->rules;
    int32_t present = 0, ready = 0;
    for (int32_t n = 0; n < rules->max_players; n++) {
        present += world->players[n].present;
        ready += world->players[n].ready;
    }
    world->round.since_tick = world->tick;
    if (ready < pp_min(rules->turns.min_players, rules->max_players))
        set_timer(world, 0);
    else if (ready == present || is_out_of_time(world))
        world->turn.phase = PP_TURN_NOBODY;
    else if (!world->turn.timed)
        set_timer(world, rules->turns.lobby_us);
}

static void deactivate_all(pp_world *world)
{
    for (pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        body->allowance.active = false;
        body->allowance.move = body->allowance.action = 0;
    }
}

static bool can_anyone_act(const pp_world *world)
{
    const pp_fixed cheapest = pp_max((pp_fixed)world->def.level->terrain.least_cost, 1);
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (pp_body_is_alive(body) &&
            (body->allowance.action > 0 || body->allowance.move >= cheapest))
            return true;
    return false;
}

/// Where there are players, nobody could end the turn of a scenario's unit.
static bool takes_turns(const pp_body *body, bool has_players)
{
    return pp_body_is_alive(body) && body->team != PP_NONE &&
           (body->player != PP_NONE || pp_body_is_an_extra(body) || !has_players);
}

static bool has_players(const pp_world *world)
{
    for (int32_t n = 0; n < world->rules->max_players; n++)
        if (world->players[n].present) return true;
    return false;
}

/// The lowest goes first. Each round, the next team wins the ties.
static int64_t rank_of(const pp_world *world, const pp_body *body)
{
    const pp_rules *rules = world->rules;
    const int32_t first_team = (world->round.number - 1) % rules->teams;
    const int64_t initiative =
        rules->turns.order == PP_TURNS_BY_INITIATIVE ? pp_body_type(world, body)->initiative : 0;
    const int64_t place = (body->team - first_team + PP_MAX_TEAMS) % PP_MAX_TEAMS;
    return (place - initiative * PP_MAX_TEAMS) * ((int64_t)UINT32_MAX + 1) + body->birth;
}

static const pp_body *first_due(const pp_world *world)
{
    const pp_body *first = NULL;
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (pp_body_is_alive(body) && body->allowance.due &&
            (!first || rank_of(world, body) < rank_of(world, first)))
            first = body;
    return first;
}

static const pp_body *begin_cycle(pp_world *world)
{
    const bool hosted = has_players(world);
    for (pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        body->allowance.due = takes_turns(body, hosted);
    const pp_body *first = first_due(world);
    if (first) world->turn.number = world->turn.number % INT32_MAX + 1;
    return first;
}

static void begin_turn(pp_world *world, const pp_body *first)
{
    pp_turn_state *turn = &world->turn;
    const bool alone = world->rules->turns.order == PP_TURNS_BY_INITIATIVE;
    const bool hosted = has_players(world);
    turn->phase = PP_TURN_WAITING;
    turn->team = first->team;
    turn->unit = alone ? first->id : PP_NO_BODY;
    set_timer(world, world->rules->turns.time_us);
    for (pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (body != first && (alone || body->team != first->team || !takes_turns(body, hosted)))
            continue;
        const pp_unit_type *type = pp_body_type(world, body);
        body->allowance = (pp_allowance){type->move_points, type->action_points, .active = true};
    }
    pp_event event = alone ? pp_body_event(world, PP_EVENT_TURN, first)
                           : pp_event_blank(PP_EVENT_TURN, world->tick);
    event.team = turn->team;
    event.round = turn->number;
    pp_emit(world, event);
}

static void end_turn(pp_world *world)
{
    pp_turn_state *turn = &world->turn;
    deactivate_all(world);
    set_timer(world, 0);
    turn->phase = PP_TURN_NOBODY;
    turn->team = PP_NONE;
    turn->unit = turn->actor = PP_NO_BODY;
    turn->halted = false;
}

static void pass_turn(pp_world *world)
{
    end_turn(world);
    const pp_body *first = first_due(world);
    if (!first) first = begin_cycle(world);
    if (first) begin_turn(world, first);
}

/// The referee rules on a death in the next tick, and may end the round before another turn begins.
static bool has_anyone_just_died(const pp_world *world)
{
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (body->id != PP_NO_BODY && body->hp == 0 && body->death_tick == world->tick) return true;
    return false;
}

static void run_turn(pp_world *world)
{
    pp_turn_state *turn = &world->turn;
    const bool late = is_out_of_time(world);
    if (late) pp_actions_cancel(world, PP_REFUSED_NOT_YOUR_TURN);
    if (turn->halted || turn->waiting_count > 0 || !pp_world_has_settled(world) ||
        has_anyone_just_died(world)) {
        if (turn->phase == PP_TURN_WAITING) turn->phase = PP_TURN_PLAYING_OUT;
    } else if (late || !can_anyone_act(world)) {
        pass_turn(world);
    } else {
        turn->phase = PP_TURN_WAITING;
        turn->actor = PP_NO_BODY;
    }
}

void pp_turns_advance(pp_world *world)
{
    pp_turn_state *turn = &world->turn;
    if (pp_world_in_lobby(world)) run_lobby(world);
    if (pp_world_in_lobby(world)) return;
    if (world->round.over || turn->round != world->round.number) {
        pp_actions_cancel(world, PP_REFUSED_ROUND_OVER);
        end_turn(world);
        if (world->round.over) return;
        turn->round = world->round.number;
        turn->number = 0;
    }
    watch_unrest(world);
    run_turn(world);
}
