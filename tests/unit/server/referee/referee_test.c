#include "server/referee/referee.h"
#include "server/sim/state.h"
#include "tests/scenes/stage.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(referee, .timeout = 30);

static pp_stage *stage;
static pp_spawns spawns;
static pp_referee *referee;
static pp_spawn map_spawns[] = {{0, {.at = {5 * PP_ONE, 5 * PP_ONE}}},
                                {1, {.at = {15 * PP_ONE, 5 * PP_ONE}}},
                                {1, {.at = {55 * PP_ONE, 5 * PP_ONE}}}};

/// Two spawns that face each other, and a laser that kills at once.
static void set_stage(void)
{
    stage = pp_stage_create(60, 10);
    stage->map.spawns = map_spawns;
    stage->map.spawn_count = 2;
    stage->rules.squad_size = 1;
    stage->rules.respawn_us = stage->rules.intermission_us = PP_MICROSECONDS;
    pp_stage_weapon(stage, PP_WEAPON_HITSCAN)->damage = 100;
}

static void open_stage(void)
{
    pp_error error;
    pp_stage_open(stage);
    cr_assert(pp_spawns_build(&spawns, &stage->level, &stage->arena, &error), "%s", error.message);
    referee = pp_referee_create(stage->world, &spawns, &stage->arena);
}

static void strike_stage(void)
{
    pp_stage_destroy(stage);
}

#define REFEREE_TEST(name) Test(referee, name, .init = set_stage, .fini = strike_stage)

static void play(int32_t ticks)
{
    for (; ticks > 0; ticks--) {
        pp_rulings rulings = {stage->rulings, stage->ruling_count,
                              stage->ruling_count + pp_referee_most_rulings(referee)};
        pp_referee_hear(referee,
                        (pp_news){stage->events.items, .event_count = stage->events.count});
        cr_assert(pp_referee_rule(referee, &rulings));
        stage->ruling_count = rulings.count;
        pp_stage_step(stage);
    }
}

static void join(int32_t player, int32_t team)
{
    pp_ruling *ruling = pp_stage_ruling(stage, PP_RULING_JOIN);
    ruling->player = player;
    ruling->team = team;
}

static const pp_body *unit_of(int32_t player, int32_t place)
{
    for (int32_t slot = 0; slot < stage->world->body_extent; slot++) {
        const pp_body *body = &stage->world->bodies[slot];
        if (body->id != PP_NO_BODY && body->player == player && body->squad_place == place)
            return body;
    }
    return NULL;
}

static void shoot(const pp_body *attacker, const pp_body *target)
{
    pp_stage_order(stage, attacker, PP_ORDER_AIM | PP_ORDER_FIRE)->aim =
        pp_angle_of(pp_sub2(pp_plan(target->motion.at), pp_plan(attacker->motion.at)));
}

static void start_duel(int32_t second_team)
{
    open_stage();
    join(0, 0);
    join(1, second_team);
    play(2);
}

static void kill_second_player(void)
{
    shoot(unit_of(0, 0), unit_of(1, 0));
    play(2);
    cr_assert_eq(unit_of(1, 0)->hp, 0);
}

REFEREE_TEST(a_kill_scores_once_and_the_victim_returns_on_time)
{
    start_duel(1);
    kill_second_player();
    play(58);
    cr_assert_eq(unit_of(1, 0)->hp, 0);
    play(1);
    cr_assert_eq(unit_of(1, 0)->hp, 100);
    cr_assert_eq(unit_of(1, 0)->motion.at.x, 15 * PP_ONE);
    cr_assert_eq(stage->world->scores[0], 1);
    cr_assert_eq(stage->world->scores[1], 0);
}

REFEREE_TEST(a_team_kill_scores_nothing)
{
    stage->rules.friendly_fire = true;
    start_duel(0);
    kill_second_player();
    cr_assert_eq(stage->seen[PP_EVENT_SCORE], 0);
}

REFEREE_TEST(the_score_limit_ends_the_round_and_the_next_has_fresh_units_and_props)
{
    pp_prop props[] = {{"ball", {.at = PP_AT(30, 2)}}, {"missing", {.at = PP_AT(30, 7)}}};
    stage->map.props = props;
    stage->map.prop_count = 2;
    pp_stage_unit_type(stage)->name = "ball";
    stage->rules.score_limit = 1;
    start_duel(1);
    cr_assert_eq(stage->seen[PP_EVENT_SPAWN], 3);
    kill_second_player();
    cr_assert(stage->world->round.over);
    cr_assert_eq(stage->world->round.winner, 0);
    play(60);
    cr_assert_eq(stage->world->round.number, 2);
    cr_assert_eq(stage->world->scores[0], 0);
    cr_assert_eq(unit_of(1, 0)->hp, 100);
    cr_assert_eq(unit_of(PP_NONE, PP_NONE)->type, 1);
    cr_assert_eq(stage->seen[PP_EVENT_SPAWN], 6);
}

