#include "tests/unit/client/bots/skirmish.h"

#include <criterion/criterion.h>
#include <stdio.h>

TestSuite(bot_fight, .timeout = 120);

// clang-format off
static const char *const field = PP_FILE_OF(
    "size": [20, 12], "spawns": [{"team": 0, "at": [5.5, 5.5]}, {"team": 1, "at": [14.5, 5.5]}]);

static const char *const tower = PP_FILE_OF(
    "size": [20, 12], "tiles": [{"at": [14, 5], "height": 4}],
    "spawns": [{"team": 0, "at": [5.5, 5.5]}, {"team": 1, "at": [14.5, 5.5]}]);

static const char *const glass_wall = PP_FILE_OF(
    "size": [20, 12], "walls": [{"points": [[10, 0], [10, 12]], "see_through": true, "strength": 5}],
    "spawns": [{"team": 0, "at": [5.5, 5.5]}, {"team": 1, "at": [14.5, 5.5]}]);

static const char *const court = PP_FILE_OF(
    "size": [10, 10], "props": [{"type": "ball", "at": [5, 5]}]);
// clang-format on

typedef struct rules_text {
    char text[1024];
} rules_text;

/// One type, whose weapons are "a" and "b". `b` may be NULL.
static rules_text armed_with(const char *traits, const char *a, const char *b)
{
    rules_text rules;
    snprintf(rules.text, sizeof rules.text,
             "{\"parapet\": 1, \"hearing\": 20, \"hearing_grain\": 1,"
             " \"units\": {\"u\": {%s, \"weapons\": [\"a\"%s]}},"
             " \"weapons\": {\"a\": {\"damage\": 10, %s}, \"b\": {\"damage\": 10, %s}}}",
             traits, b ? ", \"b\"" : "", a, b ? b : a);
    return rules;
}

#define MEMBERS(...) #__VA_ARGS__

// clang-format off
static const char *const plain = MEMBERS("hp": 100);
static const char *const rooted = MEMBERS("hp": 1000000, "speed": 0);
static const char *const gun = MEMBERS("kind": "bullet");

static const char *const odd_weapons[] = {
    MEMBERS("kind": "bullet", "speed": 12, "gravity": 15),
    MEMBERS("kind": "bullet", "muzzle": [0.5, 1.5, 0.2]),
    MEMBERS("kind": "bullet", "count": 2, "fan": 90),
    MEMBERS("kind": "hitscan", "range": 1),
    MEMBERS("kind": "hitscan", "pulses": 4, "duration": 0.4, "cooldown": 1),
    MEMBERS("kind": "slash", "ends": [[0.4, -0.5, 1], [0.4, 0.5, 1]]),
    MEMBERS("kind": "slash", "ends": [[0.3, 0, 1], [2.5, 0, 1]]),
    MEMBERS("kind": "slash", "ends": [[0.3, 0.6, 1], [0.3, 1.6, 1]], "speed": 10),
    MEMBERS("kind": "slash", "ends": [[0, -0.3, 1], [0, -1.5, 1]], "spin": 500),
    MEMBERS("kind": "sector", "inner": 0.1, "reach": 0.8, "angle": 20),
};
// clang-format on

