#include "tests/unit/library/table.h"

#include <float.h>
#include <math.h>

TestSuite(play, .fini = pp_table_close);

Test(play, a_player_knows_its_match_its_squad_and_the_others)
{
    parapet_options options;
    parapet_default_options(&options, sizeof options);
    options.match = "cup";
    options.name = "Zoë";
    options.team = 1;
    options.bot = 1;
    parapet_client *client = pp_table_join(&options);
    options.name = "Ada";
    options.team = 0;
    pp_table_join(&options);

    parapet_match match;
    cr_assert(parapet_get_match(client, &match, sizeof match));
    cr_assert_str_eq(match.name, "cup");
    cr_assert_str_eq(match.resume_key, pp_table_end_of(client)->welcome.resume_key);
    cr_assert(match.team == 1 && match.round == 1 && !match.round_over);
    cr_assert(match.winner == PARAPET_NONE && match.drawn_tick < match.tick);
    ASSERT_NEAR(match.round_seconds, (float)match.tick / 60, 0.05);

    parapet_player player;
    cr_assert(parapet_find_player(client, match.player, &player, sizeof player));
    cr_assert_str_eq(player.name, "Zoë");
    cr_assert(player.own && player.bot && player.team == 1);
    cr_assert(parapet_get_player(client, 1, &player, sizeof player) && !player.own);
    cr_assert_not(parapet_get_player(client, 2, &player, sizeof player));

    int32_t count = 0, own = 0;
    for (parapet_body body; parapet_get_body(client, PARAPET_DRAWN, count, &body, sizeof body);) {
        own += body.own;
        count++;
    }
    cr_assert(count == 4 && own == 2);
    const parapet_body unit = pp_table_unit(client, PARAPET_LATEST, 0);
    cr_assert(unit.at.x == 12.5F && unit.at.y == 5.5F && unit.hp == 80 && unit.place == 0);
    cr_assert_eq(pp_table_unit(client, PARAPET_LATEST, 1).place, 1);
}

Test(play, the_drawn_unit_moves_before_the_server_has_answered)
{
    parapet_client *client = pp_table_join(NULL);
    pp_table_end_of(client)->up.delay_us = pp_table_end_of(client)->down.delay_us = 100000;
    pp_table_run(240);
    cr_assert_eq(parapet_move(client, 0, 0, 1), PARAPET_OK);
    pp_table_run(8);
    cr_assert_eq(pp_table_unit(client, PARAPET_LATEST, 0).at.y, 5.5F);
    ASSERT_NEAR(pp_table_unit(client, PARAPET_DRAWN, 0).at.y, 6, 0.15);
    ASSERT_NEAR(pp_table_unit(client, PARAPET_DRAWN, 0).velocity.y, 4, 0.01);
    pp_table_run(30);
    ASSERT_NEAR(pp_table_unit(client, PARAPET_LATEST, 0).velocity.y, 4, 0.15);
}

Test(play, a_move_of_any_length_keeps_its_direction)
{
    parapet_client *client = pp_table_join(NULL);
    cr_assert_eq(parapet_move(client, 0, FLT_MAX / 4 * 3, FLT_MAX), PARAPET_OK);
    pp_table_run(20);
    const parapet_point velocity = pp_table_unit(client, PARAPET_DRAWN, 0).velocity;
    ASSERT_NEAR(velocity.x, 2.4, 0.02);
    ASSERT_NEAR(velocity.y, 3.2, 0.02);
}

Test(play, an_aim_is_in_degrees_of_any_sign)
{
    parapet_client *client = pp_table_join(NULL);
    const float cases[][4] = {
        {90, 45, 90, 45}, {-45, -200, 315, -90}, {810, 91, 90, 90}, {-1e-6F, 0, 0, 0}};
    for (size_t n = 0; n < PP_COUNT_OF(cases); n++) {
        cr_assert_eq(parapet_aim(client, 0, cases[n][0], cases[n][1]), PARAPET_OK);
        pp_table_run(10);
        for (parapet_view view = PARAPET_DRAWN; view <= PARAPET_LATEST; view++) {
            ASSERT_NEAR(pp_table_unit(client, view, 0).heading, cases[n][2], 0.01);
            ASSERT_NEAR(pp_table_unit(client, view, 0).pitch, cases[n][3], 0.01);
        }
    }
}

