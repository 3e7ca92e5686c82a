#include "protocol/sender.h"

#include "protocol/delta/check.h"
#include "protocol/herald.h"

#include <stdlib.h>

enum {
    /// The most partial views that are kept for a client to acknowledge. With that many it gets
    /// only every few deltas, so that those that are kept still span its round trip.
    MAX_PARTIAL_VIEWS = 40,
    STARVED_PACE = 4,
    /// Leaves room for the header and for a guess at the cost that is a little low.
    ROOM_BITS = 8 * (PP_MAX_MESSAGE - 50),
    WHOLE_WORDS = (PP_MAX_DELTA_AGE + 1) / 64,
};

struct pp_sender {
    pp_stream *stream;
    /// `view_tick` is the baseline if there is one, and no earlier view can become it.
    pp_stream_claim claim;
    int32_t player;
    pp_encoding encoding;
    bool started, resumed, has_baseline;
    /// The last delta's, once the claim needs views.
    uint32_t sent_tick;
    /// A bit for each recent tick whose view was sent whole. Other views that were sent are its
    /// own.
    uint64_t whole[WHOLE_WORDS];
    pp_history partial;
    int32_t starved;
    pp_budget budget;
    pp_herald herald;
};

static void hear_from(pp_sender *sender, uint32_t tick)
{
    sender->claim.needs_events = true;
    sender->claim.heard_tick = tick;
    sender->herald = (pp_herald){.covered_tick = tick};
}

pp_sender *pp_sender_create(pp_stream *stream, int32_t player, pp_encoding encoding)
{
    pp_sender *sender = malloc(sizeof *sender);
    if (!sender) return NULL;
    *sender = (pp_sender){
        .stream = stream, .claim.next = stream->claims, .player = player, .encoding = encoding};
    stream->claims = &sender->claim;
    if (pp_stream_view(stream)) hear_from(sender, pp_stream_view(stream)->tick - 1);
    return sender;
}

void pp_sender_destroy(pp_sender *sender)
{
    if (!sender) return;
    pp_stream_claim **link = &sender->stream->claims;
    while (*link != &sender->claim) link = &(*link)->next;
    *link = sender->claim.next;
    pp_history_free(&sender->partial);
    free(sender);
}

void pp_sender_restart(pp_sender *sender, pp_encoding encoding)
{
    sender->encoding = encoding;
    sender->resumed = true;
    sender->started = sender->has_baseline = sender->claim.needs_views = false;
    sender->partial.count = 0;
}

static void mark_whole(pp_sender *sender, uint32_t tick, bool whole)
{
    uint64_t *word = &sender->whole[tick / 64 % WHOLE_WORDS];
    *word = (*word & ~(UINT64_C(1) << tick % 64)) | (uint64_t)whole << tick % 64;
}

static bool was_whole(const pp_sender *sender, uint32_t tick)
{
    return sender->whole[tick / 64 % WHOLE_WORDS] >> tick % 64 & 1;
}

/// The view that the delta of this tick gave, if it is still kept. It may have others' own rows.
static const pp_view *sent_view(const pp_sender *sender, uint32_t tick)
{
    const pp_stream *stream = sender->stream;
    if (!sender->claim.needs_views || pp_ticks_after(tick, sender->claim.view_tick) < 0 ||
        pp_ticks_after(sender->sent_tick, tick) < 0 ||
        pp_stream_view(stream)->tick - tick > (uint32_t)pp_history_ticks(stream->codec.rules))
        return NULL;
    return pp_history_find(was_whole(sender, tick) ? &stream->history : &sender->partial, tick);
}

/// A client that comes back goes on from what it has heard, or from now if it has started afresh.
static void ack_events(pp_sender *sender, const pp_ack *ack, uint32_t now)
{
    const bool heard = ack->has_heard && now - ack->heard_tick <= INT32_MAX / 2;
    if (!sender->started && (heard || sender->resumed))
        hear_from(sender, heard ? ack->heard_tick : now - 1);
    if (!heard || pp_ticks_after(ack->heard_tick, sender->claim.heard_tick) <= 0) return;
    sender->claim.heard_tick = ack->heard_tick;
    pp_herald_confirm(&sender->herald, ack->heard_tick);
}

void pp_sender_ack(pp_sender *sender, const pp_ack *ack)
{
    const pp_view *now = pp_stream_view(sender->stream);
    if (now) ack_events(sender, ack, now->tick);
    sender->started = true;
    if (!ack->has_view) sender->has_baseline = false;
    if (!ack->has_view || !sent_view(sender, ack->view_tick)) return;
    sender->has_baseline = true;
    sender->claim.view_tick = ack->view_tick;
    pp_history_drop_before(&sender->partial, ack->view_tick);
}

static void keep_own_rows(pp_view *view, int32_t player)
{
    int32_t kept = 0;
    for (int32_t n = 0; n < view->own.count; n++)
        if (player != PP_NONE && view->own.rows[n].player == player)
            view->own.rows[kept++] = view->own.rows[n];
    view->own.count = kept;
}

/// Makes the own rows of `to` the player's of `from`, which may be NULL.
static bool take_own_rows(const pp_sender *sender, pp_view *to, const pp_view *from)
{
    to->own.count = 0;
    for (int32_t n = 0; from && sender->player != PP_NONE && n < from->own.count; n++)
        if (from->own.rows[n].player == sender->player &&
            !pp_view_add(to, PP_TABLE_OWN, &from->own.rows[n]))
            return false;
    return true;
}

typedef struct sending {
    pp_sender *sender;
    const pp_view *baseline;
    int32_t lead;
    pp_packet *packet;
} sending;

