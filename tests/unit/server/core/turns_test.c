// Turn-based play as clients meet it: the lobby, absences, questions and secrets.
#include "client/advice.h"
#include "server/core/state.h"
#include "tests/unit/server/core/fixture.h"

#include <stdio.h>

TestSuite(turns, .timeout = 60, .fini = destroy_rig);

#define TURNS(settings) RULES(", \"turns\": {" settings "}")

static const pp_view *view_of(const pp_rig_client *client)
{
    return pp_session_view(client->session);
}

static pp_view_turn turn_of(const pp_rig_client *client)
{
    return view_of(client)->turn.rows[0];
}

static void say_ready(pp_rig_client *client, bool ready)
{
    pp_session_set_ready(client->session, ready);
    pp_rig_run(rig, 6);
}

/// Gives the order, and returns why it was refused, or PP_NONE.
static int32_t try_order(pp_rig_client *client, pp_unit_order order)
{
    count_events(client, PP_EVENT_REFUSED);
    give(client, order);
    pp_rig_run(rig, 10);
    for (pp_view_event event; pp_session_next_event(client->session, &event);)
        if (event.kind == PP_EVENT_REFUSED) return event.reason;
    return PP_NONE;
}

static pp_unit_order go_to(int32_t i, int32_t j)
{
    return (pp_unit_order){.parts = PP_ORDER_GOTO, .goal_i = i, .goal_j = j};
}

static const pp_unit_order end_turn = {.parts = PP_ORDER_END_TURN};

static pp_rig_client *red, *blue;

static void begin(const char *map, const char *rules)
{
    rig = pp_rig_create(map, rules);
    red = join_team(0), blue = join_team(1);
    pp_rig_settle(rig);
    say_ready(red, true);
    say_ready(blue, true);
}

Test(turns, the_lobby_waits_for_enough_players_and_for_all_of_them)
{
    rig = pp_rig_create(FIELD(""), TURNS("\"lobby_time\": 0"));
    red = join_team(0);
    pp_rig_settle(rig);
    say_ready(red, true);
    cr_assert_eq(try_order(red, go_to(6, 10)), PP_REFUSED_NOT_STARTED);
    blue = join_team(1);
    pp_rig_settle(rig);
    say_ready(red, false);
    say_ready(blue, true);
    const pp_view_lobby *rows = view_of(red)->lobby.rows;
    cr_assert(view_of(red)->lobby.count == 2 && !rows[0].ready && rows[1].ready);
    cr_assert(turn_of(red).phase == PP_TURN_LOBBY && view_of(red)->round.rows->age_ticks == 0);
    say_ready(red, true);
    cr_assert(turn_of(blue).phase == PP_TURN_WAITING && turn_of(blue).team == 0);
    cr_assert_eq(view_of(red)->lobby.count, 0);
    cr_assert_eq(try_order(blue, go_to(26, 10)), PP_REFUSED_NOT_YOUR_TURN);
    cr_assert_eq(try_order(red, go_to(6, 10)), PP_NONE);
}

Test(turns, the_lobby_counts_down_for_a_laggard_only_while_enough_are_there_and_ready)
{
    rig = pp_rig_create(FIELD(""), TURNS("\"lobby_time\": 2"));
    red = join_team(0), blue = join_team(1), join_team(0);
    pp_rig_settle(rig);
    say_ready(red, true);
    say_ready(blue, true);
    cr_assert(turn_of(red).ticks_left > 110 && turn_of(red).ticks_left < 120);
    pp_rig_cut(blue);
    pp_rig_run(rig, 150);
    cr_assert(turn_of(red).phase == PP_TURN_LOBBY && turn_of(red).ticks_left == PP_NONE);
    pp_rig_reconnect(blue);
    pp_rig_run(rig, 100);
    cr_assert_eq(turn_of(red).phase, PP_TURN_LOBBY);
    pp_rig_run(rig, 40);
    cr_assert_eq(turn_of(red).phase, PP_TURN_WAITING);
}

Test(turns, one_who_changed_its_mind_while_away_comes_back_unready)
{
    rig = pp_rig_create(FIELD(""), TURNS("\"lobby_time\": 0"));
    red = join_team(0), blue = join_team(1);
    pp_rig_settle(rig);
    say_ready(red, true);
    pp_rig_cut(red);
    say_ready(red, false);
    pp_rig_reconnect(red);
    pp_rig_settle(rig);
    say_ready(blue, true);
    cr_assert_eq(turn_of(blue).phase, PP_TURN_LOBBY);
    say_ready(red, true);
    cr_assert_eq(turn_of(blue).phase, PP_TURN_WAITING);
}

