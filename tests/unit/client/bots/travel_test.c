#include "tests/unit/client/bots/skirmish.h"

#include <criterion/criterion.h>

TestSuite(bot_travel, .timeout = 120);

// clang-format off
/// Whatever it hits, it has had to walk up to.
static const char *const brawlers = PP_FILE_OF(
    "units": {"brawler": {"weapons": ["fist"]}},
    "weapons": {"fist": {"kind": "sector", "damage": 20, "reach": 1}});

static const char *const grid_brawlers = PP_FILE_OF(
    "movement": "grid", "units": {"brawler": {"fov": 90, "weapons": ["fist"]}},
    "weapons": {"fist": {"kind": "sector", "damage": 20, "reach": 1}});

static const char *const three_rooms = PP_FILE_OF(
    "size": [18, 8],
    "walls": [{"points": [[6, 0], [6, 6]]}, {"points": [[6, 6], [6, 7]], "door": true},
              {"points": [[6, 7], [6, 8]]}, {"points": [[12, 0], [12, 1]]},
              {"points": [[12, 1], [12, 2]], "door": true}, {"points": [[12, 2], [12, 8]]}],
    "spawns": [{"team": 0, "at": [1.5, 1.5]}, {"team": 1, "at": [16.5, 6.5]}]);

/// Its doors straddle two tiles, so that no path leads through them.
static const char *const crooked_rooms = PP_FILE_OF(
    "size": [18, 8],
    "walls": [{"points": [[6, 0], [6, 5.5]]}, {"points": [[6, 5.5], [6, 6.5]], "door": true},
              {"points": [[6, 6.5], [6, 8]]}, {"points": [[12, 0], [12, 1.5]]},
              {"points": [[12, 1.5], [12.4, 2.5]], "door": true}, {"points": [[12.4, 2.5], [12, 8]]}],
    "spawns": [{"team": 0, "at": [1.5, 1.5]}, {"team": 1, "at": [16.5, 6.5]}]);

static const char *const one_door = PP_FILE_OF(
    "size": [8, 3],
    "walls": [{"points": [[4, 0], [4, 1]]}, {"points": [[4, 1], [4, 2]], "door": true},
              {"points": [[4, 2], [4, 3]]}],
    "spawns": [{"team": 0, "at": [1.5, 0.5]}, {"team": 0, "at": [1.5, 1.5]},
               {"team": 0, "at": [1.5, 2.5]}, {"team": 1, "at": [6.5, 0.5]},
               {"team": 1, "at": [6.5, 1.5]}, {"team": 1, "at": [6.5, 2.5]}]);

/// Two jumps lead up to a deck, and the dummy stands on it above open floor.
static const char *const deck = PP_FILE_OF(
    "size": [16, 8],
    "tiles": [{"at": [6, 7], "height": 0.9}, {"at": [7, 7], "height": 1.8}],
    "platforms": [{"at": [8, 0], "size": [8, 8], "bottom": 1.9, "top": 2}],
    "spawns": [{"team": 0, "at": [1.5, 1.5]}, {"team": 1, "at": [12.5, 1.5], "z": 2}]);

static const char *const window = PP_FILE_OF(
    "size": [12, 20], "walls": [{"points": [[6, 0], [6, 18]], "see_through": true}],
    "spawns": [{"team": 0, "at": [4.5, 1.5]}, {"team": 1, "at": [7.5, 1.5]}]);

static const char *const perilous = PP_FILE_OF(
    "size": [16, 12], "modifiers": {"lava": {"damage_per_second": 1000}},
    "tiles": [{"at": [0, 0], "size": [16, 12], "kind": "void"}, {"at": [1, 1], "size": [14, 10]},
              {"at": [6, 3], "size": [4, 2], "kind": "void"},
              {"at": [6, 7], "size": [4, 2], "modifier": "lava", "cost": 100}],
    "spawns": [{"team": 0, "at": [2.5, 5.5]}, {"team": 1, "at": [13.5, 5.5]}]);

static const char *const gunners = PP_FILE_OF(
    "units": {"gunner": {"weapons": ["gun"]}}, "weapons": {"gun": {"kind": "bullet", "damage": 10}});

/// The wall is longer than one search can see round.
static const char *const vast = PP_FILE_OF(
    "size": [1024, 1024], "walls": [{"points": [[520, 470], [520, 550]]}],
    "spawns": [{"team": 0, "at": [400.5, 512.5]}, {"team": 1, "at": [600.5, 512.5]}]);
// clang-format on

