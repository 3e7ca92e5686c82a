// Decides when a connection is dead. ENet would give up after six losses in a row of one ping,
// however much else arrives, and would hold a half-open slot for 31 seconds.
#include "protocol/link/slots.h"

#include "common/base/fixed.h"
#include "protocol/link/system.h"

enum {
    CLOCK_TOLERANCE_MS = 100,
    NEVER_MS = 24 * 60 * 60 * 1000 - 1,
    RECENTLY_MS = 1000,
    LEAST_RESEND_CAP_MS = 250,
};

uint32_t pp_link_steady_clock(void)
{
    const uint32_t steady_ms = (uint32_t)(pp_steady_clock_us() / 1000);
    const uint32_t enet_ms = enet_time_get();
    if (enet_ms - steady_ms + CLOCK_TOLERANCE_MS <= 2 * CLOCK_TOLERANCE_MS) return enet_ms;
    enet_time_set(steady_ms);
    return steady_ms;
}

void pp_slot_enter(pp_link *link, int32_t peer, pp_slot_stage stage)
{
    pp_slot *slot = &link->slots[peer];
    link->lost_count += (stage == PP_SLOT_LOST) - (slot->stage == PP_SLOT_LOST);
    slot->stage = stage;
    slot->since_ms = slot->heard_ms = pp_link_steady_clock();
    slot->connect_id = link->host->peers[peer].connectID;
}

void pp_slot_configure(ENetPeer *peer)
{
    enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    if (peer->mtu > PP_LINK_MAX_DATAGRAM) peer->mtu = PP_LINK_MAX_DATAGRAM;
    // A throttle that may fall drops unreliable packets whenever the round trip jitters.
    if (peer->state == ENET_PEER_STATE_CONNECTED)
        enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

void pp_slot_lose(pp_link *link, int32_t peer, pp_link_end end)
{
    enet_peer_disconnect_now(&link->host->peers[peer], 0);
    pp_slot_enter(link, peer, PP_SLOT_LOST);
    link->slots[peer].end = end;
}

/// ENet doubles the wait after each loss without bound, which stalls a lossy link for seconds.
static void cap_resend_waits(ENetPeer *peer, uint32_t now_ms)
{
    const uint32_t cap_ms = (uint32_t)pp_max64(
        peer->roundTripTime + 4 * peer->roundTripTimeVariance, LEAST_RESEND_CAP_MS);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent);
         at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout <= cap_ms) continue;
        command->roundTripTimeout = cap_ms;
        peer->nextTimeout = now_ms;
    }
}

static bool has_passed(uint32_t now_ms, uint32_t since_ms, int32_t duration_ms)
{
    return (int32_t)(now_ms - since_ms) >= duration_ms;
}

void pp_slot_notice_stranger(pp_link *link, int32_t index)
{
    const ENetPeer *peer = &link->host->peers[index];
    const pp_slot *slot = &link->slots[index];
    const bool known = slot->stage == PP_SLOT_KNOCKING && slot->connect_id == peer->connectID;
    if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT || known) return;
    pp_slot_enter(link, index, PP_SLOT_KNOCKING);
    link->slots[index].heard_bytes = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolConnect);
}

/// An unproven address is answered again only while that keeps within twice what it has sent.
static void ration_answers(ENetPeer *peer, const pp_slot *slot, uint32_t now_ms)
{
    if (enet_list_empty(&peer->sentReliableCommands)) return;
    ENetOutgoingCommand *answer = enet_list_front(&peer->sentReliableCommands);
    const size_t size = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolVerifyConnect);
    if ((answer->sendAttempts + 1U) * size <= 2 * slot->heard_bytes)
        cap_resend_waits(peer, now_ms);
    else
        answer->roundTripTimeout = NEVER_MS;
}

static void sweep_slot(pp_link *link, int32_t index, uint32_t now_ms)
{
    ENetPeer *peer = &link->host->peers[index];
    const pp_slot *slot = &link->slots[index];
    switch (slot->stage) {
    case PP_SLOT_FREE:
    case PP_SLOT_LOST: return;
    case PP_SLOT_KNOCKING:
    case PP_SLOT_CLOSING:
        if (!has_passed(now_ms, slot->since_ms, link->def.handshake_ms)) break;
        enet_peer_reset(peer);
        pp_slot_enter(link, index, PP_SLOT_FREE);
        return;
    case PP_SLOT_DIALLING:
    case PP_SLOT_OPEN:
        if (!has_passed(now_ms, slot->heard_ms, link->def.timeout_ms)) break;
        pp_slot_lose(link, index,
                     slot->stage == PP_SLOT_OPEN ? PP_LINK_TIMED_OUT : PP_LINK_NO_ANSWER);
        return;
    }
    if (slot->stage == PP_SLOT_KNOCKING)
        ration_answers(peer, slot, now_ms);
    else if (slot->stage == PP_SLOT_DIALLING || !has_passed(now_ms, slot->heard_ms, RECENTLY_MS))
        cap_resend_waits(peer, now_ms);
}

void pp_slots_sweep(pp_link *link, uint32_t now_ms)
{
    link->traffic.half_open = 0;
    for (int32_t index = 0; index < link->def.max_peers; index++) {
        pp_slot_notice_stranger(link, index);
        sweep_slot(link, index, now_ms);
        link->traffic.half_open += link->slots[index].stage == PP_SLOT_KNOCKING;
    }
    link->swept_ms = now_ms;
}
