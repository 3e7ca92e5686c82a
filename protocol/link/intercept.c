// A first look at each datagram, before ENet gives its sender a slot.
#include "protocol/link/slots.h"

#include <string.h>

enum { PASS = 0, DROP = 1 };

/// ENet answers a connect with the MTU that was asked for, and both ends then keep to that. So
/// lowering the request holds stock clients to our limit too.
static void lower_requested_mtu(uint8_t *command, size_t size)
{
    ENetProtocolConnect connect;
    if (size < sizeof connect) return;
    memcpy(&connect, command, sizeof connect);
    if ((connect.header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT ||
        ENET_NET_TO_HOST_32(connect.mtu) <= PP_LINK_MAX_DATAGRAM)
        return;
    connect.mtu = ENET_HOST_TO_NET_32(PP_LINK_MAX_DATAGRAM);
    memcpy(command, &connect, sizeof connect);
}

static void note_heard(const ENetHost *host, const ENetPeer *peer)
{
    pp_slot *slot = peer->data;
    if (peer->address.host == host->receivedAddress.host &&
        peer->address.port == host->receivedAddress.port)
        slot->heard_ms = host->serviceTime;
}

int pp_link_intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    // Nothing can be sent to port 0, and a failed send cuts ENet's pass short.
    if (host->receivedDataLength < sizeof(ENetProtocolHeader) || host->receivedAddress.port == 0)
        return DROP;
    const unsigned word = (unsigned)host->receivedData[0] << 8 | host->receivedData[1];
    const unsigned peer = word & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (peer < host->peerCount) note_heard(host, &host->peers[peer]);
    if (peer != ENET_PROTOCOL_MAXIMUM_PEER_ID) return PASS;

    // Only a listener is bound to a port of its own.
    if (host->address.port == 0) return DROP;
    const size_t header_size = word & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                                   ? sizeof(ENetProtocolHeader)
                                   : offsetof(ENetProtocolHeader, sentTime);
    lower_requested_mtu(host->receivedData + header_size, host->receivedDataLength - header_size);
    return PASS;
}