/// Adds the player's own rows and the header to the shared sections.
static bool complete(const sending *job, const pp_shared_delta *shared, const pp_view *target,
                     uint32_t shared_check)
{
    pp_stream *stream = job->sender->stream;
    pp_view *before = &stream->forecast, *after = &stream->sent;
    if (!shared || !shared->fits || !take_own_rows(job->sender, before, job->baseline) ||
        !take_own_rows(job->sender, after, target))
        return false;
    for (int32_t n = 0; n < before->own.count; n++)
        pp_forecast_row(&stream->codec, PP_TABLE_OWN, &before->own.rows[n], shared->age_ticks);
    const pp_delta_header header = {.lead = job->lead,
                                    .age_ticks = shared->age_ticks,
                                    .tick = target->tick,
                                    .has_events = shared->has_events,
                                    .check = pp_check_finish(shared_check, after)};
    return pp_delta_write(job->packet, &stream->codec, &header, before, after, &shared->sections);
}

static bool write_whole(const sending *job, bool has_events)
{
    pp_stream *stream = job->sender->stream;
    const pp_encoding encoding = job->sender->encoding;
    const pp_view *now = pp_stream_view(stream);
    if (!job->baseline || was_whole(job->sender, job->baseline->tick))
        return complete(job, pp_stream_delta(stream, job->baseline, encoding, has_events), now,
                        stream->check);
    pp_shared_delta delta;
    pp_stream_write_delta(stream, job->baseline, now, encoding, has_events, &delta);
    return complete(job, &delta, now, stream->check);
}

/// Leaves its choice in the stream's `result`.
static bool choose_part(const sending *job, pp_budget *budget, int32_t room_bits)
{
    pp_sender *sender = job->sender;
    pp_stream *stream = sender->stream;
    const pp_view *now = pp_stream_view(stream), *last = sent_view(sender, sender->sent_tick);
    if (!pp_forecast_view(&stream->codec, &stream->forecast, job->baseline, now->tick) ||
        !pp_forecast_view(&stream->codec, &stream->sent, last ? last : job->baseline, now->tick) ||
        !pp_view_copy(&stream->whole, now))
        return false;
    keep_own_rows(&stream->forecast, sender->player);
    keep_own_rows(&stream->sent, sender->player);
    keep_own_rows(&stream->whole, sender->player);
    const pp_budget_task task = {
        .codec = &stream->codec,
        .encoding = sender->encoding,
        .age_ticks = job->baseline ? pp_ticks_after(now->tick, job->baseline->tick) : 0,
        .room_bits = room_bits,
        .forecast = &stream->forecast,
        .sent = &stream->sent,
        .whole = &stream->whole};
    return pp_budget_choose(budget, &task, &stream->choices, &stream->result);
}

static bool keep_partial(pp_sender *sender, pp_view *view)
{
    if (sender->partial.count == MAX_PARTIAL_VIEWS)
        pp_history_drop(&sender->partial, sender->partial.views[0].tick == sender->claim.view_tick);
    return pp_history_push(&sender->partial, view);
}

static bool write_partial(const sending *job)
{
    pp_sender *sender = job->sender;
    pp_stream *stream = sender->stream;
    if (sender->partial.count == MAX_PARTIAL_VIEWS) {
        sender->starved = (sender->starved + 1) % STARVED_PACE;
        if (sender->starved != 0) return false;
    }
    for (int32_t room_bits = ROOM_BITS; room_bits > 0; room_bits = room_bits * 3 / 4) {
        pp_budget budget = sender->budget;
        if (!choose_part(job, &budget, room_bits)) return false;
        pp_shared_delta delta;
        pp_stream_write_delta(stream, job->baseline, &stream->result, sender->encoding, false,
                              &delta);
        if (!complete(job, &delta, &stream->result, pp_check_shared(&stream->result))) continue;
        sender->budget = budget;
        return keep_partial(sender, &stream->result);
    }
    return false;
}

static void note_sent(pp_sender *sender, uint32_t tick, bool whole)
{
    if (!sender->claim.needs_views) {
        sender->claim.needs_views = true;
        sender->claim.view_tick = sender->sent_tick = tick;
    }
    const int32_t since = pp_min(pp_ticks_after(tick, sender->sent_tick), 64 * WHOLE_WORDS);
    for (int32_t n = 1; n < since; n++) mark_whole(sender, tick - n, false);
    mark_whole(sender, tick, whole);
    sender->sent_tick = tick;
}

bool pp_sender_next_delta(pp_sender *sender, int32_t lead, pp_packet *packet)
{
    pp_stream *stream = sender->stream;
    const pp_view *now = pp_stream_view(stream);
    if (!sender->started || !now) return false;
    if (sender->claim.needs_views && sender->sent_tick == now->tick) return false;
    if (!sender->claim.needs_events) hear_from(sender, stream->log_tick);

    const pp_view *baseline =
        sender->has_baseline ? sent_view(sender, sender->claim.view_tick) : NULL;
    const sending job = {sender, baseline, pp_clamp(lead, PP_NO_LEAD, PP_MAX_LEAD), packet};
    const bool has_events = baseline &&
                            pp_herald_can_follow(&sender->herald, stream, baseline->tick) &&
                            write_whole(&job, true);
    if (!has_events) pp_herald_owe(&sender->herald, now->tick);
    const bool whole = has_events || write_whole(&job, false);
    if (!whole && !write_partial(&job)) return false;
    note_sent(sender, now->tick, whole);
    return true;
}

bool pp_sender_next_events(pp_sender *sender, pp_packet *packet)
{
    return sender->started && pp_herald_next(&sender->herald, sender->stream, packet);
}

bool pp_sender_view(const pp_sender *sender, pp_view *view)
{
    const pp_view *sent = sent_view(sender, sender->sent_tick);
    if (!sent || !pp_view_copy(view, sent)) return false;
    keep_own_rows(view, sender->player);
    return true;
}