Test(play, a_bullet_is_drawn_in_flight_and_its_events_tell_the_hit)
{
    parapet_client *client = pp_table_join(NULL);
    const int32_t victim = pp_table_unit(pp_table_join(NULL), PARAPET_LATEST, 0).player;
    const parapet_body me = pp_table_unit(client, PARAPET_LATEST, 0);
    parapet_move(client, 1, 0, -1);
    parapet_aim(client, 0, 0, 0);
    pp_table_run(30);
    cr_assert_eq(parapet_cooldown(client, 0, RIFLE), 0);
    cr_assert_eq(parapet_fire(client, 0, parapet_find_weapon(client, "rifle")), PARAPET_OK);

    const parapet_event fire = pp_table_await(client, PARAPET_EVENT_FIRE);
    cr_assert(fire.unit == me.id && fire.weapon == RIFLE && fire.wall == PARAPET_NONE);
    ASSERT_NEAR(fire.velocity.x, 20, 0.1);
    ASSERT_NEAR(parapet_cooldown(client, 0, RIFLE), 0.5, 0.05);
    cr_assert(parapet_cooldown(client, 0, GRENADE) == 0 && parapet_cooldown(client, 1, RIFLE) == 0);
    cr_assert_eq(parapet_cooldown(client, 0, RACKET), -1);

    pp_table_run(12);
    parapet_shot latest, drawn;
    cr_assert(parapet_get_shot(client, PARAPET_LATEST, 0, &latest, sizeof latest));
    cr_assert(parapet_get_shot(client, PARAPET_DRAWN, 0, &drawn, sizeof drawn));
    cr_assert(latest.id == fire.shot && latest.unit == me.id && drawn.at.x < latest.at.x);
    ASSERT_NEAR(latest.at.x, fire.at.x + 20 * latest.seconds, 0.1);
    cr_assert_gt(latest.seconds, 0.19);

    const parapet_event hit = pp_table_await(client, PARAPET_EVENT_HIT);
    parapet_body target;
    cr_assert(parapet_find_body(client, PARAPET_LATEST, hit.target, &target, sizeof target));
    cr_assert(hit.damage == 20 && target.hp == 60 && target.player == victim);
}

Test(play, a_falling_shot_has_its_velocity_now_and_a_slash_stays_at_the_feet)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_aim(client, 0, 90, 30);
    parapet_fire(client, 0, GRENADE);
    pp_table_await(client, PARAPET_EVENT_FIRE);
    parapet_fire(client, 0, SWORD);
    pp_table_run(20);
    parapet_shot grenade, slash;
    cr_assert(parapet_get_shot(client, PARAPET_LATEST, 0, &grenade, sizeof grenade));
    cr_assert(parapet_get_shot(client, PARAPET_LATEST, 1, &slash, sizeof slash));
    ASSERT_NEAR(grenade.velocity.z, 5 - 8 * grenade.seconds, 0.1);
    ASSERT_NEAR(grenade.velocity.y, 8.66, 0.1);
    ASSERT_NEAR(slash.at.y, 5.5, 0.05);
    ASSERT_NEAR(slash.pitch, 30, 0.4);
}

Test(play, held_buttons_act_until_they_are_let_go)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_aim(client, 0, 90, 0);
    parapet_hold_fire(client, 0, RIFLE);
    parapet_hold_jump(client, 0, 7);
    for (int n = 0; n < 2; n++) pp_table_await(client, PARAPET_EVENT_FIRE);
    for (int n = 0; n < 2; n++) pp_table_await(client, PARAPET_EVENT_JUMP);
    cr_assert(pp_table_unit(client, PARAPET_LATEST, 0).airborne);
    parapet_hold_fire(client, 0, PARAPET_NONE);
    parapet_hold_jump(client, 0, 0);
    pp_table_await(client, PARAPET_EVENT_LAND);
    pp_table_run(120);
    for (parapet_event event; parapet_next_event(client, &event, sizeof event);)
        cr_assert(event.kind != PARAPET_EVENT_FIRE && event.kind != PARAPET_EVENT_JUMP);
    parapet_jump(client, 0);
    pp_table_await(client, PARAPET_EVENT_JUMP);
}