Test(bot_fight, it_kills_with_any_weapon_by_its_figures_alone)
{
    for (size_t n = 0; n < PP_COUNT_OF(odd_weapons); n++) {
        const rules_text rules = armed_with(plain, odd_weapons[n], NULL);
        pp_skirmish *skirmish =
            pp_skirmish_hunt(field, rules.text, pp_test_seed(), PP_EVENT_DEATH, 25);
        cr_expect_eq(skirmish->events[PP_EVENT_DEATH], 1, "%s", odd_weapons[n]);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_fight, it_uses_only_what_reaches)
{
    const rules_text rules = armed_with(rooted, "\"kind\": \"sector\", \"cooldown\": 0.01", gun);
    PP_FOR_SEEDS(4) {
        pp_skirmish *skirmish = pp_skirmish_hunt(field, rules.text, seed, PP_EVENT_HIT, 10);
        cr_assert_eq(skirmish->fired[0], 0, "PP_SEED=%" PRIu64, seed);
        cr_assert_gt(skirmish->hits[1], 0, "PP_SEED=%" PRIu64, seed);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_fight, it_takes_time_to_react_and_misses_some_shots)
{
    const rules_text rules = armed_with(rooted, gun, NULL);
    PP_FOR_SEEDS(8) {
        pp_skirmish *skirmish = pp_skirmish_hunt(field, rules.text, seed, PP_EVENT_DEATH, 40);
        const uint32_t delay = skirmish->first_ticks[PP_EVENT_FIRE] - skirmish->last_spawn_tick;
        const int32_t percent = 100 * skirmish->hits[0] / skirmish->fired[0];
        cr_assert(delay >= 15 && delay <= 60, "%u ticks, PP_SEED=%" PRIu64, delay, seed);
        cr_assert(percent > 25 && percent < 95, "%d%%, PP_SEED=%" PRIu64, percent, seed);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_fight, it_pitches_up_at_a_tower)
{
    const rules_text rules = armed_with(rooted, gun, NULL);
    pp_skirmish *skirmish = pp_skirmish_hunt(tower, rules.text, pp_test_seed(), PP_EVENT_HIT, 10);
    cr_expect_gt(skirmish->unit_hits, 0);
    pp_skirmish_destroy(skirmish);
}

Test(bot_fight, it_shoots_through_glass_that_will_break)
{
    const rules_text rules = armed_with(plain, gun, NULL);
    pp_skirmish *skirmish =
        pp_skirmish_hunt(glass_wall, rules.text, pp_test_seed(), PP_EVENT_DEATH, 20);
    cr_expect_eq(skirmish->events[PP_EVENT_DESTROYED], 1);
    cr_expect_eq(skirmish->events[PP_EVENT_DEATH], 1);
    pp_skirmish_destroy(skirmish);
}

/// The runner crosses several tiles while a bullet flies, and a ditch keeps the bot from it.
Test(bot_fight, it_leads_a_running_target)
{
    // clang-format off
    static const char *const track = PP_FILE_OF(
        "size": [12, 200], "tiles": [{"at": [3, 0], "size": [6, 200], "kind": "void"}],
        "spawns": [{"team": 0, "at": [2.5, 9.5]}, {"team": 1, "at": [9.5, 0.5]}]);
    // clang-format on
    const rules_text rules =
        armed_with("\"hp\": 1000000, \"speed\": 3", "\"kind\": \"bullet\", \"speed\": 15", NULL);
    pp_skirmish *skirmish = pp_skirmish_create(track, rules.text, pp_test_seed());
    pp_skirmish_add_bots(skirmish, 1, 40);
    pp_skirmish_add_dummy(skirmish);
    pp_session_order(skirmish->dummy->session,
                     &(pp_unit_order){.parts = PP_ORDER_MOVE, .move = {0, PP_ONE / 2}});
    pp_skirmish_run(skirmish, 60);
    cr_expect_gt(skirmish->hits[0] * 5, skirmish->fired[0], "%d of %d", skirmish->hits[0],
                 skirmish->fired[0]);
    pp_skirmish_destroy(skirmish);
}

/// It is all but blind, so only a sound can turn it.
Test(bot_fight, it_turns_towards_a_shot_that_it_hears)
{
    const rules_text rules = armed_with("\"speed\": 0, \"sight\": 0.1", gun, NULL);
    pp_skirmish *skirmish = pp_skirmish_create(tower, rules.text, pp_test_seed());
    pp_skirmish_add_bots(skirmish, 1, 0);
    pp_skirmish_add_dummy(skirmish);
    const pp_body *bot = pp_rig_unit(skirmish->clients[0], 0);
    const pp_angle sideways = PP_QUARTER_TURN;
    pp_session_order(skirmish->clients[0]->session,
                     &(pp_unit_order){.parts = PP_ORDER_AIM, .aim = sideways});
    pp_skirmish_run(skirmish, 1);
    cr_assert_eq(bot->aim, sideways);
    pp_session_order(skirmish->dummy->session,
                     &(pp_unit_order){.parts = PP_ORDER_AIM | PP_ORDER_FIRE, .aim = sideways});
    pp_skirmish_run(skirmish, 1);
    cr_expect_lt(pp_abs64(pp_angle_signed(bot->aim)), PP_QUARTER_TURN / 6);
    pp_skirmish_destroy(skirmish);
}

Test(bot_fight, it_looks_behind_it_when_hit_from_nowhere)
{
    // clang-format off
    static const char *const deaf_and_blind = PP_FILE_OF(
        "units": {"u": {"speed": 0, "sight": 0.1, "weapons": ["gun"]}},
        "weapons": {"gun": {"kind": "hitscan", "damage": 1}});
    // clang-format on
    pp_skirmish *skirmish =
        pp_skirmish_hunt(field, deaf_and_blind, pp_test_seed(), PP_EVENT_HIT, 1);
    const pp_body *bot = pp_rig_unit(skirmish->clients[0], 0);
    const pp_angle before = bot->aim;
    pp_session_order(skirmish->dummy->session,
                     &(pp_unit_order){.parts = PP_ORDER_AIM | PP_ORDER_FIRE, .aim = PP_HALF_TURN});
    pp_skirmish_run(skirmish, 1);
    cr_assert_eq(skirmish->unit_hits, 1);
    cr_expect_gt(pp_abs64(pp_angle_signed(bot->aim - before)), PP_QUARTER_TURN);
    pp_skirmish_destroy(skirmish);
}

Test(bot_fight, it_swats_a_ball_now_and_then)
{
    PP_FOR_SEEDS(3) {
        pp_skirmish *skirmish = pp_skirmish_create(court, NULL, seed);
        pp_skirmish_add_bots(skirmish, 1, 0);
        pp_skirmish_run(skirmish, 60);
        cr_assert(skirmish->prop_hits >= 1 && skirmish->prop_hits <= 8, "%d, PP_SEED=%" PRIu64,
                  skirmish->prop_hits, seed);
        cr_assert_eq(pp_skirmish_tally(skirmish).swats, skirmish->prop_hits);
        pp_skirmish_destroy(skirmish);
    }
}
