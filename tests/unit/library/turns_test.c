#include "tests/unit/library/table.h"

static parapet_client *first, *second;

static parapet_turn turn_of(parapet_client *client)
{
    parapet_turn turn;
    cr_assert(parapet_get_turn(client, &turn, sizeof turn));
    return turn;
}

static parapet_budget budget_of(parapet_client *client, int32_t body)
{
    parapet_budget budget;
    cr_assert(parapet_find_budget(client, body, &budget, sizeof budget));
    return budget;
}

static void enter_lobby(void)
{
    pp_table_open(
        NULL,
        "{\"parapet\": 1, \"fog\": false, \"turns\": {\"time\": 30},"
        " \"units\": {\"soldier\": {\"move_points\": 3, \"action_points\": 2,"
        "  \"weapons\": [\"rifle\"]}},"
        " \"weapons\": {\"rifle\": {\"kind\": \"bullet\", \"damage\": 20, \"action_points\": 1,"
        "  \"speed\": 25}}}");
    first = pp_table_join(NULL);
    second = pp_table_join(NULL);
}

static void start_play(void)
{
    parapet_set_ready(first, 1);
    parapet_set_ready(second, 1);
    cr_assert_eq(pp_table_await(first, PARAPET_EVENT_TURN).team, 0);
}

TestSuite(turns, .init = enter_lobby, .fini = pp_table_close);

Test(turns, the_lobby_waits_for_both_and_a_turn_passes_when_it_is_ended)
{
    parapet_rules rules;
    cr_assert(parapet_get_rules(first, &rules, sizeof rules) && rules.turn_based);
    cr_assert_eq(parapet_set_ready(second, 1), PARAPET_OK);
    pp_table_run(10);
    cr_assert(parapet_is_ready(first, 1) && !parapet_is_ready(first, 0));
    cr_assert_eq(turn_of(first).phase, PARAPET_PHASE_LOBBY);

    start_play();
    cr_assert(turn_of(second).phase == PARAPET_PHASE_WAITING && turn_of(second).number == 1);
    ASSERT_NEAR(turn_of(first).seconds_left, 30, 0.5);
    parapet_fire(second, 0, RIFLE);
    cr_assert_eq(pp_table_await(second, PARAPET_EVENT_REFUSED).reason,
                 PARAPET_REFUSED_NOT_YOUR_TURN);
    cr_assert_eq(parapet_end_turn(first), PARAPET_OK);
    cr_assert_eq(pp_table_await(first, PARAPET_EVENT_TURN).team, 1);
}

Test(turns, a_walk_spends_what_the_answer_said_and_overwatch_shows_to_the_enemy)
{
    start_play();
    const int32_t me = pp_table_unit(first, PARAPET_LATEST, 0).id;
    cr_assert(budget_of(first, me).active && budget_of(first, me).move_points == 3);
    int32_t id;
    cr_assert_eq(parapet_ask_reach(first, 0, &id), PARAPET_OK);
    pp_table_run(10);
    parapet_reach reach;
    parapet_tile tile, before;
    cr_assert(parapet_next_reach(first, &reach, sizeof reach));
    cr_assert(reach.id == id && !reach.reason[0] && reach.max_cost == 3);
    cr_assert_not(parapet_get_tile(first, reach.tile_count, &tile, sizeof tile));
    cr_assert(parapet_get_tile(first, reach.tile_count - 1, &tile, sizeof tile));
    cr_assert(parapet_get_tile(first, tile.before, &before, sizeof before) && before.cost == 2);

    parapet_goto(first, 0, before.i, before.j);
    pp_table_await(first, PARAPET_EVENT_ARRIVE);
    cr_assert_eq(budget_of(first, me).move_points, 1);
    cr_assert_eq(parapet_overwatch(first, 0, RIFLE), PARAPET_OK);
    const parapet_event watch = pp_table_await(second, PARAPET_EVENT_OVERWATCH);
    cr_assert(budget_of(second, watch.unit).overwatch == RIFLE);
}

