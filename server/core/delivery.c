// What each client is sent after a tick.
#include "server/core/connection.h"

#include <stdio.h>

enum {
    /// In one tick: to one client, and of content to all of a match's clients together.
    MAX_BURST_PACKETS = 32,
    MAX_MATCH_CHUNKS = 128,
};

bool pp_connection_has_window(const pp_connection *connection)
{
    return connection->transport->backlog(connection->peer) < connection->core->def.window_bytes;
}

/// Returns the number of chunks sent.
static int32_t send_content(pp_connection *connection, int32_t most_chunks)
{
    const pp_bytes content = pp_connection_content(connection);
    int32_t chunks = 0;
    for (; chunks < most_chunks && connection->content_sent < content.size &&
           pp_connection_has_window(connection);
         chunks++) {
        const size_t offset = connection->content_sent;
        const size_t size =
            (size_t)pp_min64((int64_t)(content.size - offset), PP_MAX_CONTENT_CHUNK);
        pp_connection_tell(
            connection, &(pp_message){.type = PP_MESSAGE_CONTENT,
                                      .content = {(int32_t)offset, {content.data + offset, size}}});
        connection->content_sent += size;
    }
    // A client has nothing to say while it loads, so progress stands in for its voice.
    if (chunks > 0 || pp_connection_has_window(connection))
        connection->heard_us = connection->core->now_us;
    return chunks;
}

/// Buffers in proxies and kernels hide a slow reader for minutes. Its acknowledgements do not.
static bool is_behind(const pp_connection *connection)
{
    const int32_t unread_ticks = pp_ticks_after(connection->sent_tick, connection->taken_tick);
    return connection->transport->lossless &&
           (unread_ticks >= pp_match_rules(connection->match)->tick_rate ||
            connection->transport->backlog(connection->peer) > 0);
}

static void send_delta(pp_connection *connection, int32_t lead)
{
    pp_packet packet;
    if (is_behind(connection)) {
        connection->core->census.skipped_deltas++;
    } else if (pp_sender_next_delta(connection->sender, lead, &packet)) {
        connection->transport->send(connection->peer, false, packet.data, packet.size);
        connection->sent_tick = pp_stream_view(connection->feed->stream)->tick;
        if (!connection->sent_a_delta) connection->taken_tick = connection->sent_tick;
        connection->sent_a_delta = true;
    }
}

static void send_tick(pp_connection *connection)
{
    const uint32_t tick = pp_match_next_tick(connection->match) - 1;
    // The same ticks for all at one rate, so that they share baselines and encodings.
    if (connection->match->world->tick % (uint32_t)connection->send_every != 0) return;
    const pp_seat *seat = connection->seat;
    const int32_t lead = seat ? pp_inbox_lead(seat->inbox, tick) : PP_NO_LEAD;
    send_delta(connection, lead);
    pp_packet packet;
    for (int32_t sent = 0; sent < MAX_BURST_PACKETS && pp_connection_has_window(connection) &&
                           pp_sender_next_events(connection->sender, &packet);
         sent++)
        connection->transport->send(connection->peer, true, packet.data, packet.size);
}

static void explain_delay(pp_connection *connection)
{
    const pp_match *match = connection->match;
    if (connection->seat || connection->told_of_delay || !match->echo) return;
    connection->told_of_delay = true;
    const int32_t rate = pp_match_rules(match)->tick_rate;
    pp_message message = {.type = PP_MESSAGE_NOTICE, .notice = {.code = "delay"}};
    snprintf(message.notice.text, sizeof message.notice.text,
             "spectators are %g s behind, so that they cannot scout for a player; the picture "
             "starts in %d s (the host sets this with --spectator-delay)",
             match->core->def.spectator_delay_ms / 1000.0, (match->echo->wait_ticks + rate) / rate);
    pp_connection_tell(connection, &message);
}

void pp_match_deliver(pp_match *match)
{
    const pp_core *core = match->core;
    int32_t chunks_left = MAX_MATCH_CHUNKS;
    for (pp_connection *connection = LIST_FIRST(&match->connections), *next; connection;
         connection = next) {
        next = LIST_NEXT(connection, in_list);
        if (connection->sender) {
            explain_delay(connection);
            pp_connection_brief(connection);
            send_tick(connection);
        } else if (connection->content_sent < pp_connection_content(connection).size) {
            chunks_left -= send_content(connection, pp_min(chunks_left, MAX_BURST_PACKETS));
        }
        if (pp_core_has_waited(core, connection->heard_us, core->def.silence_ms))
            pp_connection_refuse(connection, PP_REBUFF_SILENCE, "no input came for %g s",
                                 core->def.silence_ms / 1000.0);
    }
}
