// Holds the events that each client reads to those that its viewpoint had: once, and in order.
#include "tests/netsim/trial.h"

#include <assert.h>
#include <stdlib.h>

static void write_down(pp_annals *annals, const pp_view_event *event)
{
    if (annals->count == annals->capacity) {
        annals->capacity = pp_max(2 * annals->capacity, 256);
        pp_told_event *events = realloc(annals->events, annals->capacity * sizeof *events);
        assert(events);
        annals->events = events;
    }
    annals->events[annals->count++] =
        (pp_told_event){pp_fingerprint(event, sizeof *event), event->tick, event->kind};
}

/// The stream rounds places and times, and may change nothing else.
static bool is_faithful(pp_view_events published, pp_view_events exact)
{
    for (int32_t n = 0; n < pp_min(published.count, exact.count); n++) {
        const pp_view_event *a = &published.items[n], *b = &exact.items[n];
        if (a->kind != b->kind || a->tick != b->tick || a->shot != b->shot || a->unit != b->unit ||
            a->target != b->target || a->killer != b->killer || a->damage != b->damage)
            return false;
    }
    return published.count == exact.count;
}

void pp_audit_tick(pp_trial *trial)
{
    const pp_feed *feed;
    LIST_FOREACH(feed, &trial->match->feeds, in_match) {
        const pp_view_events events = pp_stream_events(feed->stream);
        if (!is_faithful(events, pp_vision_events(feed->vision)))
            pp_trial_fail(trial, NULL, "team %d's stream changed its events", feed->team);
        for (int32_t n = 0; n < events.count; n++)
            write_down(pp_trial_annals(trial, feed->team, feed->for_spectators), &events.items[n]);
        pp_note_reused_ids(trial, feed);
    }
}

/// The first event that the session may not miss, if its next is no earlier than `tick`.
static int32_t first_due(const pp_actor *actor, uint32_t tick)
{
    const pp_bookmark *mark = &actor->bookmark;
    const pp_annals *annals = pp_actor_annals(actor);
    if (mark->owed && pp_ticks_after(tick, mark->owed_after) > 0) tick = mark->owed_after + 1;
    int32_t next = mark->next;
    while (!mark->follows && next < annals->count &&
           pp_ticks_after(annals->events[next].tick, tick) < 0)
        next++;
    return next;
}

bool pp_actor_has_heard(const pp_actor *actor, uint32_t tick)
{
    const pp_annals *annals = pp_actor_annals(actor);
    const int32_t next = first_due(actor, tick + 1);
    return next == annals->count || pp_ticks_after(annals->events[next].tick, tick) > 0;
}

static void note_wraps(pp_actor *actor, const pp_view_event *event)
{
    pp_bookmark *mark = &actor->bookmark;
    pp_trial_count(actor->trial, PP_MET_EVENT_TICK_WRAP,
                   mark->follows &&
                       event->tick < pp_actor_annals(actor)->events[mark->next - 1].tick);
    if (event->shot == 0) return;
    pp_trial_count(actor->trial, PP_MET_SHOT_ID_WRAP,
                   mark->last_shot - event->shot > INT32_MAX / 2);
    mark->last_shot = event->shot;
}

static void compare_event(pp_actor *actor, const pp_view_event *event)
{
    const pp_annals *annals = pp_actor_annals(actor);
    const int32_t next = first_due(actor, event->tick);
    const char *name = pp_event_name((pp_event_kind)event->kind);
    if (next == annals->count) {
        pp_trial_fail(actor->trial, actor, "it read a %s of tick %u, and no event was due", name,
                      event->tick);
        return;
    }
    const pp_told_event *due = &annals->events[next];
    if (due->fingerprint != pp_fingerprint(event, sizeof *event))
        pp_trial_fail(actor->trial, actor,
                      "it read a %s of tick %u, not the server's %s of tick %u", name, event->tick,
                      pp_event_name((pp_event_kind)due->kind), due->tick);
    note_wraps(actor, event);
    pp_trial_count(actor->trial, PP_CHECKED_EVENT, true);
    actor->bookmark.next = next + 1;
    actor->bookmark.follows = true;
}

static void skip_gap(pp_actor *actor)
{
    pp_bookmark *mark = &actor->bookmark;
    if (!mark->may_have_gap) pp_trial_fail(actor->trial, actor, "it lost events");
    mark->follows = mark->owed = false;
    pp_trial_count(actor->trial, PP_MET_EVENT_GAP, true);
}

void pp_audit_events(pp_actor *actor, const pp_session_stats *stats)
{
    if (stats->event_gaps > actor->stats.event_gaps) skip_gap(actor);
    for (pp_view_event event; pp_session_next_event(actor->client->session, &event);)
        compare_event(actor, &event);
}