REFEREE_TEST(equal_scores_at_the_time_limit_are_a_draw)
{
    stage->rules.time_limit_us = PP_MICROSECONDS;
    start_duel(1);
    play(58);
    cr_assert_not(stage->world->round.over);
    play(1);
    cr_assert(stage->world->round.over);
    cr_assert_eq(stage->world->round.winner, PP_NONE);
}

REFEREE_TEST(two_killing_blows_in_one_tick_at_the_limit_are_a_draw)
{
    stage->rules.score_limit = 1;
    start_duel(1);
    shoot(unit_of(1, 0), unit_of(0, 0));
    kill_second_player();
    cr_assert(stage->world->round.over);
    cr_assert_eq(stage->world->round.winner, PP_NONE);
}

REFEREE_TEST(squads_that_share_a_spawn_do_not_overlap)
{
    stage->rules.squad_size = 8;
    open_stage();
    for (int32_t player = 0; player < 4; player++) join(player, 0);
    play(2);
    cr_assert_eq(stage->world->body_extent, 32);
    const pp_body *bodies = stage->world->bodies;
    for (int32_t a = 0; a < 32; a++)
        for (int32_t b = 0; b < a; b++)
            cr_assert_geq(
                pp_length2(pp_sub2(pp_plan(bodies[a].motion.at), pp_plan(bodies[b].motion.at))),
                PP_TILES(0.59));
}

REFEREE_TEST(a_unit_never_returns_beside_an_enemy_when_another_spawn_is_safe)
{
    stage->map.spawn_count = 3;
    open_stage();
    const pp_vec2 enemy = PP_AT(14, 5);
    bool unwatched_picks[3] = {0};
    pp_random random = {pp_test_seed()};
    for (int32_t n = 0; n < 100; n++) {
        const uint64_t roll = pp_random_next(&random);
        cr_assert_eq(pp_spawns_choose(&spawns, 1, &enemy, 1, roll), &map_spawns[2]);
        unwatched_picks[pp_spawns_choose(&spawns, 1, NULL, 0, roll) - map_spawns] = true;
    }
    cr_assert(!unwatched_picks[0] && unwatched_picks[1] && unwatched_picks[2]);
}

REFEREE_TEST(without_spawns_enemies_start_far_apart)
{
    stage->map.spawn_count = 0;
    start_duel(1);
    cr_assert_gt(pp_abs(unit_of(0, 0)->motion.at.x - unit_of(1, 0)->motion.at.x), 15 * PP_ONE);
}

REFEREE_TEST(a_map_with_no_floor_is_refused)
{
    stage->map.spawn_count = 0;
    pp_stage_tiles(stage, (pp_rect){0, 0, 60, 10}, 0)->kind = PP_TILE_BLOCKED;
    pp_stage_open(stage);
    pp_error error;
    cr_assert_not(pp_spawns_build(&spawns, &stage->level, &stage->arena, &error));
    cr_assert_not_null(strstr(error.message, "no floor tile"), "%s", error.message);
}

REFEREE_TEST(units_without_a_player_respawn_and_outlast_the_round)
{
    stage->rules.score_limit = 2;
    open_stage();
    for (int32_t team = 0; team < 2; team++) {
        pp_ruling *spawn = pp_stage_ruling(stage, PP_RULING_SPAWN);
        spawn->team = team;
        spawn->squad_place = 100 + team;
        spawn->at = pp_at_height(PP_AT(20 + team * 3, 5), 0);
    }
    play(1);
    for (int32_t kills = 0; kills < 2; kills++) {
        shoot(unit_of(PP_NONE, 100), unit_of(PP_NONE, 101));
        play(62);
        cr_assert_eq(unit_of(PP_NONE, 101)->motion.at.x, 15 * PP_ONE);
    }
    cr_assert_eq(stage->world->round.number, 2);
    cr_assert_eq(unit_of(PP_NONE, 100)->motion.at.x, 5 * PP_ONE);
}

REFEREE_TEST(a_loaded_world_carries_on_under_a_new_referee)
{
    stage->map.spawn_count = 0;
    start_duel(1);
    shoot(unit_of(0, 0), unit_of(1, 0));
    play(1);
    static uint8_t saved[1 << 16];
    const size_t size = pp_world_save(stage->world, saved, sizeof saved);
    play(100);
    const uint64_t hash = pp_world_hash(stage->world);

    pp_error error;
    open_stage();
    cr_assert(pp_world_load(stage->world, saved, size, &error), "%s", error.message);
    play(100);
    cr_assert_eq(stage->world->scores[0], 1);
    cr_assert_eq(pp_world_hash(stage->world), hash);
}

REFEREE_TEST(a_newcomer_gets_the_team_asked_for_or_else_the_smallest)
{
    stage->rules.teams = 3;
    stage->rules.max_players = 6;
    open_stage();
    const int32_t sizes[] = {2, 1, 0}, level[] = {1, 1, 1};
    cr_assert_eq(pp_referee_pick_team(stage->world, sizes, PP_NONE), 2);
    cr_assert_eq(pp_referee_pick_team(stage->world, sizes, 1), 1);
    cr_assert_eq(pp_referee_pick_team(stage->world, sizes, 0), 2);
    stage->world->scores[0] = stage->world->scores[2] = 5;
    cr_assert_eq(pp_referee_pick_team(stage->world, level, PP_NONE), 1);
}

