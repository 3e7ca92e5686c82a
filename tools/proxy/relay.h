// Carries UDP between many clients and one server, through an impaired network.
#pragma once

#include "protocol/link/link.h"
#include "tools/impairment/impairment.h"

#include <uv.h>

typedef struct pp_relay_def {
    /// Port 0 picks a free one to listen at.
    pp_address listen, server;
    pp_impairment_def network;
    uint64_t seed;
    int32_t max_clients;
    size_t max_held_bytes;
} pp_relay_def;

typedef enum pp_relay_way { PP_TO_SERVER, PP_TO_CLIENTS, PP_RELAY_WAYS } pp_relay_way;

/// Datagrams. `lost` is by the seed, and `overflowed` for want of room or because a send failed.
typedef struct pp_relay_traffic {
    int64_t received, bytes, lost, duplicated, reordered, overflowed, delivered;
} pp_relay_traffic;

typedef struct pp_relay_stats {
    /// `turned_away` counts the datagrams of clients for whom there was no place.
    int64_t clients, turned_away;
    pp_relay_traffic ways[PP_RELAY_WAYS];
} pp_relay_stats;

typedef struct pp_relay pp_relay;

/// NULL on failure. It works while `loop` runs.
pp_relay *pp_relay_open(uv_loop_t *loop, const pp_relay_def *def, pp_error *error);

/// Its memory is freed when the loop next runs.
void pp_relay_close(pp_relay *relay);

/// Frees the places of clients that have long been silent. Call it now and then.
void pp_relay_expire(pp_relay *relay, int64_t now_us);

/// Where it listens, with the port that it was given.
pp_address pp_relay_address(const pp_relay *relay);

pp_relay_stats pp_relay_stats_of(const pp_relay *relay);

/// No datagram may be held for as long as this.
enum { PP_RELAY_IDLE_SECONDS = 60 };
