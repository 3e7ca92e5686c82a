// What the fast path holds. Private to this folder.
#pragma once

#include "protocol/link/slots.h"

enum {
    PP_BATCH = 64,
    /// Beyond any MTU that a peer is given, and not a multiple of a page, which caches dislike.
    PP_BATCH_ROOM = 1600,
    /// Of a datagram that is one unreliable packet: the peer, and then the command.
    PP_PEER_WORD_BYTES = offsetof(ENetProtocolHeader, sentTime),
    PP_EXPRESS_HEADER_BYTES = PP_PEER_WORD_BYTES + sizeof(ENetProtocolSendUnreliable),
    PP_UNRELIABLE_CHANNEL = 1,
};

typedef struct pp_batch {
    int32_t count;
    struct mmsghdr messages[PP_BATCH];
    struct iovec parts[PP_BATCH];
    struct sockaddr_in addresses[PP_BATCH];
    uint8_t bytes[PP_BATCH * PP_BATCH_ROOM];
} pp_batch;

typedef struct pp_express {
    pp_fast_path path;
    /// When ENet last looked at every slot.
    uint32_t scanned_ms;
    /// The peers that ENet may have something to send to. A new handshake may be in any slot.
    bool all_stirred;
    int32_t stirred_count;
    uint16_t stirred[PP_LINK_MAX_PEERS];
    /// The next of `in`, and the bytes of `out` that are used.
    int32_t next;
    size_t out_size;
    pp_batch in, out;
} pp_express;

static inline pp_express *pp_express_of(const pp_link *link)
{
    return (pp_express *)link->fast;
}

/// Has ENet take this datagram, or none, and send nothing. Returns as `enet_host_service` does.
int pp_express_hand_over(ENetHost *host, const struct mmsghdr *datagram, ENetEvent *event);

/// Has ENet resend and ping as is due, and read nothing.
int pp_express_scan(ENetHost *host, ENetEvent *event);

/// Whether ENet's reading is ours.
bool pp_express_has_hold(ENetHost *host);

/// ENet may send only after this, or its packets would overtake those that are batched.
void pp_express_send_batch(const pp_link *link);

// The members of `path`.
pp_arrival pp_express_next(pp_link *link, pp_link_event *packet, ENetEvent *event);
bool pp_express_send(pp_link *link, int32_t index, const void *bytes, size_t size);
void pp_express_stir(pp_link *link, int32_t index);
void pp_express_flush(pp_link *link);
