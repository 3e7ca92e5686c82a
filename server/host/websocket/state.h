// What a hatch holds. Private to this folder.
#pragma once

#include "protocol/replay/buffer.h"
#include "server/host/web/exchange.h"
#include "server/host/websocket/hatch.h"

enum {
    /// JSON takes at most this many bytes for one of MessagePack, as in \u0001.
    PP_JSON_GROWTH = 6,
    /// Beyond the clients: for handshakes, and for those who have been told goodbye.
    PP_SPARE_SOCKETS = 64,
};

/// The library holds it, zeroed at first, for as long as the socket is open.
typedef struct pp_socket_peer {
    TAILQ_ENTRY(pp_socket_peer) in_hatch;
    /// NULL until the handshake is done.
    pp_hatch *hatch;
    struct lws *socket;
    /// NULL once the core has let go.
    pp_connection *connection;
    pp_guest guest;
    bool json;
    /// It is in the hatch's `leavers`.
    bool leaving;
    /// Why nothing more can be sent, or NULL.
    const char *broken;
    /// Given to the library since the kernel last took everything.
    size_t queued_bytes;
    /// Of the ping that is unanswered, or 0.
    int64_t pinged_us;
    /// Read from the socket: by the last audit, and since then as part of a message.
    int64_t explained_bytes;
    /// The start of a message that comes in pieces.
    pp_buffer partial;
} pp_socket_peer;

struct pp_hatch {
    pp_web web;
    pp_hatch_def def;
    /// Those whom the core holds, and those who have yet to answer our close frame. Oldest first.
    TAILQ_HEAD(, pp_socket_peer) peers, leavers;
    /// The frame that is being written, after the room that the library needs.
    pp_buffer frame;
    int64_t next_ping_us;
    /// A timeout was set from outside the library's callbacks.
    bool needs_waking;
    int32_t clients, leaver_count;
    int64_t bytes_in, bytes_out, backlogged, foreign_origins;
};

void pp_socket_peer_open(pp_socket_peer *peer, pp_hatch *hatch, struct lws *socket, bool json);
void pp_socket_peer_receive(pp_socket_peer *peer, const void *bytes, size_t size);
void pp_socket_peer_ping(pp_socket_peer *peer, int64_t now_us);
/// Call once a second. It ends a flood of frames that carry no message, and so may unlist `peer`.
void pp_socket_peer_audit(pp_socket_peer *peer);
void pp_socket_peer_take_pong(pp_socket_peer *peer);
void pp_socket_peer_close(pp_socket_peer *peer);
