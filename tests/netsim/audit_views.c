// Holds each view that a client decodes to the one that the server meant it to have.
#include "protocol/delta/fields.h"
#include "tests/netsim/trial.h"

#include <string.h>

/// A datagram of 1,200 bytes, less ENet's headers.
enum { LARGEST_MESSAGE = 1172 };

uint64_t pp_fingerprint(const void *words, size_t size)
{
    uint64_t print = size;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        print = ((print << 23 | print >> 41) ^ word) * UINT64_C(0xd1342543de82ef95);
    }
    return print;
}

static size_t table_size(const pp_view *view, pp_table table)
{
    return view->tables[table].count * pp_view_row_size(table);
}

static uint64_t table_print(const pp_view *view, pp_table table)
{
    return pp_fingerprint(view->tables[table].rows, table_size(view, table));
}

/// Each client is given its own rows alone.
static bool is_whole(const pp_view *sent, const pp_view *published)
{
    for (pp_table table = PP_TABLE_BODIES; table < PP_TABLE_COUNT; table++) {
        const size_t size = table_size(sent, table);
        if (size != table_size(published, table)) return false;
        if (size && memcmp(sent->tables[table].rows, published->tables[table].rows, size) != 0)
            return false;
    }
    return true;
}

void pp_audit_sent(pp_rig_client *client, bool reliable, const void *bytes, size_t size)
{
    pp_actor *actor = client->context;
    pp_trial *trial = actor->trial;
    if (size > LARGEST_MESSAGE) pp_trial_fail(trial, actor, "it was sent %zu bytes at once", size);
    if (reliable) {
        pp_audit_state_sent(actor, bytes, size);
        return;
    }
    pp_view *view = &trial->view;
    if (!pp_connection_view(client->connection, view)) {
        pp_trial_fail(trial, actor, "it was sent a delta of no view");
        return;
    }
    pp_sent_view *sent = &actor->sent[view->tick % PP_REMEMBERED_VIEWS];
    sent->sent = true;
    sent->tick = view->tick;
    sent->whole = is_whole(view, pp_stream_view(client->connection->feed->stream));
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        sent->tables[table] = table_print(view, table);
}

static void compare_view(pp_actor *actor, const pp_view *view)
{
    pp_trial *trial = actor->trial;
    const pp_sent_view *sent = &actor->sent[view->tick % PP_REMEMBERED_VIEWS];
    if (!sent->sent || sent->tick != view->tick)
        pp_trial_fail(trial, actor, "it has a view of tick %u, and was sent none", view->tick);
    if (actor->last_view.round.count > 0 && pp_ticks_after(view->tick, actor->last_view.tick) <= 0)
        pp_trial_fail(trial, actor, "its view went back to tick %u", view->tick);
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        if (table_print(view, table) != sent->tables[table])
            pp_trial_fail(trial, actor, "its table \"%s\" of tick %u is not the server's",
                          pp_layout_of(table)->name, view->tick);
    for (int32_t n = 0; n < view->own.count; n++)
        if (view->own.rows[n].player != actor->welcome.player)
            pp_trial_fail(trial, actor, "it has the own row of another player");
    pp_trial_count(trial, PP_CHECKED_PARTIAL_VIEW, !sent->whole);
}

static void take_view(pp_actor *actor, const pp_view *view)
{
    compare_view(actor, view);
    pp_note_view(actor, view);
    if (!pp_view_copy(&actor->last_view, view)) pp_trial_fail(actor->trial, NULL, "out of memory");
    pp_bookmark *bookmark = &actor->bookmark;
    if (!bookmark->owed) bookmark->owed_after = view->tick;
    bookmark->owed = true;
}

static void keep_welcome(pp_actor *actor, const pp_welcome *welcome)
{
    if (actor->welcome.resume_key[0] && welcome->player != actor->welcome.player)
        pp_trial_fail(actor->trial, actor, "its resume key gave it another player's place");
    actor->welcome = *welcome;
}

void pp_audit_received(pp_rig_client *client)
{
    pp_actor *actor = client->context;
    const pp_session_stats stats = pp_session_stats_of(client->session);
    if (pp_session_welcome(client->session))
        keep_welcome(actor, pp_session_welcome(client->session));
    if (stats.deltas > actor->stats.deltas) take_view(actor, pp_session_view(client->session));
    if (stats.mismatches > 0) pp_trial_fail(actor->trial, actor, "a view failed its check value");
    pp_trial_count(actor->trial, PP_MET_STALE_DELTA,
                   stats.stale_deltas > actor->stats.stale_deltas);
    pp_audit_events(actor, &stats);
    actor->stats = stats;
}
