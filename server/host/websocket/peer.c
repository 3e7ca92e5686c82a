// One WebSocket connection: its frames to the core's messages, and back.
#include "protocol/json_form.h"
#include "protocol/link/system.h"
#include "server/host/shard.h"
#include "server/host/websocket/json_input.h"
#include "server/host/websocket/meter.h"
#include "server/host/websocket/state.h"

enum {
    GOODBYE_SECONDS = 5,
    LONGEST_HEADER = 10,
    PAYLOAD_AT = LWS_PRE + LONGEST_HEADER,
    /// Of a client's frame of up to 64 KiB, with its mask.
    CLIENT_HEADER = 8,
    /// In a second. More than the library may have read and not yet passed on.
    MAX_STRAY_BYTES = 8 * 1024,
};

typedef enum opcode { TEXT = 1, BINARY = 2, CLOSE = 8, PING = 9 } opcode;

static size_t backlog_of(void *context)
{
    const pp_socket_peer *peer = context;
    return lws_partial_buffered(peer->socket) ? peer->queued_bytes : 0;
}

/// The core hears of it later, since it may be the caller.
static void break_off(pp_socket_peer *peer, const char *why)
{
    peer->broken = why;
    peer->hatch->needs_waking = true;
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

static pp_buffer *begin_frame(pp_hatch *hatch)
{
    static const uint8_t room[PAYLOAD_AT];
    hatch->frame.size = 0;
    hatch->frame.failed = false;
    pp_buffer_add(&hatch->frame, room, sizeof room);
    return &hatch->frame;
}

/// Puts a frame's header before its payload, and returns where that starts. The library's own
/// framing leaves the header out of a frame that follows one which it has not finished sending.
static uint8_t *add_header(uint8_t *payload, size_t size, opcode kind)
{
    const int size_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
    uint8_t *at = payload;
    for (int n = 0; n < size_bytes; n++) *--at = (uint8_t)((uint64_t)size >> (8 * n));
    *--at = size_bytes == 0 ? (uint8_t)size : size_bytes == 2 ? 126 : 127;
    *--at = (uint8_t)(0x80 | kind);
    return at;
}

static bool write_frame(const pp_socket_peer *peer, opcode kind)
{
    const pp_buffer *frame = &peer->hatch->frame;
    if (frame->failed) return false;
    uint8_t *start = add_header(frame->data + PAYLOAD_AT, frame->size - PAYLOAD_AT, kind);
    const size_t size = (size_t)(frame->data + frame->size - start);
    return lws_write(peer->socket, start, size, LWS_WRITE_HTTP) >= 0;
}

/// It writes at once, and the library keeps what the kernel will not take. Waiting to be told that
/// the socket is writable would triple the system calls.
static void send_frame(pp_socket_peer *peer, opcode kind)
{
    pp_hatch *hatch = peer->hatch;
    const size_t size = hatch->frame.size - PAYLOAD_AT;
    if (peer->broken) return;
    peer->queued_bytes = backlog_of(peer) + size;
    if (peer->queued_bytes - size > hatch->def.max_backlog_bytes) {
        hatch->backlogged++;
        break_off(peer, pp_link_end_text(PP_LINK_BACKLOGGED));
    } else if (!write_frame(peer, kind)) {
        break_off(peer, "the connection broke");
    } else {
        hatch->bytes_out += (int64_t)size;
    }
}

static void send_to(void *context, bool reliable, const void *bytes, size_t size)
{
    (void)reliable;
    pp_socket_peer *peer = context;
    pp_buffer *frame = begin_frame(peer->hatch);
    if (peer->json)
        pp_json_form_write_message((pp_bytes){bytes, size}, frame);
    else
        pp_buffer_add(frame, bytes, size);
    send_frame(peer, peer->json ? TEXT : BINARY);
}

static void release(pp_socket_peer *peer)
{
    peer->connection = NULL;
    peer->hatch->clients--;
    TAILQ_REMOVE(&peer->hatch->peers, peer, in_hatch);
    pp_gate_leave(peer->hatch->def.gate, &peer->guest);
}

static void stop_waiting_for(pp_socket_peer *leaver)
{
    TAILQ_REMOVE(&leaver->hatch->leavers, leaver, in_hatch);
    leaver->hatch->leaver_count--;
    leaver->leaving = false;
}

static void cut_off(pp_socket_peer *leaver)
{
    stop_waiting_for(leaver);
    break_off(leaver, "it did not answer the goodbye");
}

/// No limit counts a leaver, so without this one address could fill the library's table with them.
static void make_room(pp_hatch *hatch)
{
    if (hatch->leaver_count > 0 &&
        hatch->clients + hatch->leaver_count > hatch->def.max_clients + PP_SPARE_SOCKETS / 2)
        cut_off(TAILQ_FIRST(&hatch->leavers));
}

/// On libuv the library closes a socket without its close frame, which browsers report as a fault.
/// So we write that frame, and close when the client has answered it.
static void hang_up(void *context)
{
    static const uint8_t normal_closure[] = {1000 >> 8, 1000 & 0xFF};
    pp_socket_peer *peer = context;
    release(peer);
    pp_buffer_add(begin_frame(peer->hatch), normal_closure, sizeof normal_closure);
    send_frame(peer, CLOSE);
    if (peer->broken) return;
    TAILQ_INSERT_TAIL(&peer->hatch->leavers, peer, in_hatch);
    peer->hatch->leaver_count++;
    peer->leaving = true;
    peer->hatch->needs_waking = true;
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_USER_OK, GOODBYE_SECONDS);
}

