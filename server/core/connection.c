#include "server/core/connection.h"

#include "server/core/chronicle.h"
#include "server/core/questions.h"
#include "server/core/seat.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// A client may send this much of its allowance at once, as after a stall of its link.
enum { BURST_US = 2 * PP_MICROSECONDS };

pp_connection *pp_core_connect(pp_core *core, int64_t now_us, const pp_transport *transport,
                               void *peer, const char *address)
{
    core->now_us = now_us;
    pp_connection *connection = malloc(sizeof *connection);
    if (!connection) return NULL;
    *connection =
        (pp_connection){.core = core, .transport = transport, .peer = peer, .heard_us = now_us};
    snprintf(connection->address, sizeof connection->address, "%s", address);
    LIST_INSERT_HEAD(&core->strangers, connection, in_list);
    return connection;
}

static void stop_spectating(pp_connection *connection, const char *why)
{
    pp_match *match = connection->match;
    if (connection->sender) pp_sender_destroy(connection->sender);
    pp_feed_release(connection->feed);
    match->spectators--;
    pp_log_write(&match->core->def.log, PP_LOG_INFO, "spectator_leave",
                 PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name), PP_LOG_TEXT("reason", why),
                               PP_LOG_TEXT("address", connection->address)),
                 "[%s] the spectator at %s left: %s", match->name, connection->address, why);
}

static void forget(pp_connection *connection, bool keep_seat, const char *why)
{
    pp_match *match = connection->match;
    pp_seat *seat = connection->seat;
    if (seat && keep_seat) pp_chronicle_seat(match, seat, "away", "lost the connection", why);
    if (seat) pp_seat_vacate(match, seat);
    if (seat && !keep_seat) pp_seat_release(match, seat, why);
    if (match && !seat) stop_spectating(connection, why);
    LIST_REMOVE(connection, in_list);
    pp_connection_drop_questions(connection);
    pp_briefing_free(&connection->briefing);
    free(connection);
}

void pp_core_disconnect(pp_connection *connection, int64_t now_us, const char *why)
{
    connection->core->now_us = now_us;
    forget(connection, true, why);
}

void pp_connection_cut(pp_connection *connection, const char *why)
{
    connection->transport->close(connection->peer);
    forget(connection, true, why);
}

void pp_connection_tell(pp_connection *connection, const pp_message *message)
{
    pp_packet packet;
    pp_message_encode(message, &packet);
    connection->transport->send(connection->peer, true, packet.data, packet.size);
}

static void log_refusal(const pp_connection *connection, const pp_goodbye *goodbye)
{
    pp_log_write(&connection->core->def.log, PP_LOG_WARNING, "refusal",
                 PP_LOG_FIELDS(PP_LOG_TEXT("address", connection->address),
                               PP_LOG_TEXT("code", goodbye->code),
                               PP_LOG_TEXT("reason", goodbye->reason)),
                 "refused %s: %s", connection->address, goodbye->reason);
}

void pp_connection_dismiss(pp_connection *connection, const char *code, const char *format, ...)
{
    pp_message message = {.type = PP_MESSAGE_GOODBYE};
    pp_goodbye *goodbye = &message.goodbye;
    snprintf(goodbye->code, sizeof goodbye->code, "%s", code);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(goodbye->reason, sizeof goodbye->reason, format, arguments);
    va_end(arguments);

    const bool misbehaved = strcmp(code, "malformed") == 0 || strcmp(code, "flood") == 0;
    if (!connection->match || misbehaved) log_refusal(connection, goodbye);
    pp_connection_tell(connection, &message);
    connection->transport->close(connection->peer);
    const bool may_return = strcmp(code, "timeout") == 0 || strcmp(code, "replaced") == 0;
    forget(connection, may_return, goodbye->reason);
}

void pp_connection_refuse(pp_connection *connection, pp_rebuff rebuff, const char *format, ...)
{
    pp_goodbye goodbye;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(goodbye.reason, sizeof goodbye.reason, format, arguments);
    va_end(arguments);
    connection->core->census.refusals[rebuff]++;
    pp_connection_dismiss(connection, pp_rebuff_code(rebuff), "%s", goodbye.reason);
}