Test(play, a_door_opens_and_a_goto_arrives_or_is_refused)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_use(client, 0);
    const parapet_event door = pp_table_await(client, PARAPET_EVENT_DOOR);
    parapet_wall wall;
    cr_assert(door.open && parapet_get_wall(client, door.wall, &wall, sizeof wall) && wall.open);

    parapet_goto(client, 0, 2, 9);
    pp_table_run(15);
    cr_assert(pp_table_unit(client, PARAPET_DRAWN, 0).routed);
    const parapet_event arrive = pp_table_await(client, PARAPET_EVENT_ARRIVE);
    ASSERT_NEAR(arrive.at.y, 9.5, 0.13);

    parapet_goto_storey(client, 0, 23, 0, 2.5F);
    const parapet_event refused = pp_table_await(client, PARAPET_EVENT_REFUSED);
    cr_assert_eq(refused.reason, PARAPET_REFUSED_NO_PATH);
    parapet_goto_storey(client, 0, 23, 0, 0);
    pp_table_await(client, PARAPET_EVENT_ARRIVE);
}

Test(play, reachable_tiles_come_cheapest_first_however_many_there_are)
{
    parapet_client *client = pp_table_join(NULL);
    const int32_t id = pp_table_unit(client, PARAPET_LATEST, 0).id;
    parapet_tile tile;
    cr_assert_eq(parapet_search_tiles(client, id, 0), PARAPET_OK);
    cr_assert(parapet_get_tile(client, 0, &tile, sizeof tile) && tile.i == 2 && tile.j == 5);
    cr_assert_not(parapet_get_tile(client, 1, &tile, sizeof tile));

    cr_assert_eq(parapet_search_tiles(client, id, INFINITY), PARAPET_OK);
    int32_t count = 0;
    for (float cost = 0; parapet_get_tile(client, count, &tile, sizeof tile); count++) {
        cr_assert_geq(tile.cost, cost);
        cost = tile.cost;
    }
    cr_assert(count > 275 && count < 24 * 12, "%d", count);

    cr_assert_eq(parapet_search_tiles(client, 999, 5), PARAPET_BAD_ARGUMENT);
    ASSERT_SAYS(parapet_last_error(client), "no body with the id 999");
    cr_assert_not(parapet_get_tile(client, 0, &tile, sizeof tile));
}

Test(play, a_later_link_takes_the_same_player_back)
{
    parapet_client *client = pp_table_join(NULL);
    const parapet_body before = pp_table_unit(client, PARAPET_LATEST, 0);
    pp_rig_cut(pp_table_end_of(client));
    pp_rig_reconnect(pp_table_end_of(client));
    cr_assert_eq(parapet_link_start(client), PARAPET_OK);
    parapet_body body;
    cr_assert_not(parapet_get_unit(client, PARAPET_DRAWN, 0, &body, sizeof body));
    pp_table_run(30);
    cr_assert_eq(pp_table_unit(client, PARAPET_DRAWN, 0).player, before.player);
    parapet_stats stats;
    parapet_map map;
    cr_assert(parapet_get_stats(client, &stats, sizeof stats) && stats.reconnects == 1);
    cr_assert(parapet_get_map(client, &map, sizeof map) && map.edition == 1);
}

Test(play, an_aim_is_drawn_in_the_frame_that_gives_it)
{
    parapet_client *client = pp_table_join(NULL);
    for (int n = 1; n <= 3; n++) {
        const float degrees = 10 * (float)n;
        parapet_aim(client, 0, degrees, -degrees);
        ASSERT_NEAR(pp_table_unit(client, PARAPET_DRAWN, 0).heading, degrees, 0.01);
        ASSERT_NEAR(pp_table_unit(client, PARAPET_DRAWN, 0).pitch, -degrees, 0.01);
    }
}
