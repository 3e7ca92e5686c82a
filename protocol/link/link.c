// Opening a link, and what goes out on it.
#include "common/base/prefetch.h"
#include "protocol/link/slots.h"
#include "protocol/link/system.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 2, MAX_WAITING_BYTES = 4 * PP_LINK_MAX_PACKET, MAX_FLUSH_PASSES = 64 };

_Static_assert(PP_LINK_MAX_WHOLE_PACKET == PP_LINK_MAX_DATAGRAM - sizeof(ENetProtocolHeader) -
                                               sizeof(ENetProtocolSendFragment),
               "ENet fragments anything larger");

pp_link_def pp_default_link_def(void)
{
    return (pp_link_def){
        .max_peers = 1,
        .timeout_ms = 10000,
        .handshake_ms = 5000,
        .max_backlog_bytes = 256 * 1024,
        .max_half_open = 512,
        .max_per_address = 256,
    };
}

static ENetAddress to_enet(pp_address address)
{
    ENetAddress out = {.port = address.port};
    memcpy(&out.host, address.host, sizeof out.host);
    return out;
}

pp_address pp_from_enet(ENetAddress address)
{
    pp_address out = {.port = address.port};
    memcpy(out.host, &address.host, sizeof out.host);
    return out;
}

static bool fail_to_open(const pp_link_def *def, int cause, pp_error *error)
{
    if (!def->listen) return pp_fail(error, PP_SYSTEM, "cannot open a socket: %s", strerror(cause));
    const char *why = cause == EADDRINUSE      ? "the port is in use"
                      : cause == EADDRNOTAVAIL ? "this machine does not have that address"
                                               : strerror(cause);
    const pp_address_text address = pp_address_format(def->address);
    return pp_fail(error, PP_SYSTEM, "cannot listen on UDP %s: %s", address.text, why);
}

static void configure_host(pp_link *link)
{
    ENetHost *host = link->host;
    host->mtu = PP_LINK_MAX_DATAGRAM;
    host->maximumPacketSize = PP_LINK_MAX_PACKET;
    host->maximumWaitingData = link->def.listen ? MAX_WAITING_BYTES : 16 * MAX_WAITING_BYTES;
    host->intercept = pp_link_intercept;
    for (int32_t peer = 0; peer < link->def.max_peers; peer++) {
        host->peers[peer].data = &link->slots[peer];
        host->peers[peer].mtu = PP_LINK_MAX_DATAGRAM;
    }
    if (link->def.max_peers == 1) return;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, PP_LINK_SOCKET_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, PP_LINK_SOCKET_BYTES);
}

pp_link *pp_link_open(const pp_link_def *def, pp_error *error)
{
    assert(def->max_peers >= 1 && def->max_peers <= PP_LINK_MAX_PEERS);
    pp_link *link = calloc(1, sizeof *link + (size_t)def->max_peers * sizeof(pp_slot));
    if (!link || enet_initialize() != 0) {
        free(link);
        pp_fail_memory(error);
        return NULL;
    }
    link->def = *def;
    link->swept_ms = pp_link_steady_clock();
    const ENetAddress address = to_enet(def->address);
    link->host =
        enet_host_create(def->listen ? &address : NULL, (size_t)def->max_peers, CHANNELS, 0, 0);
    if (!link->host) {
        fail_to_open(def, errno, error);
        pp_link_close(link);
        return NULL;
    }
    configure_host(link);
    return link;
}

void pp_link_close(pp_link *link)
{
    if (!link) return;
    enet_packet_destroy(link->lent);
    enet_host_destroy(link->host);
    enet_deinitialize();
    free(link->fast);
    free(link);
}

static void stir(pp_link *link, int32_t peer)
{
    if (link->fast) link->fast->stir(link, peer);
}

int32_t pp_link_connect(pp_link *link, pp_address address)
{
    const ENetAddress target = to_enet(address);
    ENetPeer *peer = enet_host_connect(link->host, &target, CHANNELS, 0);
    if (!peer) return -1;
    pp_slot_configure(peer);
    pp_slot_enter(link, peer->incomingPeerID, PP_SLOT_DIALLING);
    stir(link, peer->incomingPeerID);
    return peer->incomingPeerID;
}

/// What ENet holds for a packet beside its bytes, so that many small ones fill the backlog too.
static size_t cost_of(const ENetPacket *packet)
{
    return packet->dataLength + sizeof *packet + sizeof(ENetOutgoingCommand);
}

static void leave_backlog(ENetPacket *packet)
{
    pp_slot *slot = packet->userData;
    slot->backlog_bytes -= cost_of(packet);
}