static void expect_doors_to_be_opened(const char *map, const char *rules)
{
    PP_FOR_SEEDS(4) {
        pp_skirmish *skirmish = pp_skirmish_hunt(map, rules, seed, PP_EVENT_HIT, 120);
        cr_assert_gt(skirmish->unit_hits, 0, "PP_SEED=%" PRIu64, seed);
        cr_assert_eq(skirmish->events[PP_EVENT_DOOR], 2, "PP_SEED=%" PRIu64, seed);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_travel, it_opens_the_doors_between_it_and_an_enemy)
{
    expect_doors_to_be_opened(three_rooms, brawlers);
}

Test(bot_travel, it_opens_doors_under_grid_movement_with_a_narrow_view)
{
    expect_doors_to_be_opened(three_rooms, grid_brawlers);
}

Test(bot_travel, it_gets_through_doors_that_no_path_does)
{
    expect_doors_to_be_opened(crooked_rooms, brawlers);
}

Test(bot_travel, a_crowd_on_both_sides_does_not_shut_a_door_on_itself)
{
    PP_FOR_SEEDS(20) {
        pp_skirmish *skirmish = pp_skirmish_create(one_door, brawlers, seed);
        pp_skirmish_add_bots(skirmish, 6, (int32_t)(seed % 4) * 30);
        cr_assert(pp_skirmish_run_until(skirmish, PP_EVENT_HIT, 30), "PP_SEED=%" PRIu64, seed);
        cr_assert_eq(skirmish->doors_shut, 0, "PP_SEED=%" PRIu64, seed);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_travel, it_jumps_up_to_another_storey)
{
    PP_FOR_SEEDS(4) {
        pp_skirmish *skirmish = pp_skirmish_hunt(deck, brawlers, seed, PP_EVENT_HIT, 120);
        cr_assert_gt(skirmish->unit_hits, 0, "PP_SEED=%" PRIu64, seed);
        cr_assert_geq(skirmish->events[PP_EVENT_JUMP], 2, "PP_SEED=%" PRIu64, seed);
        cr_assert_geq(pp_rig_unit(skirmish->clients[0], 0)->motion.at.z, 2 * PP_ONE);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_travel, it_walks_round_a_window_and_does_not_shoot_at_it)
{
    PP_FOR_SEEDS(4) {
        pp_skirmish *skirmish = pp_skirmish_create(window, gunners, seed);
        pp_skirmish_add_bots(skirmish, 1, 0);
        pp_skirmish_add_dummy(skirmish);
        pp_skirmish_run(skirmish, 3);
        cr_assert_eq(skirmish->events[PP_EVENT_FIRE], 0, "PP_SEED=%" PRIu64, seed);
        cr_assert(pp_skirmish_run_until(skirmish, PP_EVENT_HIT, 12), "PP_SEED=%" PRIu64, seed);
        pp_skirmish_destroy(skirmish);
    }
}

/// The dummy steps into smoke long before the bot comes near.
Test(bot_travel, it_goes_to_where_it_last_saw_an_enemy)
{
    // clang-format off
    static const char *const heath = PP_FILE_OF(
        "size": [300, 300],
        "walls": [{"circle": [43, 20.5, 2], "filled": true, "walk_through": true, "shoot_through": true}],
        "spawns": [{"team": 0, "at": [15.5, 20.5]}, {"team": 1, "at": [40.5, 20.5]}]);
    // clang-format on
    PP_FOR_SEEDS(6) {
        pp_skirmish *skirmish = pp_skirmish_hunt(heath, brawlers, seed, PP_EVENT_HIT, 0);
        pp_session_order(skirmish->dummy->session,
                         &(pp_unit_order){.parts = PP_ORDER_GOTO, .goal_i = 43, .goal_j = 20});
        pp_skirmish_run(skirmish, 2);
        cr_assert_eq(pp_session_view(skirmish->clients[0]->session)->bodies.count, 1);
        pp_skirmish_run(skirmish, 4);
        const pp_vec3 at = pp_rig_unit(skirmish->clients[0], 0)->motion.at;
        cr_assert_lt(pp_length2(pp_sub2(pp_plan(at), (pp_vec2){41 * PP_ONE, 20 * PP_ONE})),
                     7 * PP_ONE, "PP_SEED=%" PRIu64, seed);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_travel, in_a_fight_it_keeps_out_of_pits_and_lava)
{
    PP_FOR_SEEDS(2) {
        pp_skirmish *skirmish = pp_skirmish_create(perilous, gunners, seed);
        pp_skirmish_add_bots(skirmish, 2, 25);
        pp_skirmish_run(skirmish, 60);
        cr_assert_gt(skirmish->events[PP_EVENT_DEATH], 2, "PP_SEED=%" PRIu64, seed);
        cr_assert_leq(skirmish->accidents, 1, "PP_SEED=%" PRIu64, seed);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_travel, it_finds_an_enemy_on_the_largest_map)
{
    pp_skirmish *skirmish = pp_skirmish_hunt(vast, gunners, pp_test_seed(), PP_EVENT_HIT, 280);
    cr_expect_gt(skirmish->unit_hits, 0);
    pp_skirmish_destroy(skirmish);
}
