// Answers a hello: with a place in a match, or with the reason why not.
#include "server/core/admission.h"
#include "server/core/chronicle.h"
#include "server/core/connection.h"
#include "server/core/match.h"
#include "server/core/projection.h"
#include "server/core/seat.h"

#include <string.h>

static const char *match_name(const pp_hello *hello)
{
    return hello->match[0] ? hello->match : PP_DEFAULT_MATCH;
}

static bool has_team(const pp_game *game, const pp_hello *hello, pp_denial *no)
{
    const int32_t teams = game->level.rules->teams;
    return hello->team < teams ||
           pp_deny(no, PP_REBUFF_DENIED, "there is no team %d; choose from 0 to %d", hello->team,
                   teams - 1);
}

static bool has_room_for_a_player(const pp_core *core, pp_denial *no)
{
    return pp_core_census(core).players < core->def.max_players ||
           pp_deny(no, PP_REBUFF_MAX_PLAYERS, "the server is at its limit of %d players",
                   core->def.max_players);
}

/// `match` is NULL for one that is yet to start.
static bool has_room_for_a_spectator(const pp_core *core, const pp_match *match, pp_denial *no)
{
    return (match ? match->spectators : 0) < core->def.max_spectators ||
           pp_deny(no, PP_REBUFF_MAX_SPECTATORS, "the match is at its limit of %d spectators",
                   core->def.max_spectators);
}

static pp_match *start_match(pp_core *core, const pp_hello *hello, pp_denial *no)
{
    if (hello->resume_key[0] && !hello->spectate) {
        pp_deny(no, PP_REBUFF_DENIED, "that match has ended; join again without the resume key");
        return NULL;
    }
    if (!hello->spectate && !has_room_for_a_player(core, no)) return NULL;
    const pp_game *game = pp_game_for_new_match(core, hello->map, hello->rules, no);
    if (!game) return NULL;
    if (has_team(game, hello, no)) return pp_match_start(core, match_name(hello), game, no);
    pp_game_give_back(core, game);
    return NULL;
}

static pp_match *open_match(pp_core *core, const pp_hello *hello, pp_denial *no)
{
    pp_match *match = pp_match_find(core, match_name(hello));
    if (hello->spectate && !has_room_for_a_spectator(core, match, no)) return NULL;
    if (!match) return start_match(core, hello, no);
    return has_team(match->game, hello, no) ? match : NULL;
}

/// The key stays the same, so that a welcome that is lost does not lock the player out.
static pp_seat *resume(pp_match *match, const pp_hello *hello, pp_welcome *welcome, pp_denial *no)
{
    pp_seat *seat = pp_seat_find(match, hello->resume_key);
    if (!seat) {
        pp_deny(no, PP_REBUFF_DENIED,
                "the resume key is wrong, or its place was given up; join again without it");
        return NULL;
    }
    if (seat->connection)
        pp_connection_dismiss(seat->connection, "replaced", "another connection took its place");
    memcpy(welcome->resume_key, hello->resume_key, sizeof welcome->resume_key);
    return seat;
}

static pp_seat *seat_newcomer(pp_match *match, const pp_connection *connection,
                              const pp_hello *hello, pp_welcome *welcome, pp_denial *no)
{
    pp_seat *old = connection->transport->in_house ? pp_seat_left_by_bot(match, hello->name) : NULL;
    if (old) return old;
    if (!has_room_for_a_player(match->core, no)) return NULL;
    if (!pp_seats_have_room(match)) {
        pp_deny(no, PP_REBUFF_MAX_PLAYERS, "the match is at its limit of %d players",
                match->game->max_players);
        return NULL;
    }
    pp_deny(no, PP_REBUFF_MEMORY, "the server is out of memory");
    return pp_seat_reserve(match, hello, connection->transport->in_house, welcome->resume_key);
}

