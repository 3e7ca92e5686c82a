// The core's life, and when each of its matches ticks.
#include "server/core/connection.h"
#include "server/core/load.h"
#include "server/core/match.h"
#include "server/core/questions.h"
#include "server/core/scripting.h"

#include <stdlib.h>

enum {
    /// A match that is further behind gives the time up, and so runs slow instead of in a rush.
    MAX_CATCH_UP_US = 250000,
    WARNING_INTERVAL_US = 10 * PP_MICROSECONDS,
};

pp_core_def pp_default_core_def(void)
{
    return (pp_core_def){
        .max_matches = 1024,
        .max_players = 4096,
        .max_spectators = 256,
        .max_message_bytes = PP_MAX_MESSAGE,
        .window_bytes = 96 * 1024,
        .empty_ms = 60000,
        .hello_ms = 10000,
        .silence_ms = 30000,
        .grace_ms = 30000,
        .spectator_delay_ms = 30000,
    };
}

pp_core *pp_core_create(const pp_core_def *def)
{
    pp_core *core = malloc(sizeof *core);
    if (!core) return NULL;
    *core = (pp_core){.def = *def};
    TAILQ_INIT(&core->enquiries);
    return core;
}

void pp_core_destroy(pp_core *core)
{
    if (!core) return;
    const char *const reason = "the server is shutting down";
    while (!LIST_EMPTY(&core->strangers))
        pp_connection_dismiss(LIST_FIRST(&core->strangers), "shutdown", "%s", reason);
    while (!LIST_EMPTY(&core->matches))
        pp_match_end(LIST_FIRST(&core->matches), "shutdown", reason);
    free(core);
}

static void dismiss_mute_strangers(pp_core *core)
{
    for (pp_connection *stranger = LIST_FIRST(&core->strangers), *next; stranger; stranger = next) {
        next = LIST_NEXT(stranger, in_list);
        if (pp_core_has_waited(core, stranger->heard_us, core->def.hello_ms))
            pp_connection_refuse(stranger, PP_REBUFF_JOIN_SECONDS,
                                 "no hello came within %g s of connecting",
                                 core->def.hello_ms / 1000.0);
    }
}

static void give_up_lost_time(pp_match *match)
{
    pp_core *core = match->core;
    const int64_t late_us = core->now_us - pp_match_due_us(match);
    if (late_us <= MAX_CATCH_UP_US) return;
    const int64_t skipped = late_us * pp_match_rules(match)->tick_rate / PP_MICROSECONDS;
    match->beat += skipped;
    core->census.skipped_ticks += skipped;
    if (core->now_us < core->next_warning_us) return;
    core->next_warning_us = core->now_us + WARNING_INTERVAL_US;
    pp_log_write(
        &core->def.log, PP_LOG_WARNING, "match_pause",
        PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name), PP_LOG_NUMBER("late_ms", late_us / 1000)),
        "[%s] the server fell %d ms behind, and the match paused for that long", match->name,
        (int)(late_us / 1000));
}

static bool run_tick(pp_match *match)
{
    pp_core *core = match->core;
    const int64_t start_us = pp_core_read_clock(core);
    match->late_us = start_us - pp_match_due_us(match);
    pp_load_add(core, match->late_us);
    give_up_lost_time(match);
    match->beat++;
    const bool ran = pp_match_tick(match);
    core->census.ticks++;
    pp_histogram_add(&core->census.tick_time, pp_core_read_clock(core) - start_us);
    return ran;
}

/// Players have up to a second to learn how the round ended.
static bool has_played_last_round(pp_match *match)
{
    const pp_round *round = &match->world->round;
    match->last_round_over |= round->over;
    return match->last_round_over &&
           (!round->over ||
            match->world->tick - round->since_tick >= (uint32_t)pp_match_rules(match)->tick_rate);
}

/// Players have the intermission, and at least a second, to see the result.
static bool has_played_its_rounds(const pp_match *match)
{
    const pp_world *world = match->world;
    return !match->core->def.projector.show && pp_referee_has_finished(world) &&
           world->tick - world->round.since_tick >=
               pp_ticks_of(pp_max64(world->rules->intermission_us, PP_MICROSECONDS),
                           world->rules->tick_rate);
}

/// NULL while it goes on.
static const char *reason_to_end(pp_match *match)
{
    const pp_core *core = match->core;
    if (core->draining && has_played_last_round(match))
        return "the server is draining, and the round is over";
    if (core->now_us < match->awaited_until_us) return NULL;
    if (match->seats_taken == 0 && match->spectators == 0)
        return match->awaited_until_us > 0 ? "nobody came" : "everyone has left";
    return core->draining && match->outsiders == 0 ? "the server is draining, and no player is left"
                                                   : NULL;
}

/// Returns when it is next due, or INT64_MAX if it has ended.
static int64_t advance_match(pp_match *match)
{
    if (match->dormant) pp_match_wake(match);
    if (pp_match_due_us(match) > match->core->now_us) return pp_match_due_us(match);
    const bool ran = run_tick(match);
    if (pp_referee_fault(match->referee)->code != PP_OK) {
        pp_scripting_end_match(match);
        return INT64_MAX;
    }
    if (has_played_its_rounds(match)) {
        pp_match_end(match, "ended", "the last round is over");
        return INT64_MAX;
    }
    const char *reason = ran ? reason_to_end(match) : "the server is out of memory";
    if (!reason) return pp_match_due_us(match);
    pp_match_end(match, ran ? "shutdown" : "full", reason);
    return INT64_MAX;
}

int64_t pp_core_advance(pp_core *core, int64_t now_us)
{
    core->now_us = now_us;
    dismiss_mute_strangers(core);
    pp_load_judge(core);
    int64_t due_us = INT64_MAX;
    for (pp_match *match = LIST_FIRST(&core->matches), *next; match; match = next) {
        next = LIST_NEXT(match, in_core);
        due_us = pp_min64(due_us, advance_match(match));
    }
    return pp_min64(due_us, pp_questions_answer(core));
}

int32_t pp_core_match_count(const pp_core *core)
{
    return core->match_count;
}

const pp_world *pp_core_world(const pp_core *core, const char *name)
{
    const pp_match *match = pp_match_find(core, name);
    return match ? match->world : NULL;
}
