#include "server/core/control.h"

#include "server/core/admission.h"
#include "server/core/connection.h"
#include "server/core/match.h"
#include "server/core/recording.h"
#include "server/core/seat.h"

#include <string.h>

pp_census pp_core_census(const pp_core *core)
{
    pp_census census = core->census;
    census.matches = core->match_count;
    const pp_match *match;
    LIST_FOREACH(match, &core->matches, in_core) {
        census.players += match->seats_taken;
        census.spectators += match->spectators;
    }
    const pp_connection *stranger;
    LIST_FOREACH(stranger, &core->strangers, in_list) census.strangers++;
    return census;
}

bool pp_core_hosts(const pp_core *core, const char *name)
{
    const pp_router *router = &core->def.router;
    pp_redirect ignored;
    return !router->sends_away || !router->sends_away(router->context, name, &ignored);
}

void pp_core_list(const pp_core *core, pp_match_summary *summaries)
{
    const pp_match *match;
    LIST_FOREACH(match, &core->matches, in_core) *summaries++ = pp_match_summarize(match);
}

bool pp_core_describe(const pp_core *core, const char *name, pp_match_summary *summary)
{
    const pp_match *match = pp_match_find(core, name);
    if (match) *summary = pp_match_summarize(match);
    return match != NULL;
}

static pp_player_summary summarize_seat(const pp_match *match, const pp_seat *seat)
{
    pp_player_summary out = {.player = pp_seat_player(match, seat),
                             .team = seat->team,
                             .bot = seat->bot,
                             .connected = seat->connection != NULL};
    memcpy(out.name, seat->name, sizeof out.name);
    if (seat->stage == PP_SEAT_PLAYING) {
        out.kills = match->world->players[out.player].kills;
        out.deaths = match->world->players[out.player].deaths;
    }
    if (seat->connection) {
        memcpy(out.address, seat->connection->address, sizeof out.address);
        out.round_trip_ms = seat->connection->round_trip_ms;
    }
    return out;
}

void pp_core_list_players(const pp_core *core, const char *name, pp_player_summary *players)
{
    const pp_match *match = pp_match_find(core, name);
    for (const pp_seat *seat = match->seats; seat < match->seats + match->seat_extent; seat++)
        if (pp_seat_is_held(seat)) *players++ = summarize_seat(match, seat);
}

bool pp_core_start_match(pp_core *core, int64_t now_us, const char *name, const char *map,
                         const char *rules, pp_denial *denial)
{
    core->now_us = now_us;
    const pp_game *game = pp_game_for_new_match(core, map, rules, denial);
    pp_match *match = game ? pp_match_start(core, name, game, denial) : NULL;
    if (match)
        pp_match_await_clients(match);
    else
        core->census.refusals[denial->rebuff]++;
    return match != NULL;
}

bool pp_core_end_match(pp_core *core, const char *name)
{
    pp_match *match = pp_match_find(core, name);
    if (!match) return false;
    pp_match_end(match, "ended", "the operator ended the match");
    return true;
}

bool pp_core_kick(pp_core *core, const char *name, int32_t player)
{
    pp_match *match = pp_match_find(core, name);
    if (!match || player < 0 || player >= match->game->max_players) return false;
    pp_seat *seat = &match->seats[player];
    if (!pp_seat_is_held(seat)) return false;
    const char *const reason = "the operator removed the player";
    if (seat->connection)
        pp_connection_refuse(seat->connection, PP_REBUFF_KICKED, "%s", reason);
    else
        pp_seat_release(match, seat, reason);
    return true;
}

void pp_core_drain(pp_core *core)
{
    if (core->draining) return;
    core->draining = true;
    const pp_message notice = {
        .type = PP_MESSAGE_NOTICE,
        .notice = {"draining", "the server is closing; this round is the last"}};
    pp_match *match;
    LIST_FOREACH(match, &core->matches, in_core) {
        pp_connection *connection;
        LIST_FOREACH(connection, &match->connections, in_list)
            pp_connection_tell(connection, &notice);
    }
}

void pp_core_clear(pp_core *core, bool save)
{
    core->draining = true;
    while (!LIST_EMPTY(&core->matches)) {
        pp_match *match = LIST_FIRST(&core->matches);
        const char *reason = save && match->recorder
                                 ? "the server is shutting down, and has saved the match"
                                 : "the server is shutting down";
        if (save) pp_recording_suspend(match);
        pp_match_end(match, "shutdown", reason);
    }
}
