// Speaks to the Agones sidecar on loopback, through its REST interface, on the main loop.
#pragma once

#include "server/core/log.h"
#include "server/host/shards.h"

#include <uv.h>

typedef struct pp_agones pp_agones;

typedef struct pp_agones_def {
    uint16_t port;
    /// For `pp_shards_drain`.
    int64_t drain_limit_ms;
    /// Borrowed.
    const pp_log *log;
} pp_agones_def;

/// The sidecar need not be there yet. Even after a failure, stop the shards, run the loop and free
/// `*agones`.
bool pp_agones_start(pp_agones **agones, uv_loop_t *loop, pp_shards *shards,
                     const pp_agones_def *def, pp_error *error);

/// Once the loop has run out. `agones` may be NULL.
void pp_agones_free(pp_agones *agones);
