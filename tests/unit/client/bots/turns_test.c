#include "client/advice.h"
#include "tests/support/random.h"
#include "tests/unit/client/bots/skirmish.h"

#include <criterion/criterion.h>
#include <inttypes.h>

TestSuite(turn_bots, .timeout = 200);

Test(turn_bots, tactics_is_played_to_a_result_whatever_the_lag_and_the_order)
{
    int32_t reactions = 0, doors = 0;
    PP_FOR_SEEDS(4) {
        pp_skirmish *skirmish =
            pp_skirmish_create("examples/tactics/map.json", "examples/tactics/rules.json", seed);
        skirmish->rig->rules.turns.order = (pp_turn_order)(seed % 2);
        pp_skirmish_add_bots(skirmish, seed % 4 < 2 ? 2 : 4, seed % 3 == 0 ? 150 : 0);
        cr_assert(pp_skirmish_run_until(skirmish, PP_EVENT_ROUND_END, 600), "PP_SEED=%" PRIu64,
                  seed);
        cr_log_info("%u s, %d turns, %d fired, %d hits, %d reactions, %d refusals",
                    skirmish->first_ticks[PP_EVENT_ROUND_END] / 30, skirmish->events[PP_EVENT_TURN],
                    skirmish->events[PP_EVENT_FIRE], skirmish->unit_hits,
                    skirmish->events[PP_EVENT_REACTION], skirmish->events[PP_EVENT_REFUSED]);
        cr_assert_geq(skirmish->events[PP_EVENT_DEATH], 3);
        cr_assert_eq(skirmish->refusals[PP_REFUSED_NO_ACTION_POINTS], 0, "PP_SEED=%" PRIu64, seed);
        cr_assert_lt(4 * skirmish->events[PP_EVENT_REFUSED], skirmish->events[PP_EVENT_ARRIVE]);
        reactions += skirmish->events[PP_EVENT_REACTION];
        doors += skirmish->events[PP_EVENT_DOOR];
        pp_skirmish_destroy(skirmish);
    }
    cr_assert(reactions > 0 && doors > 0);
}

#define FIELD(walls) \
    "{\"parapet\": 1, \"size\": [24, 12], \"walls\": [" walls "], \"spawns\": [" \
    "{\"team\": 0, \"at\": [2.5, 5.5]}, {\"team\": 1, \"at\": [16.5, 5.5]}]}"

#define RULES(spread) \
    "{\"parapet\": 1, \"turns\": {\"time\": 8}, \"tick_rate\": 20," \
    "\"units\": {\"s\": {\"hp\": 1000, \"weapons\": [\"gun\"]}}," \
    "\"weapons\": {\"gun\": {\"kind\": \"bullet\", \"damage\": 20, \"spread\": " #spread "}}}"

/// Until the bot's first turn is over.
static pp_skirmish *open_against_a_dummy(const char *map, const char *rules, uint64_t seed)
{
    pp_skirmish *skirmish = pp_skirmish_create(map, rules, seed);
    pp_skirmish_add_bots(skirmish, 1, 0);
    pp_skirmish_add_dummy(skirmish);
    pp_session_set_ready(skirmish->dummy->session, true);
    while (skirmish->events[PP_EVENT_TURN] < 2) pp_skirmish_run(skirmish, 1);
    return skirmish;
}

Test(turn_bots, it_fires_from_behind_cover)
{
    pp_skirmish *skirmish = open_against_a_dummy(
        FIELD("{\"points\": [[5, 7], [5, 8]], \"cover\": 70, \"see_through\": true}"), RULES(0), 1);
    const pp_vec3 at = pp_rig_unit(skirmish->clients[0], 0)->motion.at;
    cr_assert(pp_floor(at.x) == 4 && pp_floor(at.y) == 7);
    cr_assert_eq(skirmish->unit_hits, 2);
    pp_skirmish_destroy(skirmish);
}

Test(turn_bots, it_keeps_watch_when_the_chance_is_poor)
{
    pp_skirmish *skirmish = open_against_a_dummy(FIELD(""), RULES(30), 1);
    cr_assert(skirmish->events[PP_EVENT_FIRE] == 0 && skirmish->events[PP_EVENT_OVERWATCH] == 1);
    cr_assert(pp_skirmish_run_until(skirmish, PP_EVENT_HIT, 120), "but not for ever");
    pp_skirmish_destroy(skirmish);
}

Test(turn_bots, it_opens_a_door_to_find_an_enemy)
{
    PP_FOR_SEEDS(3) {
        pp_skirmish *skirmish = open_against_a_dummy(
            FIELD("{\"points\": [[9, 0], [9, 9]]}, {\"points\": [[9, 10], [9, 12]]},"
                  "{\"points\": [[9, 9], [9, 10]], \"door\": true}"),
            RULES(0), seed);
        cr_assert(pp_skirmish_run_until(skirmish, PP_EVENT_HIT, 300), "PP_SEED=%" PRIu64, seed);
        cr_assert(skirmish->events[PP_EVENT_DOOR] == 1 && skirmish->doors_shut == 0);
        pp_skirmish_destroy(skirmish);
    }
}