Test(turns, one_who_rejoins_has_its_points_and_one_who_leaves_gives_the_turn_up)
{
    begin(FIELD(""), TURNS("\"time\": 0"));
    give(red, go_to(7, 10));
    pp_rig_run(rig, 10);
    pp_rig_cut(red);
    pp_rig_run(rig, 120);
    pp_rig_reconnect(red);
    pp_rig_settle(rig);
    cr_assert(view_of(red)->points.count == 1 && view_of(red)->points.rows->move == 4 * PP_ONE);
    cr_assert(turn_of(blue).team == 0 && turn_of(blue).ticks_left == PP_NONE);
    give(red, go_to(10, 10));
    pp_rig_run(rig, 15);
    pp_session_end(red->session, "left", "");
    pp_rig_run(rig, 10);
    cr_assert_eq(turn_of(blue).team, 1);

    pp_rig_client *late = join_team(0);
    pp_rig_settle(rig);
    cr_assert_eq(try_order(late, go_to(6, 10)), PP_REFUSED_NOT_YOUR_TURN);
    cr_assert_eq(try_order(blue, end_turn), PP_NONE);
    cr_assert_eq(try_order(late, go_to(6, 10)), PP_NONE);
}

Test(turns, a_team_turn_lasts_until_each_of_its_players_has_ended_it)
{
    rig = pp_rig_create(FIELD(""), RULES(", \"squad\": [\"s\", \"s\"], \"turns\": {}"));
    pp_rig_client *players[] = {join_team(0), join_team(0), join_team(1)};
    pp_rig_settle(rig);
    for (int n = 0; n < 3; n++) say_ready(players[n], true);
    cr_assert_eq(try_order(players[0], end_turn), PP_NONE);
    cr_assert_eq(try_order(players[0], (pp_unit_order){.place = 1, .parts = PP_ORDER_USE}),
                 PP_REFUSED_NOT_YOUR_TURN);
    cr_assert_eq(turn_of(players[2]).team, 0);
    cr_assert_eq(try_order(players[1], end_turn), PP_NONE);
    cr_assert_eq(turn_of(players[2]).team, 1);
}

Test(turns, orders_that_arrive_together_run_in_the_order_given)
{
    begin(FIELD(""), TURNS(""));
    count_events(red, PP_EVENT_TURN);
    const uint32_t tick = view_of(red)->tick + 20;
    const pp_client_input input = {
        .tick = tick,
        .order_count = 3,
        .orders = {{tick - 2, go_to(5, 11)}, {tick - 1, fire(LASER, 0)}, {tick, go_to(5, 9)}}};
    pp_packet packet;
    cr_assert(pp_input_encode(&input, &packet));
    red->frozen = true;
    pp_rig_run(rig, 30);
    pp_core_receive(red->connection, rig->now_us, packet.data, packet.size);
    red->frozen = false;
    pp_rig_run(rig, 90);
    char story[16] = "";
    for (pp_view_event event; pp_session_next_event(red->session, &event);)
        if (event.kind == PP_EVENT_ARRIVE || event.kind == PP_EVENT_FIRE)
            story[strlen(story)] = event.kind == PP_EVENT_FIRE ? 'f' : 'a';
    cr_assert_str_eq(story, "afa");
}

static pp_chance_answer ask_chance(pp_rig_client *client, pp_chance_question question)
{
    const int32_t id = pp_session_ask_chance(client->session, &question);
    pp_rig_run(rig, 4);
    pp_chance_answer answer;
    cr_assert(pp_session_next_chance(client->session, &answer) && answer.id == id);
    return answer;
}

static pp_reach_answer ask_reach(pp_rig_client *client)
{
    const int32_t id = pp_session_ask_reach(client->session, 0);
    pp_rig_run(rig, 4);
    pp_reach_answer answer;
    cr_assert(pp_session_next_reach(client->session, &answer) && answer.id == id);
    return answer;
}

Test(turns, reach_comes_in_parts_with_a_path_to_each_tile)
{
    begin(FIELD(""), TURNS(""));
    const pp_reach_answer reach = ask_reach(red);
    // A diamond of radius 6, less the tile that is off the map.
    cr_assert(reach.count == 84 && reach.tiles->from == PP_NONE && !reach.reason[0]);
    for (const pp_reach_tile *tile = reach.tiles + 1; tile < reach.tiles + reach.count; tile++) {
        const pp_reach_tile *before = &reach.tiles[tile->from];
        cr_assert_eq(pp_abs(tile->i - before->i) + pp_abs(tile->j - before->j), 1);
        cr_assert_eq(tile->cost, before->cost + PP_ONE);
    }
    cr_assert_eq(ask_reach(blue).count, 1);
}