static bool seat_player(pp_connection *connection, pp_match *match, const pp_hello *hello,
                        pp_welcome *welcome, pp_denial *no)
{
    const bool returns = hello->resume_key[0] != '\0';
    pp_seat *seat = returns ? resume(match, hello, welcome, no)
                            : seat_newcomer(match, connection, hello, welcome, no);
    if (!seat) return false;
    seat->connection = connection;
    connection->seat = seat;
    welcome->player = pp_seat_player(match, seat);
    welcome->team = seat->team;
    pp_chronicle_seat(match, seat, returns ? "resume" : "join", returns ? "is back" : "joined",
                      NULL);
    return true;
}

static void admit_spectator(const pp_connection *connection, pp_match *match)
{
    match->spectators++;
    pp_log_write(&match->core->def.log, PP_LOG_INFO, "spectator_join",
                 PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name),
                               PP_LOG_TEXT("address", connection->address)),
                 "[%s] a spectator joined from %s", match->name, connection->address);
}

/// At the lower of the rules' rate and the client's, but at least four times a second.
static int32_t ticks_between_deltas(const pp_rules *rules, int32_t wanted_rate)
{
    int32_t rate = rules->tick_rate;
    if (rules->send_rate > 0) rate = pp_min(rate, rules->send_rate);
    if (wanted_rate > 0) rate = pp_min(rate, wanted_rate);
    return pp_clamp((rules->tick_rate + rate - 1) / rate, 1, rules->tick_rate / 4);
}

static void enter_match(pp_connection *connection, pp_match *match, const pp_hello *hello,
                        pp_welcome *welcome)
{
    const pp_game *game = match->game;
    LIST_REMOVE(connection, in_list);
    LIST_INSERT_HEAD(&match->connections, connection, in_list);
    connection->match = match;
    match->awaited_until_us = 0;
    match->core->census.joins++;
    connection->heard_us = match->core->now_us;
    connection->team = welcome->team;
    connection->encoding = hello->encoding;
    connection->send_every = ticks_between_deltas(pp_match_rules(match), hello->send_rate);
    if (strcmp(hello->content_hash, game->content_hash) == 0)
        connection->content_sent = pp_connection_content(connection).size;

    memcpy(welcome->match, match->name, sizeof welcome->match);
    memcpy(welcome->content_hash, game->content_hash, sizeof welcome->content_hash);
    welcome->content_size = (int32_t)pp_connection_content(connection).size;
    welcome->tick = pp_match_next_tick(match);
    welcome->send_every = connection->send_every;
}

static bool send_to_its_shard(pp_connection *connection, const pp_hello *hello)
{
    const pp_router *router = &connection->core->def.router;
    pp_redirect redirect;
    if (!router->sends_away || !router->sends_away(router->context, match_name(hello), &redirect))
        return false;
    pp_connection_redirect(connection, &redirect);
    return true;
}

static void place(pp_connection *connection, const pp_entrant *entrant)
{
    const pp_hello *hello = &entrant->hello;
    const pp_hello spectator = pp_projected_hello(connection->core, hello);
    if (connection->core->def.projector.show) hello = &spectator;
    if (send_to_its_shard(connection, hello)) return;
    pp_denial no = {0};
    pp_message reply = {.type = PP_MESSAGE_WELCOME,
                        .welcome = {.player = PP_NONE, .team = hello->team}};
    pp_match *match = open_match(connection->core, hello, &no);
    if (!match ||
        (!hello->spectate && !seat_player(connection, match, hello, &reply.welcome, &no))) {
        pp_connection_refuse(connection, no.rebuff, "%s", no.why.message);
        return;
    }
    if (hello->spectate) admit_spectator(connection, match);
    pp_entrant_bind(entrant, match, &reply.welcome);
    enter_match(connection, match, hello, &reply.welcome);
    pp_connection_tell(connection, &reply);
}

void pp_connection_greet(pp_connection *connection, const pp_hello *hello)
{
    pp_entrant entrant;
    pp_error why;
    if (pp_entrant_check(connection, hello, &entrant, &why))
        place(connection, &entrant);
    else
        pp_connection_refuse(connection, PP_REBUFF_TOKEN, "%s", why.message);
}
