#include "server/sim/state.h"
#include "tests/unit/client/bots/skirmish.h"

#include <criterion/criterion.h>
#include <stdio.h>

TestSuite(bot_match, .timeout = 120);

static pp_skirmish *play(const char *map, const char *rules, uint64_t seed, int32_t bots,
                         int32_t seconds)
{
    pp_skirmish *skirmish = pp_skirmish_create(map, rules, seed);
    pp_skirmish_add_bots(skirmish, bots, 0);
    pp_skirmish_run(skirmish, seconds);
    return skirmish;
}

Test(bot_match, ten_bots_on_the_arena_soon_land_many_hits)
{
    PP_FOR_SEEDS(3) {
        pp_skirmish *skirmish = play(NULL, NULL, seed, 10, 20);
        cr_assert_geq(skirmish->unit_hits, 50, "PP_SEED=%" PRIu64, seed);
        cr_assert_geq(skirmish->events[PP_EVENT_DEATH], 5, "PP_SEED=%" PRIu64, seed);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_match, they_use_paths_doors_jumps_and_every_kind_of_weapon_and_count_truly)
{
    pp_skirmish *skirmish = play(NULL, NULL, pp_test_seed(), 10, 90);
    // A last event may be on its way to the bots.
    const pp_skirmish truth = *skirmish;
    const pp_bot_tally before = pp_skirmish_tally(skirmish);
    pp_rig_run(skirmish->rig, 6);
    const pp_bot_tally after = pp_skirmish_tally(skirmish);

    int64_t hits[PP_WEAPON_KIND_COUNT] = {0};
    for (int32_t n = 0; n < truth.rig->rules.weapon_count; n++)
        hits[truth.rig->rules.weapons[n].kind] += truth.hits[n];
    // The built-in game takes no later kind, which released clients could not join.
    for (int kind = 0; kind <= PP_WEAPON_SECTOR; kind++) {
        cr_expect_gt(hits[kind], 0, "kind %d", kind);
        // Fog hides some hits from those who dealt them.
        cr_expect(before.hits[kind] <= hits[kind] && hits[kind] * 2 / 3 <= after.hits[kind],
                  "kind %d", kind);
    }
    const int32_t deaths = truth.events[PP_EVENT_DEATH], jumps = truth.events[PP_EVENT_JUMP];
    cr_expect(before.kills <= deaths && deaths * 9 / 10 <= after.kills);
    cr_expect(before.deaths <= deaths && deaths <= after.deaths);
    cr_expect(jumps > 0 && before.jumps <= jumps && jumps <= after.jumps);
    cr_expect_gt(after.arrivals, 0);
    cr_expect_gt(after.doors_opened, 0);
    cr_expect_eq(truth.refusals[PP_REFUSED_COOLDOWN] + truth.refusals[PP_REFUSED_NO_WEAPON], 0);
    pp_skirmish_destroy(skirmish);
}

static uint64_t fingerprint(uint64_t seed)
{
    pp_skirmish *skirmish = play(NULL, NULL, seed, 4, 8);
    const uint64_t hash = pp_world_hash(pp_rig_world(skirmish->clients[0]));
    pp_skirmish_destroy(skirmish);
    return hash;
}

Test(bot_match, a_seed_decides_the_whole_match)
{
    cr_expect_eq(fingerprint(7), fingerprint(7));
    cr_expect_neq(fingerprint(7), fingerprint(8));
}

// clang-format off
static const char *const squad_rules = PP_FILE_OF(
    "squad": ["scout", "brute", "scout", "scout"],
    "units": {"scout": {"weapons": ["gun"]}, "brute": {"speed": 6, "hp": 300, "weapons": ["club"]}},
    "weapons": {"gun": {"kind": "bullet", "damage": 10}, "club": {"kind": "sector", "damage": 30}});

static const char *const grid_rules = PP_FILE_OF(
    "movement": "grid", "squad": ["archer", "knight"],
    "units": {"archer": {"weapons": ["bow"]}, "knight": {"hp": 400, "weapons": ["lance"]}},
    "weapons": {"bow": {"kind": "bullet", "damage": 10, "range": 6},
                "lance": {"kind": "sector", "damage": 30, "reach": 1.2}});

static const char *const extreme_rules = PP_FILE_OF(
    "squad": ["comet", "snail", "turret", "pacifist", "giant"], "gravity": 10000,
    "friendly_fire": true, "hearing": 10000,
    "units": {"comet": {"speed": 10000, "jump": 10000, "sight": 10000, "weapons": ["far", "axe"]},
              "snail": {"speed": 0.0001, "radius": 0.01, "height": 0.01, "fov": 0, "weapons": ["lob"]},
              "turret": {"speed": 0, "jump": 0, "fov": 30, "weapons": ["ray"]}, "pacifist": {},
              "giant": {"radius": 1.2, "height": 10000, "weapons": ["gale"]}},
    "weapons": {"far": {"kind": "bullet", "damage": 1000000, "speed": 10000, "range": 10000,
                        "gravity": 0.0001, "muzzle": [10000, -10000, 10000], "cooldown": 0},
                "lob": {"kind": "bullet", "damage": 1, "speed": 0.01, "gravity": 10000},
                "ray": {"kind": "hitscan", "damage": 1000000, "count": 4, "pulses": 4, "fan": 360},
                "axe": {"kind": "slash", "damage": 5, "speed": 10000, "drag": 10000, "spin": -10000,
                        "ends": [[-10000, 10000, -10000], [10000, 10000, -10000]], "lifetime": 0.05},
                "gale": {"kind": "sector", "reach": 10000, "impulse": -10000}});
// clang-format on

static void expect_every_place_to_fight(const char *rules)
{
    pp_skirmish *skirmish = play(NULL, rules, pp_test_seed(), 4, 40);
    for (int32_t place = 0; place < skirmish->rig->rules.squad_size; place++)
        cr_expect_gt(skirmish->hits_by_place[place], 0, "place %d", place);
    cr_expect_gt(pp_skirmish_tally(skirmish).doors_opened + skirmish->events[PP_EVENT_ARRIVE], 0);
    pp_skirmish_destroy(skirmish);
}

Test(bot_match, every_unit_of_a_squad_fights)
{
    expect_every_place_to_fight(squad_rules);
}

Test(bot_match, they_fight_under_grid_movement)
{
    expect_every_place_to_fight(grid_rules);
}

Test(bot_match, they_fight_at_any_tick_rate_and_at_300_ms)
{
    static const char *const rates[] = {"10", "240"};
    for (size_t n = 0; n < PP_COUNT_OF(rates); n++) {
        char rules[1024];
        snprintf(rules, sizeof rules, "{\"tick_rate\": %s, %s", rates[n], squad_rules + 1);
        pp_skirmish *skirmish = pp_skirmish_create(NULL, rules, pp_test_seed());
        pp_skirmish_add_bots(skirmish, 2, 150);
        cr_expect(pp_skirmish_run_until(skirmish, PP_EVENT_DEATH, 60), "%s Hz", rates[n]);
        pp_skirmish_destroy(skirmish);
    }
}

Test(bot_match, rules_at_the_limits_overflow_nothing)
{
    pp_skirmish *skirmish = play(PP_FILE_OF("size"
                                            : [ 24, 24 ]),
                                 extreme_rules, pp_test_seed(), 2, 8);
    cr_expect_gt(skirmish->events[PP_EVENT_FIRE], 0);
    for (int32_t n = 0; n < skirmish->count; n++)
        cr_expect_eq(pp_session_state_of(skirmish->clients[n]->session), PP_SESSION_PLAYING);
    pp_skirmish_destroy(skirmish);
}

Test(bot_match, a_bot_goes_on_after_a_reconnection)
{
    pp_skirmish *skirmish = play(NULL, NULL, pp_test_seed(), 1, 2);
    pp_rig_cut(skirmish->clients[0]);
    pp_skirmish_run(skirmish, 1);
    pp_rig_reconnect(skirmish->clients[0]);
    pp_skirmish_add_dummy(skirmish);
    cr_expect(pp_skirmish_run_until(skirmish, PP_EVENT_DEATH, 300));
    pp_skirmish_destroy(skirmish);
}
