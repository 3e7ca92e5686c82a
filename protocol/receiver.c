#include "protocol/receiver.h"

#include "protocol/delta/check.h"

/// Beyond this, a client that does not read its events loses the oldest.
enum { MAX_UNREAD_EVENTS = 1 << 18 };

pp_receiver pp_receiver_of(const pp_map *map, const pp_rules *rules, int32_t kept_ticks)
{
    return (pp_receiver){.codec = pp_codec_of(map, rules), .kept_ticks = kept_ticks};
}

void pp_receiver_free(pp_receiver *receiver)
{
    pp_history_free(&receiver->history);
    pp_event_log_free(&receiver->events);
    pp_event_log_free(&receiver->batch);
    pp_event_log_free(&receiver->arrived);
    pp_view_free(&receiver->forecast);
    pp_view_free(&receiver->result);
}

void pp_receiver_restart(pp_receiver *receiver)
{
    receiver->history.count = 0;
    receiver->ack.has_view = false;
    pp_event_log_clear(&receiver->batch);
}

/// Takes those of a log's events that are new, up to and in a tick. False when out of memory.
static bool hear(pp_receiver *receiver, const pp_event_log *log, uint32_t through)
{
    if (pp_ticks_after(through, receiver->ack.heard_tick) <= 0) return true;
    const pp_view_events events = pp_event_log_between(log, receiver->ack.heard_tick, through);
    receiver->ack.heard_tick = through;
    receiver->event_count += events.count;
    for (int32_t n = 0; n < events.count; n++)
        if (!pp_event_log_add(&receiver->events, &events.items[n])) return false;
    if (pp_event_log_count(&receiver->events) > MAX_UNREAD_EVENTS) {
        receiver->events.first = receiver->events.end - MAX_UNREAD_EVENTS / 2;
        receiver->event_gaps++;
    }
    return true;
}

/// Completes the header's tick. False for a stale delta.
static bool find_baseline(const pp_receiver *receiver, pp_delta_header *header,
                          const pp_view **baseline)
{
    const pp_view *newest = pp_history_newest(&receiver->history);
    *baseline = NULL;
    if (header->age_ticks > 0) {
        if (!receiver->ack.has_view) return false;
        const uint32_t named = header->tick - header->age_ticks;
        const uint32_t tick = newest->tick - (newest->tick - named) % PP_BASELINE_TICKS;
        header->tick = tick + header->age_ticks;
        *baseline = pp_history_find(&receiver->history, tick);
        if (!*baseline) return false;
    }
    return !newest || pp_ticks_after(header->tick, newest->tick) > 0;
}

/// Takes the view and the events that have been read. False when out of memory.
static bool accept(pp_receiver *receiver, const pp_delta_header *header)
{
    const int32_t longest = pp_history_ticks(receiver->codec.rules);
    const int32_t needed = header->age_ticks ? header->age_ticks : longest;
    pp_history_drop_before(&receiver->history, header->tick - pp_max(needed, receiver->kept_ticks));
    if (!pp_history_push(&receiver->history, &receiver->result)) return false;
    receiver->ack.has_view = true;
    receiver->ack.view_tick = header->tick;
    const bool follows =
        header->has_events && receiver->ack.has_heard &&
        pp_ticks_after(header->tick, receiver->ack.heard_tick) <= header->age_ticks;
    return !follows || hear(receiver, &receiver->arrived, header->tick);
}

static pp_delta_outcome failed(pp_error *error)
{
    pp_fail_within(error, "delta");
    return PP_DELTA_FAILED;
}

pp_delta_outcome pp_receiver_take_delta(pp_receiver *receiver, pp_bytes delta, int32_t *lead,
                                        pp_error *error)
{
    pp_delta_header header;
    pp_token_reader in = pp_delta_open(delta.data, delta.size, &header, error);
    if (in.in.failed) return failed(error);
    const pp_view *baseline;
    if (!find_baseline(receiver, &header, &baseline)) return PP_DELTA_STALE;

    pp_view *forecast = &receiver->forecast, *result = &receiver->result;
    pp_event_log_clear(&receiver->arrived);
    const bool read = (pp_forecast_view(&receiver->codec, forecast, baseline, header.tick) ||
                       pp_fail_memory(error)) &&
                      pp_delta_read(&in, &receiver->codec, forecast, header.age_ticks, result,
                                    &receiver->arrived);
    if (!read) return failed(error);
    if (pp_check_finish(pp_check_shared(result), result) != header.check) {
        receiver->ack.has_view = false;
        return PP_DELTA_MISMATCH;
    }
    *lead = header.lead;
    return accept(receiver, &header) || pp_fail_memory(error) ? PP_DELTA_APPLIED : failed(error);
}

static bool read_batch(pp_receiver *receiver, const pp_event_batch *batch, pp_error *error)
{
    if (batch->after != receiver->batch_after || batch->through != receiver->batch_through)
        pp_event_log_clear(&receiver->batch);
    receiver->batch_after = batch->after;
    receiver->batch_through = batch->through;

    pp_view_clear(&receiver->forecast, batch->through);
    const pp_backdrop backdrop = {&receiver->codec, &receiver->forecast, &receiver->forecast};
    pp_token_reader in = {.in = pp_reader_of(batch->events.data, batch->events.size, error),
                          .sections_left = 1};
    pp_events_read(&in, &backdrop, batch->after, &receiver->batch);
    if (pp_event_log_count(&receiver->batch) > 4 * MAX_UNREAD_EVENTS)
        pp_read_fail(&in.in, PP_OVER_LIMIT, "a batch has more than %d", 4 * MAX_UNREAD_EVENTS);
    return pp_read_end(&in.in) || pp_fail_within(error, "events");
}

bool pp_receiver_take_batch(pp_receiver *receiver, const pp_event_batch *batch, pp_error *error)
{
    if (!read_batch(receiver, batch, error)) return false;
    if (batch->more) return true;
    pp_ack *ack = &receiver->ack;
    if (!ack->has_heard || pp_ticks_after(batch->after, ack->heard_tick) > 0) {
        receiver->event_gaps += ack->has_heard;
        ack->has_heard = true;
        ack->heard_tick = batch->after;
    }
    const bool heard = hear(receiver, &receiver->batch, batch->through);
    pp_event_log_clear(&receiver->batch);
    return heard || pp_fail_memory(error);
}

bool pp_receiver_next_event(pp_receiver *receiver, pp_view_event *event)
{
    if (pp_event_log_count(&receiver->events) == 0) return false;
    *event = receiver->events.items[receiver->events.first++];
    return true;
}
