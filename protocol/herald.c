#include "protocol/herald.h"

#include "protocol/message.h"

/// What a batch's keys and ticks leave of a message, and the most that one event takes.
enum { BATCH_ROOM = PP_MAX_MESSAGE - 64, LONGEST_EVENT = 9 * (PP_MAX_WIRE_FIELDS + 2) };

/// A batch ends with the tick of this many events.
enum { BATCH_EVENTS = 64 };

void pp_herald_confirm(pp_herald *herald, uint32_t tick)
{
    if (herald->batch_sent == 0 && pp_ticks_after(tick, herald->covered_tick) > 0)
        herald->covered_tick = tick;
}

bool pp_herald_can_follow(const pp_herald *herald, const pp_stream *stream, uint32_t tick)
{
    return pp_ticks_after(herald->covered_tick, tick) >= 0 &&
           pp_ticks_after(tick, stream->log_tick) >= 0;
}

void pp_herald_owe(pp_herald *herald, uint32_t tick)
{
    herald->owes = true;
    herald->owed_tick = tick;
}

/// Writes as many as surely fit, against an empty view. False when out of memory.
static bool write_some(pp_herald *herald, pp_stream *stream, pp_view_events events,
                       pp_token_writer *out)
{
    pp_view_clear(&stream->forecast, herald->batch_tick);
    const pp_backdrop backdrop = {&stream->codec, &stream->forecast, &stream->forecast};
    uint32_t earliest = herald->covered_tick + 1;
    int32_t n = herald->batch_sent;
    pp_put_section_start(out, pp_event_steps());
    for (; n < events.count && out->size / 8 + LONGEST_EVENT <= BATCH_ROOM; n++) {
        if (!pp_event_write(out, &backdrop, &events.items[n], earliest)) return false;
        earliest = events.items[n].tick;
    }
    pp_put_section_end(out, false);
    herald->batch_sent = n;
    return true;
}

/// A batch starts again when the stream drops its first tick. One that took several ticks to send
/// would start again for ever, for a client as far behind as the stream allows.
static uint32_t end_of_batch(const pp_herald *herald, const pp_stream *stream)
{
    const pp_view_events due =
        pp_event_log_between(&stream->log, herald->covered_tick, herald->owed_tick);
    return due.count > BATCH_EVENTS ? due.items[BATCH_EVENTS - 1].tick : herald->owed_tick;
}

bool pp_herald_next(pp_herald *herald, pp_stream *stream, pp_packet *packet)
{
    // The client learns from the batch's first tick that the stream dropped events.
    if (pp_ticks_after(stream->log_tick, herald->covered_tick) > 0) {
        herald->covered_tick = stream->log_tick;
        herald->batch_sent = 0;
    }
    if (herald->batch_sent == 0) {
        herald->owes = herald->owes && pp_ticks_after(herald->owed_tick, herald->covered_tick) > 0;
        if (!herald->owes) return false;
        herald->batch_tick = end_of_batch(herald, stream);
    }
    const pp_view_events events =
        pp_event_log_between(&stream->log, herald->covered_tick, herald->batch_tick);
    uint8_t bytes[BATCH_ROOM];
    pp_token_writer out = pp_token_writer_of(PP_ENCODING_PLAIN, bytes, sizeof bytes);
    if (!write_some(herald, stream, events, &out)) return false;

    const pp_event_batch batch = {.after = herald->covered_tick,
                                  .through = herald->batch_tick,
                                  .more = herald->batch_sent < events.count,
                                  .events = {bytes, out.size / 8}};
    pp_message_encode(&(pp_message){.type = PP_MESSAGE_EVENTS, .events = batch}, packet);
    if (!batch.more) {
        herald->covered_tick = batch.through;
        herald->batch_sent = 0;
    }
    return true;
}
