// Reads in batches. A datagram that is just a peer's next unreliable packet goes straight to the
// caller, and ENet gets every other.
#include "protocol/link/express/state.h"

#include <errno.h>
#include <string.h>

enum {
    /// Resends and pings wait for a scan of every slot.
    SCAN_INTERVAL_MS = 15,
};

static unsigned peer_word_of(const pp_batch *in, int32_t n)
{
    const uint8_t *bytes = in->parts[n].iov_base;
    return (unsigned)bytes[0] << 8 | bytes[1];
}

/// -1 if the datagram names none.
static int32_t slot_of(const pp_link *link, const pp_batch *in, int32_t n)
{
    const int32_t index = (int32_t)(peer_word_of(in, n) & ENET_PROTOCOL_MAXIMUM_PEER_ID);
    return index < link->def.max_peers ? index : -1;
}

/// Each peer has left the cache since its last datagram. This waits for all of them at once.
static void prefetch_peers(const pp_link *link, const pp_batch *in)
{
    for (int32_t n = 0; n < in->count; n++) {
        const int32_t index = slot_of(link, in, n);
        if (index < 0) continue;
        const ENetPeer *peer = &link->host->peers[index];
        __builtin_prefetch(&link->slots[index]);
        __builtin_prefetch(&peer->address);
        if (peer->channelCount > PP_UNRELIABLE_CHANNEL)
            __builtin_prefetch(&peer->channels[PP_UNRELIABLE_CHANNEL].incomingUnreliableCommands);
    }
}

static bool read_batch(pp_link *link, pp_express *express)
{
    while (link->passes_left > 0) {
        link->passes_left--;
        const int count =
            recvmmsg(link->host->socket, express->in.messages, PP_BATCH, MSG_DONTWAIT, NULL);
        if (count < 0 ? errno == EAGAIN : count < PP_BATCH) link->passes_left = 0;
        if (count <= 0) continue;
        express->in.count = count;
        express->next = 0;
        prefetch_peers(link, &express->in);
        return true;
    }
    return false;
}

static bool is_from(const ENetPeer *peer, const pp_batch *in, int32_t n)
{
    const unsigned session = (unsigned)peer->incomingSessionID
                             << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    return peer->state == ENET_PEER_STATE_CONNECTED &&
           peer_word_of(in, n) == (peer->incomingPeerID | session) &&
           peer->address.host == in->addresses[n].sin_addr.s_addr &&
           peer->address.port == ntohs(in->addresses[n].sin_port);
}

/// Moves the channel on, as ENet would, if the datagram is one packet that it would deliver now.
static bool take_in_sequence(ENetPeer *peer, const uint8_t *bytes, size_t size)
{
    if (size < PP_EXPRESS_HEADER_BYTES || peer->channelCount <= PP_UNRELIABLE_CHANNEL) return false;
    ENetProtocolSendUnreliable command;
    memcpy(&command, bytes + PP_PEER_WORD_BYTES, sizeof command);
    ENetChannel *channel = &peer->channels[PP_UNRELIABLE_CHANNEL];
    const uint16_t number = ntohs(command.unreliableSequenceNumber);
    if (command.header.command != ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
        command.header.channelID != PP_UNRELIABLE_CHANNEL ||
        ntohs(command.dataLength) != size - PP_EXPRESS_HEADER_BYTES ||
        ntohs(command.header.reliableSequenceNumber) != channel->incomingReliableSequenceNumber ||
        number <= channel->incomingUnreliableSequenceNumber ||
        !enet_list_empty(&channel->incomingUnreliableCommands))
        return false;
    channel->incomingUnreliableSequenceNumber = number;
    return true;
}

static bool take_packet(pp_link *link, const pp_batch *in, int32_t n, pp_link_event *packet)
{
    const int32_t index = slot_of(link, in, n);
    if (index < 0 || link->slots[index].stage != PP_SLOT_OPEN) return false;
    ENetHost *host = link->host;
    const uint8_t *bytes = in->parts[n].iov_base;
    const unsigned size = in->messages[n].msg_len;
    if (!is_from(&host->peers[index], in, n) || !take_in_sequence(&host->peers[index], bytes, size))
        return false;
    host->totalReceivedPackets++;
    host->totalReceivedData += size;
    link->slots[index].heard_ms = host->serviceTime;
    *packet = (pp_link_event){.kind = PP_LINK_PACKET,
                              .peer = index,
                              .bytes = bytes + PP_EXPRESS_HEADER_BYTES,
                              .size = size - PP_EXPRESS_HEADER_BYTES};
    return true;
}

static bool hand_over(pp_link *link, pp_express *express, int32_t n, ENetEvent *event)
{
    const int32_t index = slot_of(link, &express->in, n);
    if (index < 0)
        express->all_stirred = true;
    else
        pp_express_stir(link, index);
    return pp_express_hand_over(link->host, &express->in.messages[n], event) > 0;
}

/// A failed send ends a scan early, and then the next turn scans again.
static bool scan_if_due(pp_link *link, pp_express *express, ENetEvent *event)
{
    if (link->host->serviceTime - express->scanned_ms < SCAN_INTERVAL_MS) return false;
    pp_express_send_batch(link);
    const int result = pp_express_scan(link->host, event);
    if (result >= 0) express->scanned_ms = link->host->serviceTime;
    return result > 0;
}

pp_arrival pp_express_next(pp_link *link, pp_link_event *packet, ENetEvent *event)
{
    pp_express *express = pp_express_of(link);
    while (express->next < express->in.count || read_batch(link, express)) {
        const int32_t n = express->next++;
        if (express->in.messages[n].msg_hdr.msg_flags & MSG_TRUNC)
            link->traffic.junk_datagrams++;
        else if (take_packet(link, &express->in, n, packet))
            return PP_ARRIVAL_PACKET;
        else if (hand_over(link, express, n, event))
            return PP_ARRIVAL_EVENT;
    }
    return scan_if_due(link, express, event) ? PP_ARRIVAL_EVENT : PP_ARRIVAL_NONE;
}
