// What a link keeps beside ENet's own state. Private to this folder.
#pragma once

#include "protocol/link/link.h"

#include <enet/enet.h>

typedef enum pp_slot_stage {
    PP_SLOT_FREE,
    /// A stranger has knocked, and the caller does not know yet.
    PP_SLOT_KNOCKING,
    PP_SLOT_DIALLING,
    PP_SLOT_OPEN,
    /// The caller has let it go, and the last packets are on their way.
    PP_SLOT_CLOSING,
    /// ENet has let it go, and the caller does not know yet.
    PP_SLOT_LOST,
} pp_slot_stage;

/// An ENet peer's `data` points at its slot for the link's whole life.
typedef struct pp_slot {
    pp_slot_stage stage;
    pp_link_end end;
    /// On ENet's clock: when the stage began, and when the peer last sent anything.
    uint32_t since_ms, heard_ms;
    /// Tells one stranger from the next in the same slot.
    uint32_t connect_id;
    size_t backlog_bytes;
    /// From a stranger, who is sent little more than this.
    size_t heard_bytes;
    /// The fast path has yet to flush it.
    bool stirred;
} pp_slot;

typedef enum pp_arrival { PP_ARRIVAL_NONE, PP_ARRIVAL_PACKET, PP_ARRIVAL_EVENT } pp_arrival;

/// Takes over the reading and the flushing of a link, which frees it.
typedef struct pp_fast_path {
    /// Gives a packet that ENet has not seen, or an event of ENet's.
    pp_arrival (*next)(pp_link *link, pp_link_event *packet, ENetEvent *event);
    /// Of an unreliable packet. False leaves it to ENet.
    bool (*send)(pp_link *link, int32_t peer, const void *bytes, size_t size);
    /// ENet has been given something to send to this peer.
    void (*stir)(pp_link *link, int32_t peer);
    void (*flush)(pp_link *link);
} pp_fast_path;

struct pp_link {
    pp_link_def def;
    ENetHost *host;
    /// NULL for a plain link.
    pp_fast_path *fast;
    /// The packet that the caller is reading.
    ENetPacket *lent;
    int32_t passes_left, knocks_left, lost_count;
    pp_link_traffic traffic;
    uint32_t swept_ms;
    pp_slot slots[];
};

/// Brings ENet's clock back to monotonic time if the wall clock has moved it, and returns it.
uint32_t pp_link_steady_clock(void);

/// Sees each datagram before ENet does.
int pp_link_intercept(ENetHost *host, ENetEvent *event);

/// Whether ENet may see the request to connect that has just come. It may free a slot for it.
bool pp_link_answer_knock(pp_link *link, uint32_t connect_id);

void pp_link_flush_every_slot(pp_link *link);

pp_address pp_from_enet(ENetAddress address);

/// ENet starts a handshake without a word, so this looks for one.
void pp_slot_notice_stranger(pp_link *link, int32_t index);

void pp_slot_enter(pp_link *link, int32_t peer, pp_slot_stage stage);

/// Takes timeouts and the throttle out of ENet's hands.
void pp_slot_configure(ENetPeer *peer);

/// Drops the connection now, and leaves an event for the caller.
void pp_slot_lose(pp_link *link, int32_t peer, pp_link_end end);

/// Frees the slots whose time is up, and hurries the resends of the rest.
void pp_slots_sweep(pp_link *link, uint32_t now_ms);
