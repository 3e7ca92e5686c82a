// Writes an unreliable packet's datagram as ENet would, and sends them in batches.
#include "protocol/link/express/state.h"

#include <errno.h>
#include <string.h>

/// A ping that is due this soon goes with a packet, and needs no datagram of its own.
enum { PING_EARLY_MS = 40 };

void pp_express_send_batch(const pp_link *link)
{
    pp_express *express = pp_express_of(link);
    pp_batch *out = &express->out;
    for (int32_t done = 0; done < out->count;) {
        const int sent = sendmmsg(link->host->socket, out->messages + done,
                                  (unsigned)(out->count - done), MSG_NOSIGNAL);
        // An error is that of the first datagram alone, which is lost as on any network.
        done += sent > 0 ? sent : errno != EINTR;
    }
    out->count = 0;
    express->out_size = 0;
}

static bool is_ping_due(const ENetHost *host, const ENetPeer *peer)
{
    return host->serviceTime - peer->lastReceiveTime + PING_EARLY_MS >= peer->pingInterval &&
           enet_list_empty(&peer->sentReliableCommands);
}

/// ENet may split or throttle a packet, and sends a reliable one when the numbers run out.
static bool is_plain(const ENetPeer *peer, size_t size)
{
    return peer->state == ENET_PEER_STATE_CONNECTED && peer->channelCount > PP_UNRELIABLE_CHANNEL &&
           peer->outgoingPeerID < ENET_PROTOCOL_MAXIMUM_PEER_ID && peer->incomingBandwidth == 0 &&
           peer->packetThrottle == ENET_PEER_PACKET_THROTTLE_SCALE &&
           size + PP_LINK_MAX_DATAGRAM - PP_LINK_MAX_WHOLE_PACKET <= peer->mtu &&
           peer->channels[PP_UNRELIABLE_CHANNEL].outgoingUnreliableSequenceNumber < UINT16_MAX;
}

static void write_header(uint8_t *to, ENetPeer *peer, size_t size)
{
    ENetChannel *channel = &peer->channels[PP_UNRELIABLE_CHANNEL];
    channel->outgoingUnreliableSequenceNumber++;
    const uint16_t word =
        htons((uint16_t)(peer->outgoingPeerID | peer->outgoingSessionID
                                                    << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    const ENetProtocolSendUnreliable command = {{ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE,
                                                 PP_UNRELIABLE_CHANNEL,
                                                 htons(channel->outgoingReliableSequenceNumber)},
                                                htons(channel->outgoingUnreliableSequenceNumber),
                                                htons((uint16_t)size)};
    memcpy(to, &word, sizeof word);
    memcpy(to + sizeof word, &command, sizeof command);
}

bool pp_express_send(pp_link *link, int32_t index, const void *bytes, size_t size)
{
    ENetHost *host = link->host;
    ENetPeer *peer = &host->peers[index];
    // What ENet has for the peer shares a datagram with this packet, and stays ahead of it.
    if (link->slots[index].stirred || !is_plain(peer, size)) return false;
    if (is_ping_due(host, peer)) {
        enet_peer_ping(peer);
        return false;
    }
    pp_express *express = pp_express_of(link);
    pp_batch *out = &express->out;
    if (out->count == PP_BATCH) pp_express_send_batch(link);
    const struct iovec part = {out->bytes + express->out_size, PP_EXPRESS_HEADER_BYTES + size};
    write_header(part.iov_base, peer, size);
    memcpy(out->bytes + express->out_size + PP_EXPRESS_HEADER_BYTES, bytes, size);
    out->parts[out->count] = part;
    out->addresses[out->count++] = (struct sockaddr_in){
        AF_INET, .sin_port = htons(peer->address.port), .sin_addr = {peer->address.host}};
    express->out_size += part.iov_len;
    peer->packetsSent++;
    host->totalSentPackets++;
    host->totalSentData += (uint32_t)part.iov_len;
    return true;
}

void pp_express_stir(pp_link *link, int32_t index)
{
    pp_express *express = pp_express_of(link);
    if (!link->slots[index].stirred) express->stirred[express->stirred_count++] = (uint16_t)index;
    link->slots[index].stirred = true;
}

/// ENet can flush only a whole host, so for a moment the host has just this slot.
static void flush_peer(ENetHost *host, int32_t index)
{
    const size_t slots = host->peerCount;
    host->peers += index;
    host->peerCount = 1;
    enet_host_flush(host);
    host->peers -= index;
    host->peerCount = slots;
}

void pp_express_flush(pp_link *link)
{
    pp_express *express = pp_express_of(link);
    pp_express_send_batch(link);
    for (int32_t n = 0; n < express->stirred_count; n++) {
        flush_peer(link->host, express->stirred[n]);
        link->slots[express->stirred[n]].stirred = false;
    }
    if (express->all_stirred) pp_link_flush_every_slot(link);
    express->stirred_count = 0;
    express->all_stirred = false;
}