static const char *result(void)
{
    return pp_published_find(&stage->world->published, "result", PP_NONE);
}

static void open_elimination(int32_t players)
{
    stage->rules.mode = PP_MODE_LAST_TEAM_STANDING;
    open_stage();
    for (int32_t player = 0; player < players; player++) join(player, player % 2);
    play(2);
}

static void slay(int32_t player)
{
    *pp_stage_ruling(stage, PP_RULING_DAMAGE) =
        (pp_ruling){PP_RULING_DAMAGE, unit_of(player, 0)->id, .points = 1000};
}

REFEREE_TEST(the_last_team_standing_wins_and_nobody_returns_before_that)
{
    open_elimination(4);
    slay(1);
    play(3 * stage->rules.tick_rate);
    join(4, 1);
    play(3);
    cr_assert(unit_of(1, 0)->hp == 0 && !unit_of(4, 0) && !stage->world->round.over);
    slay(3);
    play(2);
    cr_assert(stage->world->round.over);
    cr_assert_str_eq(result(), "{\"winner\":0,\"reason\":\"last_team_standing\"}");
    play(stage->rules.tick_rate + 1);
    cr_assert(stage->world->round.number == 2 && !stage->world->round.over && !result());
    for (int32_t player = 0; player < 5; player++) cr_assert_gt(unit_of(player, 0)->hp, 0);
}

REFEREE_TEST(the_last_two_falling_together_is_a_draw)
{
    open_elimination(2);
    slay(0);
    slay(1);
    play(2);
    cr_assert_str_eq(result(), "{\"winner\":null,\"reason\":\"last_team_standing\"}");
}

REFEREE_TEST(a_team_alone_only_warms_up)
{
    open_elimination(1);
    slay(0);
    play(stage->rules.tick_rate + 2);
    cr_assert(unit_of(0, 0)->hp > 0 && !stage->world->round.over);
}

REFEREE_TEST(a_team_that_walks_out_loses)
{
    open_elimination(2);
    pp_stage_ruling(stage, PP_RULING_LEAVE)->player = 0;
    play(2);
    cr_assert(stage->world->round.over && stage->world->round.winner == 1);
}

REFEREE_TEST(at_the_time_limit_the_most_survivors_win)
{
    stage->rules.time_limit_us = PP_MICROSECONDS;
    open_elimination(4);
    slay(2);
    play(stage->rules.tick_rate);
    cr_assert_str_eq(result(), "{\"winner\":1,\"reason\":\"time_limit\"}");
}

typedef struct spawner {
    pp_random random;
    pp_id promised[3];
} spawner;

static bool spawn_and_remove(void *self, pp_docket *docket, pp_error *error)
{
    spawner *official = self;
    for (size_t n = 0; n < PP_COUNT_OF(official->promised); n++) {
        const pp_body *body = &docket->world->bodies[pp_random_between(&official->random, 0, 9)];
        pp_docket_add(docket, (pp_ruling){PP_RULING_REMOVE, .body = body->id}, error);
        official->promised[n] = pp_docket_spawn(docket, (pp_ruling){.team = 1, .aim = (pp_angle)n},
                                                &(pp_place){.at = PP_AT(30, 5)}, error);
    }
    return docket->world->tick % 10 != 9 || pp_docket_end_round(docket, 0, "\"so\"\n", error);
}

REFEREE_TEST(an_official_is_told_the_id_that_its_spawn_will_have)
{
    stage->rules.intermission_us = 0;
    open_stage();
    spawner official = {.random = {pp_test_seed()}};
    pp_referee_appoint(referee, (pp_official){&official, 30, spawn_and_remove, NULL});
    join(0, 0);
    for (int32_t tick = 0; tick < 200; tick++) {
        play(1);
        for (size_t n = 0; n < PP_COUNT_OF(official.promised); n++) {
            const pp_body *body = pp_world_body(stage->world, official.promised[n]);
            cr_assert(body && body->spawn_tick == (uint32_t)tick && body->aim == n);
        }
    }
    cr_assert_eq(stage->world->round.number, 20);
    cr_assert_str_eq(result(), "{\"winner\":0,\"reason\":\"\\\"so\\\"\\u000a\"}");
}

static bool score_for_ever(void *self, pp_docket *docket, pp_error *error)
{
    (void)self;
    while (pp_docket_add(docket, (pp_ruling){PP_RULING_SCORE, .points = 1}, error)) continue;
    return false;
}

REFEREE_TEST(an_official_is_held_to_its_share_of_rulings)
{
    open_stage();
    pp_referee_appoint(referee, (pp_official){.most_rulings = 5, .rule = score_for_ever});
    pp_rulings rulings = {stage->rulings, 0, pp_referee_most_rulings(referee)};
    cr_assert_not(pp_referee_rule(referee, &rulings));
    cr_assert(rulings.count == 5 && pp_referee_fault(referee)->code == PP_OVER_LIMIT);
}
