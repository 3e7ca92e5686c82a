// Connections over UDP, for servers and clients alike. Nothing else knows ENet.
//
// A turn is: `pp_link_service`, `pp_link_next` until it is false, any sends, one `pp_link_flush`.
// A link belongs to one thread.
#pragma once

#include "protocol/link/address.h"

#include <stddef.h>
#include <stdint.h>

enum {
    PP_LINK_MAX_PEERS = 4095,
    PP_LINK_MAX_DATAGRAM = 1200,
    /// The largest packet that travels in one datagram.
    PP_LINK_MAX_WHOLE_PACKET = 1172,
    /// The largest packet, in either direction.
    PP_LINK_MAX_PACKET = 64 * 1024,
};

typedef struct pp_link_def {
    /// Takes connections at `address`, where port 0 picks a free one. Otherwise it only makes them.
    bool listen;
    pp_address address;
    /// Up to PP_LINK_MAX_PEERS. Each service scans them all.
    int32_t max_peers;
    /// A peer that stays silent this long is lost.
    int32_t timeout_ms;
    /// How long a slot is held for a stranger's handshake, or for a goodbye.
    int32_t handshake_ms;
    /// A peer with more than this unsent or unacknowledged is dropped.
    size_t max_backlog_bytes;
    /// Handshakes under way. Beyond it, a new one takes the place of a stale one, or is ignored.
    int32_t max_half_open;
    /// Handshakes and goodbyes under way with one address. Loopback counts only if asked.
    int32_t max_per_address;
    bool limit_loopback;
} pp_link_def;

/// For a client with one connection.
pp_link_def pp_default_link_def(void);

typedef enum pp_link_event_kind {
    PP_LINK_CONNECTED,
    PP_LINK_PACKET,
    /// The last event of a connection, or the only one of a failed attempt.
    PP_LINK_DISCONNECTED,
} pp_link_event_kind;

typedef enum pp_link_end {
    PP_LINK_CLOSED_BY_PEER,
    PP_LINK_NO_ANSWER,
    PP_LINK_TIMED_OUT,
    PP_LINK_BACKLOGGED,
} pp_link_end;

typedef struct pp_link_event {
    pp_link_event_kind kind;
    /// Below `max_peers`. A later connection may have the same number.
    int32_t peer;
    /// A packet came on the reliable channel, 0, and not on the unreliable one, 1.
    bool reliable;
    /// Valid until the next call of `pp_link_next` or `pp_link_close`.
    const uint8_t *bytes;
    size_t size;
    pp_link_end end;
} pp_link_event;

typedef struct pp_link_traffic {
    /// Since the link was opened. Bytes are of UDP payload.
    int64_t bytes_in, bytes_out, datagrams_in, datagrams_out;
    /// Datagrams that belong to no connection and start none.
    int64_t junk_datagrams;
    /// Handshakes that were dropped to make room for newer ones.
    int64_t evicted_handshakes;
    /// Requests to connect that found no room. Their senders try again.
    int64_t ignored_knocks;
    /// Handshakes under way.
    int32_t half_open;
} pp_link_traffic;

typedef struct pp_link pp_link;

/// NULL on failure. It moves ENet's clock, which the whole process shares, to monotonic time.
pp_link *pp_link_open(const pp_link_def *def, pp_error *error);

/// Drops what is left at once; see `pp_link_linger`. `link` may be NULL.
void pp_link_close(pp_link *link);

/// Starts a connection and returns its peer, or -1 when every slot is taken. After a failed
/// attempt, open a new link: a late answer to the old attempt would end the new one.
int32_t pp_link_connect(pp_link *link, pp_address address);

/// Begins a turn. Its work is bounded, so a flood cannot hold the caller.
void pp_link_service(pp_link *link);

/// Takes the turn's next event, reading the socket as needed. It never blocks.
bool pp_link_next(pp_link *link, pp_link_event *event);

/// Queues a copy. Reliable packets arrive once and in order; the others may be lost, and are
/// dropped when overtaken. False if the peer is not connected, the packet is too large or the
/// backlog is full; the last ends the connection.
bool pp_link_send(pp_link *link, int32_t peer, bool reliable, const void *bytes, size_t size);

/// A hint that the peer will soon be sent something.
void pp_link_prefetch(const pp_link *link, int32_t peer);

/// Sends what is queued. It scans every slot, so call it once after many sends.
void pp_link_flush(pp_link *link);

/// Ends a connection after what was sent reliably has arrived. It yields no further event.
void pp_link_disconnect(pp_link *link, int32_t peer);

/// Blocks until every `pp_link_disconnect` is complete, or for `timeout_ms`. Events are discarded.
void pp_link_linger(pp_link *link, int32_t timeout_ms);

/// Blocks until a datagram waits, or for `timeout_ms`.
void pp_link_wait(pp_link *link, int32_t timeout_ms);

/// Where it listens, with the port that it was given.
pp_address pp_link_address(const pp_link *link);

pp_address pp_link_peer_address(const pp_link *link, int32_t peer);

/// Bytes queued for a peer and not yet sent or, if reliable, not yet acknowledged.
size_t pp_link_backlog(const pp_link *link, int32_t peer);

int32_t pp_link_round_trip_ms(const pp_link *link, int32_t peer);

/// The share of its reliable packets that had to be sent again lately, from 0 to 1.
double pp_link_loss(const pp_link *link, int32_t peer);

/// ENet's own counts have 32 bits, so call it at least once for each 4 GB.
pp_link_traffic pp_link_count_traffic(pp_link *link);

/// What the kernel granted of the PP_LINK_SOCKET_BYTES that a listener asks for.
enum { PP_LINK_SOCKET_BYTES = 4 * 1024 * 1024 };
int32_t pp_link_receive_buffer_bytes(const pp_link *link);

/// Such as "timed out".
const char *pp_link_end_text(pp_link_end end);
