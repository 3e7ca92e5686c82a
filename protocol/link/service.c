// What comes in on a link.
#include "protocol/link/slots.h"
#include "protocol/link/system.h"

enum {
    /// A pass reads up to 256 datagrams, and ends early at a new connection or a fault.
    MAX_PASSES = 64,
    /// Each request to connect costs a scan of the slots.
    MAX_KNOCKS = 256,
    SWEEP_INTERVAL_MS = 50,
};

void pp_link_service(pp_link *link)
{
    link->host->serviceTime = pp_link_steady_clock();
    link->passes_left = MAX_PASSES;
    link->knocks_left = MAX_KNOCKS;
}

static bool read_through_enet(pp_link *link, ENetEvent *event)
{
    while (link->passes_left > 0) {
        link->passes_left--;
        pp_socket_status_clear();
        // -1 is no reason to stop: an oversized datagram or one failed send causes it.
        const int result = enet_host_service(link->host, event, 0);
        if (pp_socket_status_read() == PP_SOCKET_DRY) link->passes_left = 0;
        if (result > 0) return true;
    }
    return false;
}

/// Nothing is read while an event waits: a disconnect would discard the packets before it, and with
/// them the reason.
static pp_arrival next_arrival(pp_link *link, pp_link_event *packet, ENetEvent *event)
{
    if (enet_host_check_events(link->host, event) > 0) return PP_ARRIVAL_EVENT;
    if (link->fast) return link->fast->next(link, packet, event);
    return read_through_enet(link, event) ? PP_ARRIVAL_EVENT : PP_ARRIVAL_NONE;
}

/// False for an event that the caller has no use for.
static bool translate(pp_link *link, const ENetEvent *in, pp_link_event *out)
{
    const int32_t peer = in->peer->incomingPeerID;
    const pp_slot_stage stage = link->slots[peer].stage;
    *out = (pp_link_event){.peer = peer};
    if (in->type == ENET_EVENT_TYPE_CONNECT) {
        pp_slot_configure(in->peer);
        pp_slot_enter(link, peer, PP_SLOT_OPEN);
        out->kind = PP_LINK_CONNECTED;
        return true;
    }
    if (in->type == ENET_EVENT_TYPE_RECEIVE) {
        link->lent = in->packet;
        out->kind = PP_LINK_PACKET;
        out->reliable = in->channelID == 0;
        out->bytes = in->packet->data;
        out->size = in->packet->dataLength;
        return stage == PP_SLOT_OPEN;
    }
    pp_slot_enter(link, peer, PP_SLOT_FREE);
    out->kind = PP_LINK_DISCONNECTED;
    out->end = stage == PP_SLOT_OPEN ? PP_LINK_CLOSED_BY_PEER : PP_LINK_NO_ANSWER;
    return stage == PP_SLOT_OPEN || stage == PP_SLOT_DIALLING;
}

static bool next_lost(pp_link *link, pp_link_event *event)
{
    for (int32_t peer = 0; link->lost_count > 0; peer++) {
        if (link->slots[peer].stage != PP_SLOT_LOST) continue;
        pp_slot_enter(link, peer, PP_SLOT_FREE);
        *event = (pp_link_event){
            .kind = PP_LINK_DISCONNECTED, .peer = peer, .end = link->slots[peer].end};
        return true;
    }
    return false;
}

static void take_back_packet(pp_link *link)
{
    if (link->lent) enet_packet_destroy(link->lent);
    link->lent = NULL;
}

bool pp_link_next(pp_link *link, pp_link_event *event)
{
    take_back_packet(link);
    if (next_lost(link, event)) return true;
    ENetEvent in;
    for (pp_arrival kind; (kind = next_arrival(link, event, &in)); take_back_packet(link))
        if (kind == PP_ARRIVAL_PACKET || translate(link, &in, event)) return true;

    // Only after reading, so that a pause of our own does not pass for the peers' silence.
    const uint32_t now_ms = link->host->serviceTime;
    if (now_ms - link->swept_ms >= SWEEP_INTERVAL_MS) pp_slots_sweep(link, now_ms);
    return next_lost(link, event);
}

void pp_link_wait(pp_link *link, int32_t timeout_ms)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(link->host->socket, &condition, (enet_uint32)timeout_ms);
}

static bool is_closing(const pp_link *link)
{
    for (int32_t peer = 0; peer < link->def.max_peers; peer++)
        if (link->slots[peer].stage == PP_SLOT_CLOSING) return true;
    return false;
}

void pp_link_linger(pp_link *link, int32_t timeout_ms)
{
    const uint32_t start_ms = pp_link_steady_clock();
    while (is_closing(link) && (int32_t)(pp_link_steady_clock() - start_ms) < timeout_ms) {
        pp_link_flush(link);
        pp_link_wait(link, 5);
        pp_link_service(link);
        for (pp_link_event event; pp_link_next(link, &event);) continue;
    }
}
