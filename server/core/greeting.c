// Answers a hello: with a place in a match, or with the reason why not.
#include "server/core/chronicle.h"
#include "server/core/connection.h"
#include "server/core/match.h"
#include "server/core/recording.h"
#include "server/core/seat.h"

#include <string.h>

/// Read only after a function that was given it has failed.
typedef struct refusal {
    const char *code;
    pp_error why;
} refusal;

static pp_match *open_match(pp_core *core, const pp_hello *hello, refusal *no)
{
    const char *name = hello->match[0] ? hello->match : PP_DEFAULT_MATCH;
    const int32_t teams = core->def.game->level.rules->teams;
    pp_match *match = pp_match_find(core, name);
    if (hello->team >= teams) {
        no->code = "denied";
        pp_fail(&no->why, PP_INVALID, "there is no team %d; choose from 0 to %d", hello->team,
                teams - 1);
        return NULL;
    }
    if (match) return match;
    if (hello->resume_key[0] && !hello->spectate) {
        no->code = "denied";
        pp_fail(&no->why, PP_INVALID, "that match has ended; join again without the resume key");
        return NULL;
    }
    no->code = "full";
    if (core->match_count >= core->def.max_matches) {
        pp_fail(&no->why, PP_OVER_LIMIT, "the server is at its limit of %d matches",
                core->def.max_matches);
        return NULL;
    }
    pp_fail_memory(&no->why);
    match = pp_match_create(core, name);
    if (match) pp_recording_start(match);
    return match;
}

/// The key stays the same, so that a welcome that is lost does not lock the player out.
static pp_seat *resume(pp_match *match, const pp_hello *hello, pp_welcome *welcome, refusal *no)
{
    pp_seat *seat = pp_seat_find(match, hello->resume_key);
    if (!seat) {
        no->code = "denied";
        pp_fail(&no->why, PP_INVALID,
                "the resume key is wrong, or its place was given up; join again without it");
        return NULL;
    }
    if (seat->connection)
        pp_connection_dismiss(seat->connection, "replaced", "another connection took its place");
    memcpy(welcome->resume_key, hello->resume_key, sizeof welcome->resume_key);
    return seat;
}

static pp_seat *seat_newcomer(pp_match *match, const pp_connection *connection,
                              const pp_hello *hello, pp_welcome *welcome, refusal *no)
{
    pp_seat *old = connection->transport->in_house ? pp_seat_left_by_bot(match, hello->name) : NULL;
    if (old) return old;
    no->code = "full";
    if (!pp_seats_have_room(match)) {
        pp_fail(&no->why, PP_OVER_LIMIT, "the match is at its limit of %d players",
                match->game->max_players);
        return NULL;
    }
    pp_fail_memory(&no->why);
    return pp_seat_reserve(match, hello, connection->transport->in_house, welcome->resume_key);
}

static bool seat_player(pp_connection *connection, pp_match *match, const pp_hello *hello,
                        pp_welcome *welcome, refusal *no)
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
    connection->heard_us = match->core->now_us;
    connection->team = welcome->team;
    connection->encoding = hello->encoding;
    connection->send_every = ticks_between_deltas(pp_match_rules(match), hello->send_rate);
    if (strcmp(hello->content_hash, game->content_hash) == 0)
        connection->content_sent = game->content.size;

    memcpy(welcome->match, match->name, sizeof welcome->match);
    memcpy(welcome->content_hash, game->content_hash, sizeof welcome->content_hash);
    welcome->content_size = (int32_t)game->content.size;
    welcome->tick = pp_match_next_tick(match);
    welcome->send_every = connection->send_every;
}

void pp_connection_greet(pp_connection *connection, const pp_hello *hello)
{
    const pp_hello spectator = pp_projected_hello(connection->core, hello);
    if (connection->core->def.projector.show) hello = &spectator;
    refusal no = {0};
    pp_message reply = {.type = PP_MESSAGE_WELCOME,
                        .welcome = {.player = PP_NONE, .team = hello->team}};
    pp_match *match = open_match(connection->core, hello, &no);
    if (!match ||
        (!hello->spectate && !seat_player(connection, match, hello, &reply.welcome, &no))) {
        pp_connection_dismiss(connection, no.code, "%s", no.why.message);
        return;
    }
    if (hello->spectate) admit_spectator(connection, match);
    enter_match(connection, match, hello, &reply.welcome);
    pp_connection_tell(connection, &reply);
}