bool pp_link_send(pp_link *link, int32_t peer, bool reliable, const void *bytes, size_t size)
{
    pp_slot *slot = &link->slots[peer];
    if (slot->stage != PP_SLOT_OPEN || size > PP_LINK_MAX_PACKET) return false;
    if (slot->backlog_bytes + size > link->def.max_backlog_bytes) {
        pp_slot_lose(link, peer, PP_LINK_BACKLOGGED);
        return false;
    }
    if (!reliable && link->fast && link->fast->send(link, peer, bytes, size)) return true;
    stir(link, peer);
    // Without the flag, a packet over the peer's MTU would silently become reliable.
    ENetPacket *packet = enet_packet_create(
        bytes, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (!packet) return false;
    packet->userData = slot;
    packet->freeCallback = leave_backlog;
    slot->backlog_bytes += cost_of(packet);
    // Some engines open one channel unless asked for more.
    ENetPeer *to = &link->host->peers[peer];
    if (enet_peer_send(to, !reliable && to->channelCount > 1, packet) == 0) return true;
    enet_packet_destroy(packet);
    return false;
}

void pp_link_prefetch(const pp_link *link, int32_t peer)
{
    const ENetPeer *to = &link->host->peers[peer];
    __builtin_prefetch(&link->slots[peer]);
    pp_prefetch(to, offsetof(ENetPeer, outgoingCommands));
    if (to->channelCount > 1) __builtin_prefetch(&to->channels[1]);
}

/// A failed send ends ENet's pass but is not tried again, so the next pass reaches later peers.
void pp_link_flush_every_slot(pp_link *link)
{
    for (int pass = 0; pass < MAX_FLUSH_PASSES; pass++) {
        pp_socket_status_clear();
        enet_host_flush(link->host);
        if (pp_socket_status_read() != PP_SOCKET_FAULT) return;
    }
}

void pp_link_flush(pp_link *link)
{
    pp_link_steady_clock();
    if (link->fast)
        link->fast->flush(link);
    else
        pp_link_flush_every_slot(link);
}

void pp_link_disconnect(pp_link *link, int32_t peer)
{
    stir(link, peer);
    const pp_slot_stage stage = link->slots[peer].stage;
    ENetPeer *enet_peer = &link->host->peers[peer];
    if (stage == PP_SLOT_OPEN) enet_peer_disconnect_later(enet_peer, 0);
    if (stage == PP_SLOT_DIALLING) enet_peer_disconnect_now(enet_peer, 0);
    if (stage == PP_SLOT_OPEN || stage == PP_SLOT_DIALLING || stage == PP_SLOT_LOST)
        pp_slot_enter(link, peer, stage == PP_SLOT_OPEN ? PP_SLOT_CLOSING : PP_SLOT_FREE);
}

pp_address pp_link_address(const pp_link *link)
{
    return pp_from_enet(link->host->address);
}

pp_address pp_link_peer_address(const pp_link *link, int32_t peer)
{
    return pp_from_enet(link->host->peers[peer].address);
}

size_t pp_link_backlog(const pp_link *link, int32_t peer)
{
    return link->slots[peer].backlog_bytes;
}

int32_t pp_link_round_trip_ms(const pp_link *link, int32_t peer)
{
    return (int32_t)link->host->peers[peer].roundTripTime;
}

double pp_link_loss(const pp_link *link, int32_t peer)
{
    const double loss = (double)link->host->peers[peer].packetLoss / ENET_PEER_PACKET_LOSS_SCALE;
    return loss < 1 ? loss : 1;
}

pp_link_traffic pp_link_count_traffic(pp_link *link)
{
    ENetHost *host = link->host;
    link->traffic.bytes_in += host->totalReceivedData;
    link->traffic.bytes_out += host->totalSentData;
    link->traffic.datagrams_in += host->totalReceivedPackets;
    link->traffic.datagrams_out += host->totalSentPackets;
    host->totalReceivedData = host->totalSentData = 0;
    host->totalReceivedPackets = host->totalSentPackets = 0;
    return link->traffic;
}

int32_t pp_link_receive_buffer_bytes(const pp_link *link)
{
    int bytes = 0;
#ifdef _WIN32
    int size = sizeof bytes;
#else
    socklen_t size = sizeof bytes;
#endif
    getsockopt(link->host->socket, SOL_SOCKET, SO_RCVBUF, (char *)&bytes, &size);
    // Linux reports double, to cover its own bookkeeping.
    return bytes / 2;
}

const char *pp_link_end_text(pp_link_end end)
{
    static const char *const texts[] = {
        [PP_LINK_CLOSED_BY_PEER] = "closed by the other end",
        [PP_LINK_NO_ANSWER] = "no answer",
        [PP_LINK_TIMED_OUT] = "timed out",
        [PP_LINK_BACKLOGGED] = "too much data was left unacknowledged",
    };
    return texts[end];
}
