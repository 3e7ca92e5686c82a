// A shard's side of the handshake, and the library's callbacks.
#include "common/base/text.h"
#include "server/host/websocket/state.h"

#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

enum {
    /// Left alone, the kernel would queue megabytes for a client that does not read.
    SEND_BUFFER_BYTES = 64 * 1024,
    CARRY_ON = 0,
    HANG_UP = -1,
};

static const char *const formats[] = {"msgpack", "json", NULL};

/// An index in `formats`, or -1.
static int format_of(const pp_http_request *request)
{
    const char *name = pp_http_request_query(request, "format");
    return name ? pp_text_choose(formats, name) : 0;
}

static int refuse_origin(pp_hatch *hatch, struct lws *socket, const pp_http_request *request)
{
    const pp_web_caller caller = pp_web_policy_identify(hatch->def.policy, socket);
    const pp_safe_text origin = pp_safe(request->origin);
    hatch->foreign_origins++;
    pp_log_write(&hatch->def.log, PP_LOG_WARNING, "foreign_origin",
                 PP_LOG_FIELDS(PP_LOG_TEXT("address", caller.address),
                               PP_LOG_TEXT("origin", request->origin)),
                 "refused %s, a page from %s; if that site is yours, name it with --web-origin",
                 caller.address, origin.text);
    return pp_http_refuse_upgrade(socket, 403,
                                  "this Origin is not one of the --web-origin options");
}

static int screen_upgrade(struct lws *socket, const char *protocol)
{
    pp_hatch *hatch = pp_web_owner(socket);
    pp_http_request request = {0};
    pp_http_request_read(socket, "", &request);
    if (!pp_text_equal_folded(protocol, "websocket"))
        return pp_http_refuse_upgrade(socket, 400, "the only upgrade is to websocket");
    if (!pp_web_policy_allows_origin(hatch->def.policy, &request))
        return refuse_origin(hatch, socket, &request);
    if (format_of(&request) < 0)
        return pp_http_refuse_upgrade(socket, 400, "format: give msgpack or json");
    return CARRY_ON;
}

/// At once: a request that waited for its body would hold a player's place.
static int demand_upgrade(struct lws *socket)
{
    return pp_http_refuse_upgrade(
        socket, 426,
        "this is a WebSocket; a proxy must pass on the Upgrade and Connection headers");
}

static void establish(pp_socket_peer *peer, struct lws *socket)
{
    pp_http_request request = {0};
    pp_http_request_read(socket, "", &request);
    pp_socket_peer_open(peer, pp_web_owner(socket), socket, format_of(&request) == 1);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP: return demand_upgrade(socket);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return screen_upgrade(socket, in);
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        return ((pp_socket_peer *)user)->connection ? CARRY_ON : HANG_UP;
    case LWS_CALLBACK_ESTABLISHED: establish(user, socket); break;
    case LWS_CALLBACK_RECEIVE: pp_socket_peer_receive(user, in, size); break;
    case LWS_CALLBACK_RECEIVE_PONG: pp_socket_peer_take_pong(user); break;
    case LWS_CALLBACK_CLOSED: pp_socket_peer_close(user); break;
    default: break;
    }
    return CARRY_ON;
}

static const struct lws_protocols protocols[] = {
    {.name = "parapet",
     .callback = on_event,
     .per_session_data_size = sizeof(pp_socket_peer),
     .rx_buffer_size = PP_MAX_MESSAGE,
     // Otherwise a larger frame than it receives would go in pieces, and count as a backlog.
     .tx_packet_size = (size_t)2 * PP_JSON_GROWTH * PP_MAX_MESSAGE},
    {0}};

bool pp_hatch_open(pp_hatch **hatch, uv_loop_t *loop, const pp_hatch_def *def, pp_error *error)
{
    pp_hatch *self = *hatch = malloc(sizeof *self);
    if (!self) return pp_fail_memory(error);
    *self = (pp_hatch){.def = *def};
    TAILQ_INIT(&self->peers);
    TAILQ_INIT(&self->leavers);
    return pp_web_open_for(&self->web, def->max_clients + PP_SPARE_SOCKETS, loop, protocols, self,
                           error);
}

void pp_hatch_adopt(pp_hatch *hatch, int fd)
{
    (void)setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    (void)setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    pp_web_adopt(&hatch->web, fd);
}

static void check_on_each(pp_socket_peer *first, int64_t now_us)
{
    for (pp_socket_peer *peer = first, *next; peer; peer = next) {
        next = TAILQ_NEXT(peer, in_hatch);
        pp_socket_peer_audit(peer);
        if (peer->connection) pp_socket_peer_ping(peer, now_us);
    }
}

void pp_hatch_tend(pp_hatch *hatch, int64_t now_us)
{
    if (!hatch) return;
    if (now_us >= hatch->next_ping_us) {
        hatch->next_ping_us = now_us + PP_MICROSECONDS;
        check_on_each(TAILQ_FIRST(&hatch->leavers), now_us);
        check_on_each(TAILQ_FIRST(&hatch->peers), now_us);
    }
    if (hatch->needs_waking) pp_web_wake(&hatch->web);
    hatch->needs_waking = false;
}

void pp_hatch_report(const pp_hatch *hatch, pp_shard_status *status)
{
    if (!hatch) return;
    status->websocket = (pp_websocket_traffic){hatch->clients, hatch->bytes_in, hatch->bytes_out};
    status->census.refusals[PP_REBUFF_MAX_QUEUED_BYTES] += hatch->backlogged;
    status->census.refusals[PP_REBUFF_ORIGIN] += hatch->foreign_origins;
}

void pp_hatch_close(pp_hatch *hatch)
{
    if (hatch) pp_web_close(&hatch->web);
}

void pp_hatch_free(pp_hatch *hatch)
{
    if (!hatch) return;
    pp_web_free(&hatch->web);
    pp_buffer_free(&hatch->frame);
    free(hatch);
}
