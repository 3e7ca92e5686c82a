// Sends one client a stream: each view as a delta against the last that it acknowledged.
//
// Senders of one stream with the same baseline and encoding share the work. A view that is too
// large for a message goes in parts, nearest first. Nothing is allocated in the steady state.
#pragma once

#include "protocol/input.h"
#include "protocol/stream.h"

typedef struct pp_sender pp_sender;

/// `player` is PP_NONE for a spectator. NULL when out of memory.
pp_sender *pp_sender_create(pp_stream *stream, int32_t player, pp_encoding encoding);
void pp_sender_destroy(pp_sender *sender);

/// For a new connection of the same player. While a sender exists the stream keeps, within a bound,
/// the events that its client has not had, so keep it while the player is away.
void pp_sender_restart(pp_sender *sender, pp_encoding encoding);

/// Any values are safe. Nothing is sent before the first call, or the first after a restart.
void pp_sender_ack(pp_sender *sender, const pp_ack *ack);

/// The delta for the stream's last view, for the unreliable channel. Call it at most once a tick
/// and at least four times a second. False if there is none to send this time.
///
/// @param lead  From `pp_inbox_lead`; PP_NO_LEAD for a spectator.
bool pp_sender_next_delta(pp_sender *sender, int32_t lead, pp_packet *packet);

/// After each `pp_sender_next_delta`, call this until it returns false, and send each packet on the
/// reliable channel: they hold the events that deltas could not. Stopping early, for a link that is
/// full, only delays them.
bool pp_sender_next_events(pp_sender *sender, pp_packet *packet);

/// Copies out the view that the last delta gives its client. False if there is none, or no memory.
bool pp_sender_view(const pp_sender *sender, pp_view *view);
