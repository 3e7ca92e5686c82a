// Links on loopback, and a machine for them that can misbehave.
#pragma once

#include "protocol/link/link.h"
#include "tests/support/random.h"

#include <enet/enet.h>

/// The machine that ENet runs on. Each test has a process of its own.
extern struct machine {
    time_t clock_step_s;
    uint16_t refused_port;
    int32_t loss_percent;
    pp_random random;
    size_t largest_datagram;
    /// The last datagram that anyone sent, and how many have gone in batches.
    int last_fd;
    size_t last_size;
    uint8_t last[ENET_PROTOCOL_MAXIMUM_MTU];
    int32_t batched;
} machine;

/// One end, and what it has been told.
typedef struct end {
    pp_link *link;
    int32_t peer, connects, packets, disconnects;
    size_t last_size;
    pp_link_end why;
    /// Of every packet's channel and bytes, in order.
    uint64_t hash;
} end;

extern const uint8_t payload[PP_LINK_MAX_PACKET + 1];

void turn(end *at);

/// The same without waiting afterwards.
void hasty_turn(end *at);

#define TURN_UNTIL(a, b, condition) \
    while (!(condition)) turn(a), turn(b)

end open_end_with(pp_link_def def, bool express);

/// A listener takes the fast path if PP_EXPRESS is set, so that the same tests hold both.
end open_end(pp_link_def def);

pp_link_def listener(int32_t max_peers);
end dial(end *server);
void close_both(end *a, end *b);
ENetAddress enet_address_of(const end *server);
