#include "client/bots/turn_play.h"

#include "client/bots/doors.h"
#include "client/bots/turn_ground.h"
#include "client/bots/turn_odds.h"
#include "common/base/hash.h"

enum {
    /// For an answer or an effect, beside the lag.
    PATIENCE_MS = 1000,
    MOST_WALKS = 4,
    MOST_SETBACKS = 3,
    MOST_QUIET_CYCLES = 12,
    /// Below this it would rather keep watch, until a stand-off has worn its patience down.
    FAIR_CHANCE = 2500,
    CHANCE_PER_QUIET_CYCLE = 700,
};

static uint64_t hash_of(const int32_t *values, size_t count)
{
    uint64_t hash = PP_HASH_START;
    for (size_t n = 0; n < count; n++) hash = pp_hash_add(hash, (uint32_t)values[n]);
    return hash;
}

static void note_foes(const pp_thought *thought)
{
    for (int32_t n = 0; n < thought->view->bodies.count; n++) {
        const pp_view_body *body = &thought->view->bodies.rows[n];
        if (!pp_thought_is_foe(thought, body)) continue;
        pp_memory_note(&thought->bot->memory, body->id, body->at, thought->now_ms);
        thought->bot->turn.stand_off.saw_foe = true;
    }
}

static void count_cycle(pp_stand_off *stand_off, int32_t cycle)
{
    if (cycle == stand_off->cycle) return;
    const bool goes_on = !stand_off->attacked && cycle > 1;
    const int32_t quiet = pp_min(stand_off->quiet_cycles + stand_off->saw_foe, MOST_QUIET_CYCLES);
    *stand_off = (pp_stand_off){.quiet_cycles = goes_on ? quiet : 0, .cycle = cycle};
}

bool pp_bot_follow_turn(pp_thought *thought, pp_session *session)
{
    pp_turn_mind *mind = &thought->bot->turn;
    const pp_view *view = thought->view;
    pp_session_set_ready(session, true);
    if (view->turn.count == 0 || view->round.count == 0) return false;
    note_foes(thought);
    const pp_view_turn *turn = view->turn.rows;
    const int32_t names[] = {view->round.rows->number, turn->number, turn->team, turn->unit};
    const uint64_t name = hash_of(names, PP_COUNT_OF(names));
    if (name != mind->turn) *mind = (pp_turn_mind){.turn = name, .stand_off = mind->stand_off};
    count_cycle(&mind->stand_off, turn->number);
    if (turn->phase != PP_TURN_WAITING) mind->unit.since_ms = thought->now_ms;
    return turn->phase == PP_TURN_WAITING;
}

static uint64_t standing_of(const pp_thought *thought, const pp_view_points *points)
{
    int32_t open_doors = 0;
    // A door shows in the points unless it is free, and a teammate's must not pass for an effect.
    for (int32_t n = 0; thought->rules->turns.door_points == 0 && n < thought->view->walls.count;
         n++)
        open_doors += thought->view->walls.rows[n].open;
    const int32_t values[] = {points->move, points->action, open_doors};
    return hash_of(values, PP_COUNT_OF(values));
}

static void await(const pp_thought *thought, pp_turn_wait what, int32_t question)
{
    pp_unit_turn *unit = &thought->bot->turn.unit;
    unit->wait = what;
    unit->question = question;
    unit->since_ms = thought->now_ms;
}

static void act(pp_thought *thought, const pp_view_points *points, pp_unit_order order)
{
    pp_unit_order_merge(&thought->order, &order, order.parts);
    thought->bot->turn.unit.standing = standing_of(thought, points);
    thought->bot->turn.unit.rejected_count = 0;
    await(thought, PP_AWAITING_EFFECT, 0);
}

static void take_ground(pp_thought *thought, const pp_view_points *points,
                        const pp_reach_answer *reach)
{
    pp_unit_turn *unit = &thought->bot->turn.unit;
    const pp_ground_choice choice = pp_bot_choose_ground(thought, reach, points->action);
    const pp_foes foes = pp_bot_find_foes(thought);
    unit->wait = PP_AWAITING_NOTHING;
    unit->walks++;
    // Without an enemy in sight, a second walk would only be a change of mind.
    if (choice.tile > 0 && (foes.count > 0 || !unit->has_walked)) {
        unit->has_walked = true;
        const pp_reach_tile *tile = &reach->tiles[choice.tile];
        act(thought, points,
            (pp_unit_order){
                .parts = PP_ORDER_ROUTE, .goal_i = tile->i, .goal_j = tile->j, .goal_z = tile->z});
    } else if (choice.at_door && points->action >= thought->rules->turns.door_points &&
               pp_bot_can_open(thought) &&
               pp_bot_best_attack(thought, &foes, thought->own->at, points->action, false).target ==
                   0) {
        unit->has_walked = false;
        act(thought, points, (pp_unit_order){.parts = PP_ORDER_USE});
    } else {
        unit->placed = true;
    }
}

