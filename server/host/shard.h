// One port and its matches, run by a timer on a libuv loop.
#pragma once

#include "server/host/archive/archive.h"
#include "server/host/websocket/hatch.h"

#include <uv.h>

typedef struct pp_shard_def {
    pp_core_def core;
    pp_link_def link;
    int32_t max_clients, bots;
    void (*after_turn)(void *context, int64_t now_us);
    void *context;
    /// Borrowed, or NULL. With `resume`, the shard takes up its unfinished matches.
    pp_archive *archive;
    bool resume;
    /// Borrowed, or NULL if it takes no WebSockets.
    const pp_web_policy *web;
} pp_shard_def;

typedef struct pp_shard pp_shard;

/// It runs while `loop` does. NULL on failure.
pp_shard *pp_shard_start(uv_loop_t *loop, const pp_shard_def *def, pp_error *error);

/// Tells the clients and ends every match. It runs the loop out, and frees the shard.
void pp_shard_stop(pp_shard *shard);

pp_core *pp_shard_core(const pp_shard *shard);
pp_gate *pp_shard_gate(const pp_shard *shard);
pp_hatch *pp_shard_hatch(const pp_shard *shard);
