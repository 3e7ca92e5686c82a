// Decides whether a stranger who knocks gets a slot. Its address may be forged, and ENet has no
// defence of its own against that.
#include "protocol/link/slots.h"
#include "protocol/link/system.h"

/// A handshake is not pushed out before an honest client could have finished it.
enum { SHELTER_MS = 500 };

typedef struct survey {
    /// The slot that ENet would give out, the oldest handshake, and the knocker's own; or -1.
    int32_t vacant, oldest, own;
    /// `pending` counts the knocking address's slots that are not open.
    int32_t half_open, pending;
} survey;

static void survey_handshake(pp_link *link, int32_t index, uint32_t connect_id, survey *found)
{
    const ENetPeer *peer = &link->host->peers[index];
    const ENetAddress from = link->host->receivedAddress;
    pp_slot_notice_stranger(link, index);
    found->half_open++;
    if (peer->address.host == from.host && peer->address.port == from.port &&
        peer->connectID == connect_id)
        found->own = index;
    if (found->oldest < 0 ||
        (int32_t)(link->slots[index].since_ms - link->slots[found->oldest].since_ms) < 0)
        found->oldest = index;
}

static survey survey_slots(pp_link *link, uint32_t connect_id)
{
    survey found = {.vacant = -1, .oldest = -1, .own = -1};
    for (int32_t index = link->def.max_peers - 1; index >= 0; index--) {
        const ENetPeer *peer = &link->host->peers[index];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            found.vacant = index;
            continue;
        }
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
            survey_handshake(link, index, connect_id, &found);
        found.pending += link->slots[index].stage != PP_SLOT_OPEN &&
                         peer->address.host == link->host->receivedAddress.host;
    }
    return found;
}

static bool evict_oldest(pp_link *link, survey *found)
{
    const int32_t oldest = found->oldest;
    if (oldest < 0 ||
        (int32_t)(link->host->serviceTime - link->slots[oldest].since_ms) < SHELTER_MS)
        return false;
    enet_peer_reset(&link->host->peers[oldest]);
    pp_slot_enter(link, oldest, PP_SLOT_FREE);
    link->traffic.evicted_handshakes++;
    if (found->vacant < 0 || oldest < found->vacant) found->vacant = oldest;
    return true;
}

/// The answer's sequence number must be echoed to finish the handshake. ENet's is always 1, which
/// lets a forger finish it blind; any ENet client echoes a random one just as well.
static void set_challenge(ENetPeer *peer)
{
    uint16_t secret;
    if (pp_draw_secret(&secret)) peer->outgoingReliableSequenceNumber = secret;
}

static bool find_slot(pp_link *link, uint32_t connect_id)
{
    survey found = survey_slots(link, connect_id);
    if (found.own >= 0) {
        link->slots[found.own].heard_bytes += link->host->receivedDataLength;
        return true;
    }
    const bool exempt = !link->def.limit_loopback &&
                        pp_address_is_loopback(pp_from_enet(link->host->receivedAddress));
    if (!exempt && found.pending >= link->def.max_per_address) return false;
    const bool crowded = found.vacant < 0 || found.half_open >= link->def.max_half_open;
    if (crowded && !evict_oldest(link, &found)) return false;
    set_challenge(&link->host->peers[found.vacant]);
    return true;
}

bool pp_link_answer_knock(pp_link *link, uint32_t connect_id)
{
    const bool answered = link->knocks_left-- > 0 && find_slot(link, connect_id);
    link->traffic.ignored_knocks += !answered;
    return answered;
}
