#include "protocol/stream_state.h"
#include "tests/wire/any.h"
#include "tests/wire/wire.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(delta, .timeout = 120);

typedef struct rig {
    uint64_t seed;
    pp_any_match *match;
    pp_stream *stream;
    pp_test_wire *wire;
    /// Published, and not yet received.
    pp_event_log due;
} rig;

static rig rig_of(uint64_t seed)
{
    rig test = {.seed = seed,
                .match = pp_any_match_create(seed, seed / 2 % 2 ? UINT32_MAX - 40 : 1000)};
    test.stream = pp_stream_create(&test.match->map, &test.match->rules);
    test.wire = pp_test_wire_create(test.stream, &test.match->map, &test.match->rules, 1, seed % 2);
    test.wire->random.state = seed;
    return test;
}

static void rig_free(rig *test)
{
    pp_test_wire_destroy(test->wire);
    pp_stream_destroy(test->stream);
    pp_any_match_destroy(test->match);
    pp_event_log_free(&test->due);
}

static void publish(rig *test, int32_t changes, int32_t events)
{
    pp_any_match *match = test->match;
    pp_any_match_tick(match, changes, events);
    cr_assert(pp_stream_publish(test->stream, &match->view,
                                (pp_view_events){match->events, match->event_count}));
    const pp_view_events published = pp_stream_events(test->stream);
    for (int32_t n = 0; n < published.count; n++) pp_event_log_add(&test->due, &published.items[n]);
}

static void send(rig *test)
{
    cr_assert(pp_test_wire_tick(test->wire), "%s; PP_SEED=%" PRIu64, test->wire->fault.message,
              test->seed);
    for (pp_view_event event; pp_receiver_next_event(&test->wire->receiver, &event);
         test->due.first++)
        if (pp_event_log_count(&test->due) == 0 ||
            memcmp(&event, &test->due.items[test->due.first], sizeof event) != 0)
            cr_assert_fail("an event is wrong or out of turn; PP_SEED=%" PRIu64, test->seed);
}

static void run(rig *test, int32_t ticks, int32_t changes, int32_t events)
{
    for (int32_t n = 0; n < ticks; n++) {
        publish(test, changes, events);
        send(test);
    }
}

static void assert_heals(rig *test)
{
    test->wire->loss_percent = 0;
    run(test, 40, 0, 0);
    cr_assert(test->wire->applied);
    cr_assert_eq(pp_event_log_count(&test->due), 0, "PP_SEED=%" PRIu64, test->seed);
    cr_assert_eq(test->wire->receiver.event_gaps, 0);
}

Test(delta, any_views_and_events_survive_loss)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 60; seed < end; seed++) {
        rig test = rig_of(seed);
        test.wire->loss_percent = (int32_t)(seed % 7) * 8;
        test.wire->delay_ticks = 1 + (int32_t)(seed % 11);
        test.wire->batch_delay_ticks = (int32_t)(seed % 13);
        run(&test, 100, 2 + (int32_t)(seed % 5) * 4, 3);
        assert_heals(&test);
        rig_free(&test);
    }
}

Test(delta, a_burst_of_events_arrives_once_and_in_order)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 4; seed < end; seed++) {
        rig test = rig_of(seed);
        test.wire->loss_percent = 10;
        test.wire->batch_delay_ticks = 8;
        run(&test, 20, 2, 2);
        const int64_t batches = test.wire->batches;
        run(&test, 4, 2, PP_ANY_MAX_EVENTS);
        cr_assert_gt(test.wire->batches, batches + 20);
        run(&test, 20, 2, 2);
        assert_heals(&test);
        rig_free(&test);
    }
}

Test(delta, an_outage_longer_than_the_history_loses_no_event)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 4; seed < end; seed++) {
        rig test = rig_of(seed);
        run(&test, 20, 2, 2);
        test.wire->loss_percent = 100;
        run(&test, 3 * test.match->rules.tick_rate, 1, 1);
        cr_assert_leq(test.stream->history.count, pp_history_ticks(&test.match->rules) + 1);
        assert_heals(&test);
        cr_assert_leq(test.stream->history.count, test.wire->delay_ticks + 2,
                      "views are let go again");
        rig_free(&test);
    }
}

