// What a client's inputs tell the server: its orders, what it has received, and how late it is.
#include "server/core/connection.h"
#include "server/core/seat.h"

enum {
    LATENCY_SCALE = 256,
    LATENCY_SMOOTHING = 8,
    /// A client may send its orders this early, and draw this much later than two deltas need.
    JITTER_ALLOWANCE_US = 50000,
};

static int32_t ticks_of(const pp_connection *connection, int64_t duration_us)
{
    return (int32_t)pp_ticks_of(duration_us, pp_match_rules(connection->match)->tick_rate);
}

static bool start_sending(pp_connection *connection)
{
    pp_seat *seat = connection->seat;
    if (seat) {
        if (!pp_seat_enter(connection->match, seat, connection->encoding)) return false;
        connection->feed = seat->feed;
        connection->sender = seat->sender;
        return true;
    }
    connection->feed = pp_feed_acquire(connection->match, connection->team, true);
    if (!connection->feed) return false;
    connection->sender = pp_sender_create(connection->feed->stream, PP_NONE, connection->encoding);
    return connection->sender != NULL;
}

static void measure_latency(pp_connection *connection, const pp_client_input *input)
{
    const uint32_t next_tick = pp_match_next_tick(connection->match);
    const int32_t age = pp_ticks_after(next_tick, input->ack.view_tick);
    if (!input->ack.has_view || age <= 0) return;
    const int32_t early = pp_clamp(pp_ticks_after(input->tick, next_tick), 0,
                                   ticks_of(connection, JITTER_ALLOWANCE_US));
    const int32_t sample =
        (pp_min(age, ticks_of(connection, PP_MICROSECONDS)) + early) * LATENCY_SCALE;
    const int32_t weight = connection->latency == 0 ? 1 : LATENCY_SMOOTHING;
    connection->latency += (sample - connection->latency) / weight;
}

void pp_connection_take_input(pp_connection *connection, const pp_client_input *input)
{
    if (connection->content_sent < pp_connection_content(connection).size) return;
    if (!connection->sender && !start_sending(connection)) {
        pp_connection_refuse(connection, PP_REBUFF_MEMORY, "the server is out of memory");
        return;
    }
    if (connection->seat && !pp_inbox_receive(connection->seat->inbox, input)) return;
    pp_sender_ack(connection->sender, &input->ack);
    // One who asks for a delta against nothing has given up on those before.
    if (connection->sent_a_delta)
        connection->taken_tick = input->ack.has_view ? input->ack.view_tick : connection->sent_tick;
    measure_latency(connection, input);
}

int32_t pp_connection_max_rewind(const pp_connection *connection)
{
    const int32_t measured = (int32_t)pp_div_round(connection->latency, LATENCY_SCALE);
    const int32_t drawing = 2 * connection->send_every + ticks_of(connection, JITTER_ALLOWANCE_US);
    return pp_min(measured + drawing,
                  ticks_of(connection, pp_match_rules(connection->match)->max_rewind_us));
}
