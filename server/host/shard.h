// One port and its matches, run by a timer on a libuv loop.
#pragma once

#include "server/host/archive/archive.h"
#include "server/host/gate.h"
#include "server/host/logger.h"

#include <uv.h>

typedef struct pp_shard_def {
    pp_core_def core;
    pp_address address;
    int32_t max_clients, bots;
    /// Borrowed. It is flushed after each turn.
    pp_logger *logger;
    /// Borrowed, or NULL. With `resume`, the shard takes up its unfinished matches.
    pp_archive *archive;
    bool resume;
} pp_shard_def;

typedef struct pp_shard pp_shard;

/// It runs while `loop` does. NULL on failure.
pp_shard *pp_shard_start(uv_loop_t *loop, const pp_shard_def *def, pp_error *error);

/// Tells the clients and ends every match. The loop must run once more to free the shard.
void pp_shard_stop(pp_shard *shard);

const pp_link *pp_shard_link(const pp_shard *shard);