Test(delta, a_client_that_comes_back_hears_what_it_missed)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 4; seed < end; seed++) {
        rig test = rig_of(seed);
        run(&test, 20, 2, 2);
        for (int32_t n = 0; n < 600; n++) publish(&test, 1, 1);
        pp_sender_restart(test.wire->sender, !(seed % 2));
        pp_receiver_restart(&test.wire->receiver);
        for (int32_t n = 0; n <= PP_WIRE_MAX_DELAY; n++) test.wire->flights[n].has_ack = false;
        assert_heals(&test);
        rig_free(&test);
    }
}

Test(delta, a_client_that_never_returns_costs_bounded_memory_and_is_told_of_the_gap)
{
    rig test = rig_of(1);
    run(&test, 20, 2, 2);
    for (int32_t n = 0; n < 60; n++) publish(&test, 0, PP_ANY_MAX_EVENTS);
    cr_assert_gt(pp_event_log_count(&test.due), 100000);
    cr_assert_leq(pp_event_log_count(&test.stream->log), 65536 + PP_ANY_MAX_EVENTS);
    cr_assert(pp_test_wire_tick(test.wire));
    cr_assert_eq(test.wire->receiver.event_gaps, 1);
    rig_free(&test);
}

Test(delta, a_wrong_view_is_noticed_and_replaced)
{
    rig test = rig_of(2);
    run(&test, 50, 4, 0);
    pp_receiver *receiver = &test.wire->receiver;
    for (int32_t n = 0; n < receiver->history.count; n++)
        receiver->history.views[n].teams.rows[0].score ^= 1;
    publish(&test, 0, 0);
    cr_assert_not(pp_test_wire_tick(test.wire));
    cr_assert_str_eq(test.wire->fault.message, "the check failed");
    cr_assert_not(receiver->ack.has_view);
    for (int32_t n = 0; n <= PP_WIRE_MAX_DELAY; n++) test.wire->flights[n].ack = receiver->ack;
    assert_heals(&test);
    rig_free(&test);
}

Test(delta, clients_with_one_baseline_share_an_encoding_and_see_only_their_own_rows)
{
    rig test = rig_of(4);
    pp_test_wire *other = pp_test_wire_create(test.stream, &test.match->map, &test.match->rules, 2,
                                              PP_ENCODING_PLAIN);
    int32_t own_rows = 0;
    for (int32_t tick = 0; tick < 60; tick++) {
        run(&test, 1, 2, 0);
        cr_assert(pp_test_wire_tick(other));
        cr_assert_eq(test.stream->shared_count, 1);
        const pp_view *view = pp_test_wire_view(other);
        for (int32_t n = 0; n < view->own.count; n++, own_rows++)
            cr_assert_eq(view->own.rows[n].player, 2);
    }
    cr_assert_gt(own_rows, 0);
    pp_test_wire_destroy(other);
    rig_free(&test);
}

Test(delta, made_up_acks_change_nothing)
{
    rig test = rig_of(3);
    for (int32_t tick = 0; tick < 80; tick++) {
        const uint32_t never_sent =
            test.match->view.tick + (uint32_t)pp_random_between(&test.wire->random, 1, INT32_MAX);
        pp_sender_ack(test.wire->sender, &(pp_ack){true, never_sent, true, never_sent});
        run(&test, 1, 2, 2);
    }
    assert_heals(&test);
    rig_free(&test);
}

/// The next delta, which the receiver has not had.
static pp_packet next_delta(rig *test)
{
    publish(test, 4, 3);
    pp_packet packet;
    cr_assert(pp_sender_next_delta(test->wire->sender, 0, &packet));
    return packet;
}

static pp_delta_outcome take(rig *test, const uint8_t *data, size_t size)
{
    int32_t lead;
    return pp_receiver_take_delta(&test->wire->receiver, (pp_bytes){data, size}, &lead,
                                  &test->wire->fault);
}

