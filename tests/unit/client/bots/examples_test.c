// Each shipped game, played by bots through the core until somebody has won.
#include "common/base/json_scan.h"
#include "server/core/control.h"
#include "tests/replays/takes.h"
#include "tests/unit/client/bots/skirmish.h"

#include <criterion/criterion.h>

static pp_skirmish *game;
static pp_tape tape;

static void clear_up(void)
{
    if (game) pp_skirmish_destroy(game);
    pp_tape_free(&tape);
}

TestSuite(examples, .timeout = 120, .fini = clear_up);

/// The round must end for `reason`, and so not merely by running out of time.
static void play_to_a_result(const char *map, const char *rules, int32_t bots, const char *reason)
{
    game = pp_skirmish_create(map, rules, pp_test_seed());
    game->rig->def.store = (pp_replay_store){pp_take_open, &tape};
    pp_skirmish_add_bots(game, bots, 20);
    cr_assert(pp_skirmish_run_until(game, PP_EVENT_ROUND_END, 1800));
    pp_skirmish_run(game, 1);

    const pp_world *world = pp_rig_world(game->clients[0]);
    const uint32_t ticks = world->tick;
    const char *result =
        pp_published_get(pp_session_published(game->clients[0]->session), "result", 0);
    cr_log_info("%s: %s after %u s, %d to %d; %d hits on props", rules, result,
                ticks / world->rules->tick_rate, world->scores[0], world->scores[1],
                game->prop_hits);
    cr_assert(pp_json_span_is(pp_json_span_member(pp_json_scan(result), "reason"), reason), "%s",
              result);
    cr_assert_eq(pp_json_span_int(pp_json_span_member(pp_json_scan(result), "winner"), PP_NONE),
                 world->round.winner);

    cr_assert(pp_core_end_match(game->rig->core, "default"));
    const pp_verdict verdict = pp_take_verify(pp_buffer_bytes(&tape.bytes));
    cr_assert(verdict.sound, "%s", verdict.error.message);
    cr_assert(verdict.finished && verdict.checked_ticks == ticks);
}

#define EXAMPLE(folder, rules) "examples/" folder "/map.json", "examples/" folder "/" rules

Test(examples, team_deathmatch)
{
    play_to_a_result(EXAMPLE("deathmatch", "rules.json"), 8, "score_limit");
}

Test(examples, last_team_standing)
{
    play_to_a_result(EXAMPLE("deathmatch", "last-team-standing.json"), 6, "last_team_standing");
    cr_assert_geq(game->events[PP_EVENT_DEATH], 3);
}

Test(examples, tactics)
{
    play_to_a_result(EXAMPLE("tactics", "rules.json"), 2, "last_team_standing");
    cr_assert_gt(game->events[PP_EVENT_TURN], 2);
}

Test(examples, flag)
{
    play_to_a_result(EXAMPLE("flag", "rules.json"), 6, "score_limit");
}

Test(examples, tennis)
{
    play_to_a_result(EXAMPLE("tennis", "rules.json"), 2, "score_limit");
    cr_assert_gt(game->prop_hits, 2 * game->events[PP_EVENT_SCORE], "there are no rallies");
}

Test(examples, tennis_doubles)
{
    play_to_a_result(EXAMPLE("tennis", "rules.json"), 4, "score_limit");
}
