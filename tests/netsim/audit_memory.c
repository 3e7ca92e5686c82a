// Holds what is kept for each client to its stated bounds, and the whole heap to their sum.
#include "client/session_state.h"
#include "protocol/stream_state.h"
#include "tests/netsim/trial.h"

#include <malloc.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/allocator_interface.h>
#define HAS_SANITIZER_HEAP
#endif
#endif

enum {
    KEPT_VIEW_SECONDS = 2,
    KEPT_EVENT_SECONDS = 120,
    PARTIAL_VIEWS = 40,
    WINDOW_BYTES = 96 * 1024,
    /// Working views, and those that a history grows by.
    SPARE_VIEWS = 16,
    /// For each actor: its level, its predictor and its viewpoint.
    FIXED_BYTES = 384 * 1024,
    SMALLEST_LOG = 32,
    /// What a lane and the allocator add to a packet.
    PARCEL_BYTES = 64,
};

size_t pp_heap_in_use(void)
{
#ifdef HAS_SANITIZER_HEAP
    return __sanitizer_get_current_allocated_bytes();
#else
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

static int32_t most_views(const pp_trial *trial)
{
    return KEPT_VIEW_SECONDS * trial->script.tick_rate + 1;
}

static void audit_stream(pp_trial *trial, const pp_stream *stream)
{
    const pp_view *view = pp_stream_view(stream);
    if (stream->history.count > most_views(trial))
        pp_trial_fail(trial, NULL, "a stream keeps %d views", stream->history.count);
    const int32_t events = pp_event_log_count(&stream->log);
    if (events > 0 && pp_ticks_after(view->tick, stream->log.items[stream->log.first].tick) >
                          KEPT_EVENT_SECONDS * trial->script.tick_rate)
        pp_trial_fail(trial, NULL, "a stream keeps events for over %d s", KEPT_EVENT_SECONDS);
    trial->most_events_kept = pp_max(trial->most_events_kept, events);
    size_t size = sizeof *view;
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        size += view->tables[table].capacity * pp_view_row_size(table);
    if (size > trial->largest_view) trial->largest_view = size;
}

static void audit_client(pp_trial *trial, const pp_actor *actor)
{
    const size_t backlog = actor->client->down.reliable_bytes;
    if (backlog > WINDOW_BYTES + 2 * PP_MAX_MESSAGE)
        pp_trial_fail(trial, actor, "%zu bytes wait to reach it", backlog);
    pp_trial_count(trial, PP_MET_FULL_WINDOW, backlog >= WINDOW_BYTES);
    const pp_play *play = actor->client->session->play;
    if (play && play->receiver.history.count > most_views(trial))
        pp_trial_fail(trial, actor, "it keeps %d views", play->receiver.history.count);
}

/// A log doubles only once half of it is in use.
static size_t log_bytes(pp_trial *trial, const pp_event_log *log)
{
    if (log->capacity > 4 * trial->most_events_kept + SMALLEST_LOG)
        pp_trial_fail(trial, NULL, "a log has room for %d events", log->capacity);
    return log->capacity * sizeof *log->items;
}

static size_t event_bytes(pp_trial *trial)
{
    size_t bytes = 0;
    const pp_feed *feed;
    LIST_FOREACH(feed, &trial->match->feeds, in_match)
        bytes += log_bytes(trial, &feed->stream->log);
    for (const pp_rig_client *client = trial->rig->clients; client; client = client->next) {
        const pp_play *play = client->session ? client->session->play : NULL;
        if (!play) continue;
        bytes += log_bytes(trial, &play->receiver.events);
        bytes += log_bytes(trial, &play->receiver.batch);
        bytes += log_bytes(trial, &play->receiver.arrived);
    }
    return bytes;
}

static size_t simulator_bytes(const pp_trial *trial)
{
    size_t bytes = 0;
    for (int32_t n = 0; n < PP_VIEWPOINTS; n++)
        bytes += trial->annals[n].capacity * sizeof(pp_told_event);
    for (const pp_rig_client *client = trial->rig->clients; client; client = client->next)
        bytes += 2 * sizeof *client + (client->up.parcel_count + client->down.parcel_count) *
                                          (sizeof(pp_packet) + PARCEL_BYTES);
    return bytes;
}

/// An actor has at most a stream, a sender and a receiver to itself.
static void audit_heap(pp_trial *trial)
{
    // Until a view is published, nothing says how much a viewpoint takes.
    if (trial->largest_view == 0) return;
    const size_t views = 2 * most_views(trial) + PARTIAL_VIEWS + 3 * SPARE_VIEWS;
    const size_t allowed = trial->script.role_count * (FIXED_BYTES + views * trial->largest_view) +
                           event_bytes(trial) + simulator_bytes(trial);
    const size_t heap = pp_heap_in_use();
    if (heap > trial->heap_at_start + allowed)
        pp_trial_fail(trial, NULL, "the heap grew by %zu bytes, and the clients account for %zu",
                      heap - trial->heap_at_start, allowed);
}

void pp_audit_memory(pp_trial *trial)
{
    const pp_feed *feed;
    LIST_FOREACH(feed, &trial->match->feeds, in_match) audit_stream(trial, feed->stream);
    for (int32_t n = 0; n < trial->script.role_count; n++)
        if (trial->actors[n].stage == PP_ACTOR_PRESENT) audit_client(trial, &trial->actors[n]);
    if (trial->tick % (4 * trial->script.tick_rate) == 0 ||
        trial->tick == trial->script.storm_ticks)
        audit_heap(trial);
}