Test(delta, every_truncation_of_plain_is_refused)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 20; seed < end; seed++) {
        rig test = rig_of(2 * seed + PP_ENCODING_PLAIN);
        run(&test, 12, 3, 2);
        const pp_packet packet = next_delta(&test);
        for (size_t cut = 0; cut < packet.size; cut++)
            if (take(&test, packet.data, cut) != PP_DELTA_FAILED)
                cr_assert_fail("cut at %zu; PP_SEED=%" PRIu64, cut, seed);
        cr_assert_eq(take(&test, packet.data, packet.size), PP_DELTA_APPLIED);
        cr_assert_eq(take(&test, packet.data, packet.size), PP_DELTA_STALE);
        rig_free(&test);
    }
}

static void assert_in_range(const pp_codec *codec, const pp_layout *layout, const void *row)
{
    for (const pp_wire_field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        const pp_range range = pp_field_range(codec, field);
        if (pp_field_get(field, row) < range.low || pp_field_get(field, row) > range.high)
            cr_assert_fail("%s.%s is out of range", layout->name, field->name);
    }
}

/// Reads a delta without asking for its check, as a forger who got that right would have it read.
static bool reads_safely(const rig *test, const pp_packet *packet, const pp_view *baseline)
{
    const pp_codec *codec = &test->match->codec;
    pp_error error;
    pp_delta_header header;
    pp_token_reader in = pp_delta_open(packet->data, packet->size, &header, &error);
    pp_view forecast = {0}, result = {0};
    pp_event_log log = {0};
    const bool read =
        pp_forecast_view(codec, &forecast, baseline, baseline->tick + header.age_ticks) &&
        pp_delta_read(&in, codec, &forecast, header.age_ticks, &result, &log);
    for (pp_table table = 0; read && table < PP_TABLE_COUNT; table++)
        for (int32_t n = 0; n < result.tables[table].count; n++)
            assert_in_range(codec, pp_layout_of(table), pp_view_row(&result, table, n));
    for (int32_t n = 0; read && n < log.end; n++)
        assert_in_range(codec, pp_event_layout(), &log.items[n]);
    pp_view_free(&forecast);
    pp_view_free(&result);
    pp_event_log_free(&log);
    return read;
}

Test(delta, damaged_bytes_are_refused_or_give_values_in_range)
{
    int32_t read = 0, refused = 0;
    for (uint64_t seed = pp_test_seed(), end = seed + 20; seed < end; seed++) {
        rig test = rig_of(seed);
        test.wire->delay_ticks = 1;
        run(&test, 40, 3, 2);
        pp_sender_ack(test.wire->sender, &test.wire->receiver.ack);
        const pp_packet whole = next_delta(&test);
        for (int32_t n = 0; n < 1000; n++) {
            pp_packet packet = whole;
            for (int32_t flips = 0; flips <= n % 3; flips++) {
                const size_t at = pp_random_next(&test.wire->random) % packet.size;
                packet.data[at] = (uint8_t)pp_random_next(&test.wire->random);
            }
            *(reads_safely(&test, &packet, pp_test_wire_view(test.wire)) ? &read : &refused) += 1;
        }
        rig_free(&test);
    }
    cr_assert(read > 1000 && refused > 1000);
}

/// `packed` leaves its length to the transport, so a cut between two items is a shorter delta.
Test(delta, a_truncation_of_packed_is_refused_or_gives_values_in_range)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 20; seed < end; seed++) {
        rig test = rig_of(2 * seed + PP_ENCODING_PACKED);
        run(&test, 12, 3, 2);
        pp_sender_ack(test.wire->sender, &test.wire->receiver.ack);
        pp_packet packet = next_delta(&test);
        const size_t size = packet.size;
        size_t refused = 0;
        for (packet.size = 0; packet.size < size; packet.size++)
            refused += !reads_safely(&test, &packet, pp_test_wire_view(test.wire));
        cr_assert_gt(refused, size / 2, "PP_SEED=%" PRIu64, seed);
        rig_free(&test);
    }
}