Test(turns, a_question_without_an_answer_has_a_reason)
{
    begin(FIELD(", \"walls\": [{\"points\": [[15, 0], [15, 15]], \"see_through\": true}]"),
          TURNS(""));
    pp_rig_client *watcher = spectate(0);
    pp_rig_settle(rig);
    const int32_t enemy = view_of(red)->bodies.rows[view_of(red)->bodies.rows->team == 0].id;
    cr_assert_eq(ask_chance(red, (pp_chance_question){.target = enemy}).odds.chance, 0);
    cr_assert_eq(ask_chance(red, (pp_chance_question){0, 0, enemy, true, 14, 30, 0}).odds.chance,
                 PP_WHOLE);
    cr_assert_str_eq(ask_chance(red, (pp_chance_question){0, 0, enemy, true, 40, 0, 0}).reason,
                     "no_tile");
    cr_assert_str_eq(ask_chance(red, (pp_chance_question){.target = 99}).reason, "no_target");
    cr_assert_str_eq(
        ask_chance(red, (pp_chance_question){.target = view_of(red)->own.rows->id}).reason,
        "no_target");
    cr_assert_str_eq(ask_reach(watcher).reason, "no_unit");
    destroy_rig();
    begin(FIELD(""), RULES(""));
    cr_assert_str_eq(ask_reach(red).reason, "turns_only");
    cr_assert_eq(view_of(red)->turn.count, 0);
}

Test(turns, questions_beyond_the_rate_are_turned_down_for_that_player_alone)
{
    begin(FIELD(""), TURNS(""));
    int answered = 0;
    for (int tick = 0; tick < 120; tick++) {
        pp_session_ask_chance(red->session, &(pp_chance_question){.target = 99});
        pp_rig_run(rig, 1);
        for (pp_chance_answer answer; pp_session_next_chance(red->session, &answer);)
            answered += strcmp(answer.reason, "too_many_questions") != 0;
    }
    cr_assert(answered >= 16 + 38 && answered <= 16 + 40, "%d", answered);
    cr_assert_str_eq(ask_reach(blue).reason, "");
}

static int64_t worked_us;

/// Each answer seems to take 2 ms.
static int64_t slow_clock(void)
{
    return rig->now_us + (worked_us += 2000);
}

static int take_answers(pp_rig_client *client)
{
    int count = 0;
    for (pp_chance_answer answer; pp_session_next_chance(client->session, &answer);) count++;
    return count;
}

Test(turns, a_burst_of_questions_takes_a_quarter_of_the_time_and_holds_nobody_up)
{
    begin(FIELD(""), TURNS(""));
    rig->core->def.clock_us = slow_clock;
    const pp_chance_question question = {.target = 99};
    for (int n = 0; n < 16; n++) pp_session_ask_chance(red->session, &question);
    pp_rig_run(rig, 1);
    pp_session_ask_chance(blue->session, &question);
    pp_rig_run(rig, 2);
    cr_assert_eq(take_answers(blue), 1);
    const int early = take_answers(red);
    cr_assert(early > 0 && early <= 50 / 8, "%d in 50 ms", early);
    pp_rig_run(rig, 8);
    cr_assert_eq(early + take_answers(red), 16);

    for (int n = 0; n < 8; n++) pp_session_ask_chance(blue->session, &question);
    pp_rig_run(rig, 1);
    pp_rig_cut(blue);
    cr_assert(TAILQ_EMPTY(&rig->core->enquiries));
}

/// Red sees blue's unit 0 through a slit, and nothing else of the east.
static const char *const screened =
    "{\"parapet\": 1, \"size\": [24, 20], \"spawns\": [{\"team\": 0, \"at\": [5.5, 10.5]},"
    "{\"team\": 1, \"at\": [12.5, 10.5]}], \"walls\": ["
    "{\"points\": [[7, 0], [7, 10.4]], \"shoot_through\": true, \"walk_through\": true},"
    "{\"points\": [[7, 10.6], [7, 20]], \"shoot_through\": true, \"walk_through\": true},"
    "{\"points\": [[8, 14], [12, 14]], \"door\": true},"
    "{\"points\": [[8, 15], [8, 17]], \"strength\": 1}]}";

