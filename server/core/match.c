#include "server/core/match.h"

#include "common/base/hash.h"
#include "common/base/roll.h"
#include "server/core/admission.h"
#include "server/core/connection.h"
#include "server/core/event_room.h"
#include "server/core/recording.h"
#include "server/core/scripting.h"
#include "server/core/seat.h"
#include "server/sim/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Most of a match's room is for the worst case, and is never touched.
enum { RESERVED_BYTES = 1 << 20 };

pp_match *pp_match_find(const pp_core *core, const char *name)
{
    pp_match *match;
    LIST_FOREACH(match, &core->matches, in_core)
        if (strcmp(match->name, name) == 0) return match;
    return NULL;
}

/// With the count, so that playing a name once teaches nothing about its next match.
static uint64_t seed_for(pp_core *core, const char *name)
{
    return pp_roll(core->def.seed, PP_ROLL_MATCH_SEED, pp_hash_text(name), core->matches_made++);
}

static bool take_memory(pp_match *match, uint64_t seed)
{
    const pp_game *game = match->game;
    const pp_rules *rules = pp_match_rules(match);
    pp_arena *arena = &match->arena;
    pp_arena_reserve(arena, RESERVED_BYTES);
    const pp_world_def def = {&game->level, seed, game->max_bodies, game->max_shots};
    match->world = pp_world_create(&def, arena);
    if (!match->world) return false;
    if (rules->has_turns) match->trial = pp_trial_create(&def, arena);
    const int32_t places = game->max_players * rules->squad_size;
    match->referee = pp_referee_create(match->world, &game->spawns, arena);
    if (!match->referee || !pp_scripting_start(match)) return false;
    match->rulings.capacity =
        pp_referee_most_rulings(match->referee) + game->max_players +
        PP_MOST_WALLS_TOLD * pp_min(match->world->rules->teams, game->max_players);
    match->rulings.items = PP_ARENA_NEW(arena, pp_ruling, match->rulings.capacity);
    match->orders = PP_ARENA_NEW(
        arena, pp_order, places + (match->script ? pp_script_most_orders(match->world) : 0));
    match->squads = PP_ARENA_NEW(arena, pp_id, places);
    match->seats = PP_ARENA_NEW(arena, pp_seat, game->max_players);
    match->team_sizes = PP_ARENA_NEW(arena, int32_t, rules->teams);
    return !arena->failed;
}

static int64_t next_beat(const pp_match *match)
{
    return match->core->now_us * pp_match_rules(match)->tick_rate / PP_MICROSECONDS + 1;
}

static void schedule(pp_match *match)
{
    pp_core *core = match->core;
    for (int32_t phase = 1; phase < PP_STAGGER; phase++)
        if (core->matches_in_phase[phase] < core->matches_in_phase[match->phase])
            match->phase = phase;
    core->matches_in_phase[match->phase]++;
    match->beat = next_beat(match);
}

int64_t pp_match_due_us(const pp_match *match)
{
    return (match->beat * PP_STAGGER + match->phase) * (PP_MICROSECONDS / PP_STAGGER) /
           pp_match_rules(match)->tick_rate;
}

static void free_match(pp_match *match)
{
    pp_echo_destroy(match->echo);
    pp_script_destroy(match->script);
    pp_arena_free(&match->arena);
    free(match->events.items);
    free(match->mail.items);
    pp_game_give_back(match->core, match->game);
    free(match);
}

void pp_match_await_clients(pp_match *match)
{
    match->awaited_until_us = match->core->now_us + (int64_t)match->core->def.empty_ms * 1000;
}

void pp_match_wake(pp_match *match)
{
    match->dormant = false;
    match->beat = next_beat(match);
    if (match->awaited_until_us > 0) pp_match_await_clients(match);
    for (pp_seat *seat = match->seats; seat < match->seats + match->seat_extent; seat++)
        seat->away_since_us = match->core->now_us;
}

pp_match_summary pp_match_summarize(const pp_match *match)
{
    pp_match_summary out = {.tick = match->world->tick,
                            .tick_rate = pp_match_rules(match)->tick_rate,
                            .players = match->seats_taken,
                            .max_players = match->game->max_players,
                            .spectators = match->spectators};
    memcpy(out.name, match->name, sizeof out.name);
    memcpy(out.map, match->game->map_name, sizeof out.map);
    memcpy(out.rules, match->game->rules_name, sizeof out.rules);
    return out;
}

static void tell_router(const pp_match *match, bool ended)
{
    const pp_router *router = &match->core->def.router;
    const pp_match_summary summary = pp_match_summarize(match);
    if (router->tell) router->tell(router->context, &summary, ended);
}

pp_match *pp_match_create(pp_core *core, const char *name, const pp_game *game)
{
    pp_match *match = malloc(sizeof *match);
    if (!match) {
        pp_game_give_back(core, game);
        return NULL;
    }
    *match = (pp_match){.core = core, .game = game, .events = pp_growing_events()};
    match->first_tick = core->def.first_tick;
    snprintf(match->name, sizeof match->name, "%s", name);
    if (!take_memory(match, seed_for(core, name))) {
        free_match(match);
        return NULL;
    }
    schedule(match);
    LIST_INSERT_HEAD(&core->matches, match, in_core);
    core->match_count++;
    core->census.matches_started++;
    tell_router(match, false);
    pp_log_write(&core->def.log, PP_LOG_INFO, "match_start",
                 PP_LOG_FIELDS(PP_LOG_TEXT("match", name), PP_LOG_TEXT("map", game->map_name),
                               PP_LOG_TEXT("rules", game->rules_name)),
                 "[%s] the match starts", name);
    return match;
}

void pp_match_end(pp_match *match, const char *code, const char *reason)
{
    pp_core *core = match->core;
    while (!LIST_EMPTY(&match->connections))
        pp_connection_dismiss(LIST_FIRST(&match->connections), code, "%s", reason);
    for (pp_seat *seat = match->seats; seat < match->seats + match->seat_extent; seat++)
        if (pp_seat_is_held(seat)) pp_seat_release(match, seat, reason);
    pp_log_write(&core->def.log, PP_LOG_INFO, "match_end",
                 PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name), PP_LOG_TEXT("reason", reason),
                               PP_LOG_NUMBER("ticks", match->world->tick),
                               PP_LOG_NUMBER("dropped_events", match->events.dropped)),
                 "[%s] the match ends: %s", match->name, reason);
    pp_recording_finish(match);
    LIST_REMOVE(match, in_core);
    core->match_count--;
    core->census.matches_ended++;
    tell_router(match, true);
    core->matches_in_phase[match->phase]--;
    free_match(match);
}
