#include "common/base/prefetch.h"
#include "protocol/delta/check.h"
#include "protocol/delta/reckoning.h"
#include "protocol/stream_state.h"

#include <assert.h>
#include <stdlib.h>

/// Beyond these, a client that has fallen behind loses the oldest events.
enum { MAX_KEPT_EVENTS = 1 << 16, MAX_KEPT_SECONDS = 120 };

pp_stream *pp_stream_create(const pp_map *map, const pp_rules *rules)
{
    pp_stream *stream = calloc(1, sizeof *stream);
    if (stream) stream->codec = pp_codec_of(map, rules);
    return stream;
}

void pp_stream_destroy(pp_stream *stream)
{
    if (!stream) return;
    assert(!stream->claims);
    pp_history_free(&stream->history);
    pp_event_log_free(&stream->log);
    for (int32_t n = 0; n < PP_SHARED_DELTAS; n++) free(stream->shared[n]);
    pp_view_free(&stream->forecast);
    pp_view_free(&stream->sent);
    pp_view_free(&stream->whole);
    pp_view_free(&stream->result);
    pp_budget_scratch_free(&stream->choices);
    free(stream);
}

static void forget_events(pp_stream *stream, uint32_t through)
{
    if (pp_ticks_after(through, stream->log_tick) <= 0) return;
    stream->log_tick = through;
    pp_event_log_drop_through(&stream->log, through);
}

/// Drops what no sender can use for a view of this tick.
static void forget(pp_stream *stream, uint32_t tick)
{
    const pp_rules *rules = stream->codec.rules;
    int32_t view_ticks = 0, event_ticks = 1;
    for (const pp_stream_claim *claim = stream->claims; claim; claim = claim->next) {
        if (claim->needs_views)
            view_ticks = pp_max(view_ticks, pp_ticks_after(tick, claim->view_tick));
        const uint32_t heard_tick = claim->needs_events ? claim->heard_tick : stream->log_tick;
        event_ticks = pp_max(event_ticks, pp_ticks_after(tick, heard_tick));
    }
    view_ticks = pp_min(view_ticks, pp_history_ticks(rules));
    pp_history_drop_before(&stream->history, tick - view_ticks);
    forget_events(stream,
                  tick - pp_clamp(event_ticks, view_ticks, MAX_KEPT_SECONDS * rules->tick_rate));
    if (pp_event_log_count(&stream->log) > MAX_KEPT_EVENTS)
        forget_events(stream, stream->log.items[stream->log.end - MAX_KEPT_EVENTS - 1].tick);
}

static void prefetch_rows(const pp_view *view)
{
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        pp_prefetch(view->tables[table].rows, view->tables[table].count * pp_view_row_size(table));
}

void pp_stream_prefetch(const pp_stream *stream)
{
    const pp_history *history = &stream->history;
    for (int32_t n = pp_max(history->count - 2, 0); n < history->count; n++)
        prefetch_rows(&history->views[n]);
    prefetch_rows(&stream->result);
    prefetch_rows(&stream->forecast);
}

bool pp_stream_publish(pp_stream *stream, const pp_view *view, pp_view_events events)
{
    if (stream->history.count == 0) stream->log_tick = view->tick - 1;
    forget(stream, view->tick);
    const pp_view *last = pp_history_newest(&stream->history);
    assert(!last || pp_ticks_after(view->tick, last->tick) > 0);
    if (!pp_reckon(&stream->codec, last, view, events, &stream->forecast, &stream->result,
                   &stream->log))
        return false;
    stream->check = pp_check_shared(&stream->result);
    stream->shared_count = 0;
    return pp_history_push(&stream->history, &stream->result);
}

const pp_view *pp_stream_view(const pp_stream *stream)
{
    return pp_history_newest(&stream->history);
}

pp_view_events pp_stream_events(const pp_stream *stream)
{
    const pp_view *view = pp_stream_view(stream);
    if (!view) return (pp_view_events){0};
    return pp_event_log_between(&stream->log, view->tick - 1, view->tick);
}

static int32_t age_of(const pp_stream *stream, const pp_view *baseline)
{
    return baseline ? pp_ticks_after(pp_stream_view(stream)->tick, baseline->tick) : 0;
}

void pp_stream_write_delta(pp_stream *stream, const pp_view *baseline, const pp_view *target,
                           pp_encoding encoding, bool has_events, pp_shared_delta *delta)
{
    delta->age_ticks = age_of(stream, baseline);
    delta->has_events = has_events;
    delta->sections = pp_token_writer_of(encoding, delta->bytes, sizeof delta->bytes);
    const uint32_t after = target->tick - (has_events ? delta->age_ticks : 0);
    const pp_view_events events = pp_event_log_between(&stream->log, after, target->tick);
    delta->fits = pp_forecast_view(&stream->codec, &stream->forecast, baseline, target->tick) &&
                  pp_delta_write_shared(&delta->sections, &stream->codec, &stream->forecast,
                                        delta->age_ticks, target, events);
}

const pp_shared_delta *pp_stream_delta(pp_stream *stream, const pp_view *baseline,
                                       pp_encoding encoding, bool has_events)
{
    for (int32_t n = 0; n < pp_min(stream->shared_count, PP_SHARED_DELTAS); n++) {
        const pp_shared_delta *made = stream->shared[n];
        if (made->age_ticks == age_of(stream, baseline) && made->has_events == has_events &&
            made->sections.encoding == encoding)
            return made;
    }
    pp_shared_delta **delta = &stream->shared[stream->shared_count % PP_SHARED_DELTAS];
    if (!*delta) *delta = malloc(sizeof **delta);
    if (!*delta) return NULL;
    stream->shared_count++;
    pp_stream_write_delta(stream, baseline, pp_stream_view(stream), encoding, has_events, *delta);
    return *delta;
}
