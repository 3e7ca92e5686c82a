// A first look at each datagram, before ENet gives its sender a slot.
#include "protocol/link/slots.h"

#include <string.h>

enum { PASS = 0, DROP = 1 };

static pp_link *link_of(const ENetHost *host)
{
    return (pp_link *)(void *)((char *)host->peers[0].data - offsetof(pp_link, slots));
}

static int drop_junk(pp_link *link)
{
    link->traffic.junk_datagrams++;
    return DROP;
}

static int inspect_knock(pp_link *link, uint8_t *command, size_t size)
{
    ENetProtocolConnect connect;
    if (!link->def.listen || size < sizeof connect) return drop_junk(link);
    memcpy(&connect, command, sizeof connect);
    if ((connect.header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT)
        return drop_junk(link);
    if (!pp_link_answer_knock(link, connect.connectID)) return DROP;
    // ENet answers with the MTU that was asked for, and both ends then keep to that. So lowering
    // the request holds stock clients to our limit too.
    if (ENET_NET_TO_HOST_32(connect.mtu) > PP_LINK_MAX_DATAGRAM)
        connect.mtu = ENET_HOST_TO_NET_32(PP_LINK_MAX_DATAGRAM);
    memcpy(command, &connect, sizeof connect);
    return PASS;
}

static int note_heard(pp_link *link, const ENetPeer *peer)
{
    const ENetHost *host = link->host;
    if (peer->state == ENET_PEER_STATE_DISCONNECTED ||
        peer->address.host != host->receivedAddress.host ||
        peer->address.port != host->receivedAddress.port)
        return drop_junk(link);
    pp_slot *slot = peer->data;
    slot->heard_ms = host->serviceTime;
    slot->heard_bytes += host->receivedDataLength;
    return PASS;
}

int pp_link_intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    pp_link *link = link_of(host);
    // Nothing can be sent to port 0, and a failed send cuts ENet's pass short.
    if (host->receivedDataLength < sizeof(ENetProtocolHeader) || host->receivedAddress.port == 0)
        return drop_junk(link);
    const unsigned word = (unsigned)host->receivedData[0] << 8 | host->receivedData[1];
    const unsigned peer = word & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (peer < host->peerCount) return note_heard(link, &host->peers[peer]);
    if (peer != ENET_PROTOCOL_MAXIMUM_PEER_ID) return drop_junk(link);
    const size_t header_size = word & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                                   ? sizeof(ENetProtocolHeader)
                                   : offsetof(ENetProtocolHeader, sentTime);
    return inspect_knock(link, host->receivedData + header_size,
                         host->receivedDataLength - header_size);
}