Test(turns, a_shot_with_the_answers_aim_hits)
{
    start_play();
    parapet_body enemy;
    for (int32_t n = 0;
         parapet_get_body(first, PARAPET_LATEST, n, &enemy, sizeof enemy) && enemy.own;)
        n++;
    int32_t here, there;
    cr_assert_eq(parapet_ask_chance(first, 0, RIFLE, enemy.id, &here), PARAPET_OK);
    cr_assert_eq(parapet_ask_chance_from(first, 0, RIFLE, enemy.id, 12, 9, 0, &there), PARAPET_OK);
    cr_assert_eq(parapet_ask_chance(first, 0, RIFLE, 999, NULL), PARAPET_OK);
    pp_table_run(10);
    parapet_odds odds, moved;
    cr_assert(parapet_next_chance(first, &odds, sizeof odds) && odds.id == here);
    cr_assert(odds.chance == 1 && odds.damage == 20);
    cr_assert(parapet_next_chance(first, &moved, sizeof moved) && moved.id == there);
    ASSERT_NEAR(moved.heading, 270, 3);
    cr_assert(parapet_next_chance(first, &moved, sizeof moved));
    cr_assert_str_eq(moved.reason, "no_target");

    parapet_aim(first, 0, odds.heading, odds.pitch);
    parapet_fire(first, 0, RIFLE);
    cr_assert_eq(pp_table_await(first, PARAPET_EVENT_HIT).target, enemy.id);
}

Test(turns, a_question_that_cannot_be_asked_says_why)
{
    int32_t id = 0;
    cr_assert(parapet_ask_reach(first, 1, &id) == PARAPET_BAD_ARGUMENT && id == PARAPET_NONE);
    cr_assert_eq(parapet_ask_chance(first, 0, 5, 1, &id), PARAPET_BAD_ARGUMENT);
    ASSERT_SAYS(parapet_last_error(first), "no weapon 5");
    for (int n = 0; n < 16; n++) cr_assert_eq(parapet_ask_reach(first, 0, NULL), PARAPET_OK);
    cr_assert_eq(parapet_ask_reach(first, 0, NULL), PARAPET_BUSY);
}

Test(turns, the_orders_of_one_frame_all_run_in_the_order_given)
{
    start_play();
    parapet_aim(first, 0, 90, 0);
    parapet_fire(first, 0, RIFLE);
    parapet_goto(first, 0, 3, 5);
    parapet_goto(first, 0, 3, 6);
    parapet_aim(first, 0, 270, 0);
    parapet_fire(first, 0, RIFLE);
    parapet_end_turn(first);
    ASSERT_NEAR(pp_table_await(first, PARAPET_EVENT_FIRE).heading, 90, 0.5);
    ASSERT_NEAR(pp_table_await(first, PARAPET_EVENT_ARRIVE).at.y, 5.5, 0.13);
    ASSERT_NEAR(pp_table_await(first, PARAPET_EVENT_ARRIVE).at.y, 6.5, 0.13);
    ASSERT_NEAR(pp_table_await(first, PARAPET_EVENT_FIRE).heading, 270, 0.5);
    const parapet_event turn = pp_table_await(first, PARAPET_EVENT_TURN);
    cr_assert(turn.team == 1 && turn_of(first).seconds_left > 29);
}

Test(turns, aims_never_pile_up_and_actions_do_only_so_far)
{
    start_play();
    for (int n = 0; n < 500; n++) cr_assert_eq(parapet_aim(first, 0, (float)n, 0), PARAPET_OK);
    for (int n = 0; n < 64; n++) cr_assert_eq(parapet_use(first, 0), PARAPET_OK);
    cr_assert_eq(parapet_use(first, 0), PARAPET_BUSY);
    pp_table_run(1);
    cr_assert_eq(parapet_use(first, 0), PARAPET_OK);
}

Test(turns, an_outage_loses_no_step_of_a_walk)
{
    start_play();
    pp_table_end_of(first)->up.loss_percent = 100;
    parapet_goto(first, 0, 3, 5);
    parapet_goto(first, 0, 3, 6);
    for (int n = 0; n < 200; n++) {
        parapet_aim(first, 0, (float)n, 0);
        pp_table_run(1);
    }
    pp_table_end_of(first)->up.loss_percent = 0;
    ASSERT_NEAR(pp_table_await(first, PARAPET_EVENT_ARRIVE).at.y, 5.5, 0.13);
    ASSERT_NEAR(pp_table_await(first, PARAPET_EVENT_ARRIVE).at.y, 6.5, 0.13);
}

Test(turns, answers_that_come_together_are_each_taken)
{
    start_play();
    int32_t ids[3];
    for (int n = 0; n < 3; n++) cr_assert_eq(parapet_ask_reach(first, 0, &ids[n]), PARAPET_OK);
    pp_table_run(60);
    parapet_reach reach;
    parapet_tile tile;
    for (int n = 0; n < 3; n++) {
        cr_assert(parapet_next_reach(first, &reach, sizeof reach) && reach.id == ids[n]);
        cr_assert(parapet_get_tile(first, reach.tile_count - 1, &tile, sizeof tile));
        cr_assert_eq(tile.cost, 3);
    }
    cr_assert_not(parapet_next_reach(first, &reach, sizeof reach));
}
