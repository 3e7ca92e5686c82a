#include "tests/wire/wire.h"

#include "tests/support/views.h"

#include <stdlib.h>

static void *must(void *memory)
{
    if (!memory) abort();
    return memory;
}

pp_test_wire *pp_test_wire_create(pp_stream *stream, const pp_map *map, const pp_rules *rules,
                                  int32_t player, pp_encoding encoding)
{
    pp_test_wire *wire = must(calloc(1, sizeof *wire));
    wire->delay_ticks = 6;
    wire->sender = must(pp_sender_create(stream, player, encoding));
    wire->receiver = pp_receiver_of(map, rules, 0);
    pp_sender_ack(wire->sender, &wire->receiver.ack);
    return wire;
}

void pp_test_wire_destroy(pp_test_wire *wire)
{
    for (size_t n = 0; n < PP_COUNT_OF(wire->flights); n++) {
        pp_view_free(&wire->flights[n].view);
        free(wire->flights[n].batches);
    }
    pp_sender_destroy(wire->sender);
    pp_receiver_free(&wire->receiver);
    free(wire);
}

static pp_test_flight *flight_of(pp_test_wire *wire, int32_t ticks_ago)
{
    return &wire->flights[(wire->now - ticks_ago) % PP_COUNT_OF(wire->flights)];
}

static void send(pp_test_wire *wire, pp_test_flight *flight)
{
    flight->has_delta = pp_sender_next_delta(wire->sender, 1, &flight->delta);
    if (flight->has_delta && !pp_sender_view(wire->sender, &flight->view)) abort();
    flight->batch_count = 0;
    for (pp_packet packet; pp_sender_next_events(wire->sender, &packet); wire->batches++) {
        flight->batches = must(realloc(flight->batches, (flight->batch_count + 1) * sizeof packet));
        flight->batches[flight->batch_count++] = packet;
    }
}

static bool deliver_delta(pp_test_wire *wire, const pp_test_flight *flight)
{
    int32_t lead;
    const pp_bytes delta = {flight->delta.data, flight->delta.size};
    const pp_delta_outcome outcome =
        pp_receiver_take_delta(&wire->receiver, delta, &lead, &wire->fault);
    if (outcome == PP_DELTA_FAILED) return false;
    if (outcome == PP_DELTA_MISMATCH) return pp_fail(&wire->fault, PP_INVALID, "the check failed");
    if (outcome == PP_DELTA_STALE) return pp_fail(&wire->fault, PP_INVALID, "the baseline is gone");
    wire->applied = true;
    wire->deltas++;
    wire->delta_bytes += (int64_t)delta.size;
    return (lead == 1 && pp_test_same_view(pp_test_wire_view(wire), &flight->view)) ||
           pp_fail(&wire->fault, PP_INVALID, "the view of tick %u differs", flight->view.tick);
}

static bool deliver_batches(pp_test_wire *wire, pp_test_flight *flight)
{
    for (int32_t n = 0; n < flight->batch_count; n++) {
        pp_message message;
        if (!pp_message_decode(flight->batches[n].data, flight->batches[n].size, &message,
                               &wire->fault) ||
            !pp_receiver_take_batch(&wire->receiver, &message.events, &wire->fault))
            return false;
    }
    return true;
}

bool pp_test_wire_tick(pp_test_wire *wire)
{
    wire->now++;
    const pp_test_flight *back = flight_of(wire, wire->delay_ticks);
    if (back->has_ack) pp_sender_ack(wire->sender, &back->ack);

    pp_test_flight *flight = flight_of(wire, 0);
    send(wire, flight);
    wire->sent = flight;
    wire->applied = false;
    const bool lost = pp_random_chance(&wire->random, wire->loss_percent);
    if (flight->has_delta && !lost && !deliver_delta(wire, flight)) return false;
    if (!deliver_batches(wire, flight_of(wire, wire->batch_delay_ticks))) return false;

    flight->has_ack = !pp_random_chance(&wire->random, wire->loss_percent);
    flight->ack = wire->receiver.ack;
    return true;
}