void pp_connection_redirect(pp_connection *connection, const pp_redirect *redirect)
{
    connection->core->census.redirects++;
    pp_connection_tell(connection,
                       &(pp_message){.type = PP_MESSAGE_REDIRECT, .redirect = *redirect});
    connection->transport->close(connection->peer);
    forget(connection, false, "redirected");
}

void pp_connection_note_round_trip(pp_connection *connection, int32_t round_trip_ms)
{
    connection->round_trip_ms = round_trip_ms;
}

static void take_goodbye(pp_connection *connection, const pp_goodbye *goodbye)
{
    connection->transport->close(connection->peer);
    forget(connection, strcmp(goodbye->code, "left") != 0,
           goodbye->reason[0] ? goodbye->reason : goodbye->code);
}

static void take_readiness(const pp_connection *connection, const pp_ready *said)
{
    if (connection->seat) connection->seat->ready = said->ready;
}

static bool take_control(pp_connection *connection, const void *bytes, size_t size, pp_error *error)
{
    pp_message message;
    if (!pp_message_decode(bytes, size, &message, error)) return false;
    if (message.type == PP_MESSAGE_GOODBYE)
        take_goodbye(connection, &message.goodbye);
    else if (message.type == PP_MESSAGE_CUSTOM)
        pp_connection_post(connection, &message.custom);
    else if (message.type == PP_MESSAGE_HELLO && !connection->match)
        pp_connection_greet(connection, &message.hello);
    else if (message.type == PP_MESSAGE_HELLO)
        return pp_fail(error, PP_INVALID, "a second hello; connect again to join another match");
    else if (message.type == PP_MESSAGE_READY)
        take_readiness(connection, &message.ready);
    else if (message.type == PP_MESSAGE_ASK_REACH)
        pp_connection_ask_reach(connection, &message.ask_reach);
    else if (message.type == PP_MESSAGE_ASK_CHANCE)
        pp_connection_ask_chance(connection, &message.ask_chance);
    else if (message.type != PP_MESSAGE_UNKNOWN)
        return pp_fail(error, PP_INVALID, "only a server may send this type of message");
    return true;
}

/// After a success, the connection may be gone.
static bool take(pp_connection *connection, const void *bytes, size_t size, pp_error *error)
{
    if (pp_message_is_control(bytes, size)) return take_control(connection, bytes, size, error);
    pp_client_input input;
    if (!pp_input_decode(bytes, size, &input, error)) return false;
    // An input travels on another channel, so it may overtake the hello.
    if (connection->match) pp_connection_take_input(connection, &input);
    return true;
}

static bool keeps_to_the_rate(pp_connection *connection)
{
    const pp_core *core = connection->core;
    if (core->def.max_message_rate == 0 || connection->transport->in_house) return true;
    return pp_core_may_spend(core, &connection->spent_until_us,
                             PP_MICROSECONDS / core->def.max_message_rate, BURST_US);
}

void pp_core_receive(pp_connection *connection, int64_t now_us, const void *bytes, size_t size)
{
    const pp_core_def *def = &connection->core->def;
    connection->core->now_us = now_us;
    if (connection->match) connection->heard_us = now_us;
    pp_error error;
    if (size > (size_t)def->max_message_bytes)
        pp_connection_refuse(connection, PP_REBUFF_MAX_MESSAGE_BYTES,
                             "a message of %zu bytes; the limit is %d", size,
                             def->max_message_bytes);
    else if (!keeps_to_the_rate(connection))
        pp_connection_refuse(connection, PP_REBUFF_MAX_MESSAGE_RATE,
                             "too many messages; the limit is %d a second", def->max_message_rate);
    else if (!take(connection, bytes, size, &error))
        pp_connection_refuse(
            connection, error.code == PP_WRONG_VERSION ? PP_REBUFF_VERSION : PP_REBUFF_MALFORMED,
            "%s", error.message);
}

bool pp_connection_view(const pp_connection *connection, pp_view *view)
{
    return connection->sender && pp_sender_view(connection->sender, view);
}