static void judge_chance(pp_thought *thought, const pp_view_points *points,
                         const pp_chance_answer *answer)
{
    pp_turn_mind *mind = &thought->bot->turn;
    pp_unit_turn *unit = &mind->unit;
    const int32_t least =
        pp_max(FAIR_CHANCE - CHANCE_PER_QUIET_CYCLE * mind->stand_off.quiet_cycles, 1);
    unit->wait = PP_AWAITING_NOTHING;
    if (answer->odds.chance < least) {
        unit->rejected[unit->rejected_count++] = unit->attack;
        return;
    }
    mind->stand_off.attacked = true;
    act(thought, points,
        (pp_unit_order){.parts = PP_ORDER_AIM | PP_ORDER_PITCH | PP_ORDER_FIRE,
                        .aim = answer->odds.aim,
                        .pitch = answer->odds.pitch,
                        .weapon = unit->attack.weapon});
    // With its last point spent, it may use its legs to get out of sight.
    if (points->action == thought->rules->weapons[unit->attack.weapon].action_points)
        unit->placed = false;
}

/// A question that is turned down is asked again when its time is up.
static void go_on_waiting(pp_thought *thought, pp_session *session, const pp_view_points *points)
{
    pp_unit_turn *unit = &thought->bot->turn.unit;
    pp_reach_answer reach;
    if (pp_session_next_reach(session, &reach) && unit->wait == PP_AWAITING_REACH &&
        reach.id == unit->question && !reach.reason[0])
        take_ground(thought, points, &reach);
    else if (unit->wait == PP_AWAITING_EFFECT && standing_of(thought, points) != unit->standing)
        unit->wait = PP_AWAITING_NOTHING;
    for (pp_chance_answer chance; pp_session_next_chance(session, &chance);)
        if (unit->wait == PP_AWAITING_CHANCE && chance.id == unit->question && !chance.reason[0])
            judge_chance(thought, points, &chance);
    if (unit->wait == PP_AWAITING_NOTHING ||
        thought->now_ms - unit->since_ms < PATIENCE_MS + 2 * thought->lag_ms)
        return;
    unit->wait = PP_AWAITING_NOTHING;
    unit->setbacks++;
}

static bool consider_attack(pp_thought *thought, pp_session *session, const pp_view_points *points)
{
    pp_unit_turn *unit = &thought->bot->turn.unit;
    const pp_foes foes = pp_bot_find_foes(thought);
    if (unit->rejected_count == PP_MOST_REJECTED) return false;
    unit->attack = pp_bot_best_attack(thought, &foes, thought->own->at, points->action, true);
    if (unit->attack.target == 0) return false;
    const pp_chance_question question = {
        .place = thought->own->place, .weapon = unit->attack.weapon, .target = unit->attack.target};
    await(thought, PP_AWAITING_CHANCE, pp_session_ask_chance(session, &question));
    return true;
}

static bool keep_watch(pp_thought *thought, const pp_view_points *points)
{
    const int32_t weapon = pp_bot_watch_weapon(thought, points->action);
    if (weapon == PP_NONE) return false;
    act(thought, points,
        (pp_unit_order){.parts = PP_ORDER_AIM | PP_ORDER_OVERWATCH,
                        .aim =
                            pp_angle_of(pp_thought_offset(thought, pp_plan(thought->mind->haunt))),
                        .watch_weapon = weapon});
    return true;
}

/// Returns whether there was anything left to do.
static bool decide(pp_thought *thought, pp_session *session, const pp_view_points *points)
{
    const pp_unit_turn *unit = &thought->bot->turn.unit;
    if (unit->setbacks >= MOST_SETBACKS || points->overwatch != PP_NONE) return false;
    if (!unit->placed && unit->walks < MOST_WALKS && (points->move > 0 || points->action > 0)) {
        await(thought, PP_AWAITING_REACH, pp_session_ask_reach(session, thought->own->place));
        return true;
    }
    return consider_attack(thought, session, points) || keep_watch(thought, points);
}

bool pp_bot_play_unit(pp_thought *thought, pp_session *session)
{
    pp_turn_mind *mind = &thought->bot->turn;
    const pp_view_points *points = pp_view_find(thought->view, PP_TABLE_POINTS, thought->own->id);
    const uint32_t bit = UINT32_C(1) << thought->own->place;
    if (!points || !points->active || mind->finished & bit) return false;
    if (mind->unit.body != thought->own->id) mind->unit = (pp_unit_turn){.body = thought->own->id};
    pp_trail_mark(&thought->bot->memory, pp_trail_place(thought->own->at), thought->now_ms);
    if (mind->unit.wait != PP_AWAITING_NOTHING) go_on_waiting(thought, session, points);
    if (mind->unit.wait != PP_AWAITING_NOTHING || decide(thought, session, points)) return true;
    mind->finished |= bit;
    return false;
}

void pp_bot_end_turn(pp_thought *thought, pp_session *session)
{
    pp_turn_mind *mind = &thought->bot->turn;
    if (thought->now_ms - mind->ended_ms < PATIENCE_MS + 2 * thought->lag_ms) return;
    for (int32_t n = 0; n < thought->view->own.count; n++) {
        const pp_view_own *own = &thought->view->own.rows[n];
        const pp_view_points *points = pp_view_find(thought->view, PP_TABLE_POINTS, own->id);
        // A turn whose points are all spent ends by itself.
        if (!points ||
            (points->action <= 0 && points->move < thought->scene.level->terrain.least_cost))
            continue;
        pp_session_order(session,
                         &(pp_unit_order){.place = own->place, .parts = PP_ORDER_END_TURN});
        mind->ended_ms = thought->now_ms;
        return;
    }
}