static const pp_transport transports[] = {
    {.send = send_to, .close = hang_up, .backlog = backlog_of, .lossless = true},
    {.send = send_to, .close = hang_up, .backlog = backlog_of, .lossless = true, .json = true},
};

void pp_socket_peer_open(pp_socket_peer *peer, pp_hatch *hatch, struct lws *socket, bool json)
{
    const pp_web_caller caller = pp_web_policy_identify(hatch->def.policy, socket);
    *peer = (pp_socket_peer){.hatch = hatch, .socket = socket, .json = json};
    peer->explained_bytes = pp_socket_bytes_read(lws_get_socket_fd(socket));
    TAILQ_INSERT_TAIL(&hatch->peers, peer, in_hatch);
    hatch->clients++;
    make_room(hatch);
    pp_gate_enter(hatch->def.gate, &peer->guest, caller.host);
    peer->connection = pp_core_connect(hatch->def.core, pp_steady_clock_us(), &transports[json],
                                       peer, caller.address);
    if (peer->connection)
        pp_gate_hold_to_limits(hatch->def.gate, &peer->guest, peer->connection);
    else
        hang_up(peer);
}

/// `json_form` says how a JSON message was measured.
static void refuse_size(const pp_socket_peer *peer, size_t limit, const char *json_form)
{
    pp_connection_refuse(peer->connection, PP_REBUFF_MAX_MESSAGE_BYTES,
                         "a message is over the limit of %zu bytes%s", limit,
                         peer->json ? json_form : "");
}

static void take_json(const pp_socket_peer *peer, pp_bytes text)
{
    pp_packet packet;
    pp_writer out = pp_writer_of(packet.data, sizeof packet.data);
    pp_error error;
    if (!pp_json_input_pack(text, &out, &error))
        pp_connection_refuse(peer->connection, PP_REBUFF_MALFORMED, "%s", error.message);
    else if (!pp_write_fits(&out))
        refuse_size(peer, (size_t)peer->hatch->def.max_message_bytes, " as MessagePack");
    else
        pp_core_receive(peer->connection, pp_steady_clock_us(), out.data, out.size);
}

static void take(const pp_socket_peer *peer, pp_bytes message)
{
    if (peer->json)
        take_json(peer, message);
    else if (lws_frame_is_binary(peer->socket))
        pp_core_receive(peer->connection, pp_steady_clock_us(), message.data, message.size);
    else
        pp_connection_refuse(peer->connection, PP_REBUFF_MALFORMED,
                             "a text frame; send binary frames, or add format=json to the URL");
}

void pp_socket_peer_receive(pp_socket_peer *peer, const void *bytes, size_t size)
{
    const size_t limit =
        (size_t)peer->hatch->def.max_message_bytes * (peer->json ? PP_JSON_GROWTH : 1);
    peer->hatch->bytes_in += (int64_t)size;
    if (!peer->connection) return;
    if (peer->partial.size + size > limit) {
        refuse_size(peer, limit, " of JSON");
        return;
    }
    pp_buffer_add(&peer->partial, bytes, size);
    peer->explained_bytes += (int64_t)size;
    if (!lws_is_final_fragment(peer->socket)) return;
    peer->explained_bytes += CLIENT_HEADER;
    if (peer->partial.failed)
        pp_connection_refuse(peer->connection, PP_REBUFF_MEMORY, "the server is out of memory");
    else
        take(peer, pp_buffer_bytes(&peer->partial));
    peer->partial.size = 0;
}

void pp_socket_peer_ping(pp_socket_peer *peer, int64_t now_us)
{
    if (peer->pinged_us != 0) return;
    peer->pinged_us = now_us;
    // The library tells of no pong that is empty.
    pp_buffer_add(begin_frame(peer->hatch), "?", 1);
    send_frame(peer, PING);
}

void pp_socket_peer_audit(pp_socket_peer *peer)
{
    const int64_t read = pp_socket_bytes_read(lws_get_socket_fd(peer->socket));
    const int64_t stray = read - peer->explained_bytes;
    peer->explained_bytes = read;
    if (stray <= MAX_STRAY_BYTES) return;
    if (peer->leaving)
        cut_off(peer);
    else
        pp_connection_refuse(peer->connection, PP_REBUFF_MAX_MESSAGE_RATE,
                             "too many pings, pongs or fragments; the limit is %d bytes a second",
                             MAX_STRAY_BYTES);
}

void pp_socket_peer_take_pong(pp_socket_peer *peer)
{
    if (!peer->connection || peer->pinged_us == 0) return;
    pp_gate_note_round_trip(peer->hatch->def.gate, peer->connection,
                            (int32_t)((pp_steady_clock_us() - peer->pinged_us) / 1000));
    peer->pinged_us = 0;
}

void pp_socket_peer_close(pp_socket_peer *peer)
{
    pp_buffer_free(&peer->partial);
    if (peer->leaving) stop_waiting_for(peer);
    if (!peer->connection) return;
    pp_core_disconnect(peer->connection, pp_steady_clock_us(),
                       peer->broken ? peer->broken : pp_link_end_text(PP_LINK_CLOSED_BY_PEER));
    release(peer);
}