/// The second unit of a squad is blind.
static const char *const secretive =
    "{\"parapet\": 1, \"squad\": [\"s\", \"mole\"], \"turns\": {\"time\": 4}, \"units\": {"
    "\"s\": {\"move_points\": 16, \"weapons\": [\"gun\"]}, \"mole\": {\"sight\": 0, \"speed\": 12,"
    "\"move_points\": 16, \"action_points\": 3, \"weapons\": [\"pick\"]}}, \"weapons\": {"
    "\"gun\": {\"kind\": \"bullet\", \"spread\": 5}, \"pick\": {\"kind\": \"sector\"}}}";

static void order_hidden_unit(pp_unit_order order)
{
    order.place = 1;
    give(blue, order);
    pp_rig_run(rig, 1);
}

/// Returns a hash of every byte that red was sent. With `schemes`, blue's hidden unit opens a door,
/// breaks a wall, stands in red's way and its lines of fire, and goes on overwatch.
static uint64_t play_behind_the_screen(bool schemes)
{
    begin(screened, secretive);
    while (!pp_rig_unit(blue, 1)->allowance.active) pp_rig_run(rig, 1);
    pp_rig_run(rig, 5);
    order_hidden_unit(go_to(13, 13));
    pp_rig_run(rig, 40);
    if (schemes) {
        order_hidden_unit(go_to(9, 13));
        order_hidden_unit((pp_unit_order){.parts = PP_ORDER_USE});
        order_hidden_unit(go_to(9, 15));
        order_hidden_unit(fire(1, PP_HALF_TURN));
        order_hidden_unit(go_to(9, 13));
        order_hidden_unit((pp_unit_order){.parts = PP_ORDER_OVERWATCH, .watch_weapon = 1});
    }
    pp_rig_run(rig, schemes ? 294 : 300);
    const pp_world *world = pp_rig_world(red);
    cr_assert(world->walls[2].open == schemes &&
              pp_rig_unit(blue, 1)->allowance.watching == schemes);
    cr_assert(pp_rig_unit(red, 0)->allowance.active);
    cr_assert_eq(view_of(red)->bodies.count, 3);
    cr_assert_eq(world->walls[3].strength, !schemes);
    cr_assert_gt(ask_reach(red).count, 200);
    for (int32_t n = 0; n < 3; n++) {
        const pp_view_body *body = &view_of(red)->bodies.rows[n];
        for (int32_t j = 4; body->team == 1 && j < 18; j++)
            cr_assert_str_eq(
                ask_chance(red, (pp_chance_question){0, 0, body->id, true, 6, j, 0}).reason, "");
    }
    const uint64_t hash = red->sent_hash;
    destroy_rig();
    return hash;
}

Test(turns, what_is_hidden_changes_no_byte_that_a_team_is_sent)
{
    cr_assert_eq(play_behind_the_screen(true), play_behind_the_screen(false));
}

Test(turns, under_initiative_unseen_turns_run_together_and_seen_ones_show_no_points)
{
    begin(
        YARDS,
        RULES(", \"squad\": [\"s\", \"s\"], \"turns\": {\"order\": \"initiative\", \"time\": 1}"));
    int hidden_ticks = 0, turns = 0;
    for (int tick = 0; tick < 300; tick++) {
        pp_rig_run(rig, 1);
        const pp_view_turn turn = turn_of(blue);
        turns += count_events(blue, PP_EVENT_TURN);
        cr_assert(view_of(blue)->points.count == 2 && turn.team != 0);
        if (turn.team == 1) continue;
        hidden_ticks++;
        cr_assert(turn.unit == 0 && turn.ticks_left == PP_NONE && turn.phase == PP_TURN_WAITING);
        cr_assert_eq(turn.number, turns > 0, "the second cycle begins unseen");
    }
    cr_assert(turns == 2 && hidden_ticks > 170);
    destroy_rig();

    begin(FIELD(""), TURNS("\"order\": \"initiative\""));
    cr_assert(turn_of(blue).team == 0 && turn_of(blue).unit != 0 &&
              view_of(blue)->points.count == 1);
    cr_assert_eq(
        try_order(red, (pp_unit_order){.parts = PP_ORDER_OVERWATCH, .watch_weapon = RIFLE}),
        PP_NONE);
    const pp_view_points *seen = &view_of(blue)->points.rows[view_of(blue)->points.rows->active];
    cr_assert(seen->overwatch == RIFLE && seen->move == PP_NONE && seen->action == PP_NONE);
}
