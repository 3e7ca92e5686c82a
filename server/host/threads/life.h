// Starting and stopping the shards' threads. server/host/shards.h has what may be asked of them.
#pragma once

#include "server/host/shard.h"
#include "server/host/shards.h"

typedef struct pp_shards_def {
    /// For each shard, but that their ports count up from its port, unless that is 0.
    pp_shard_def shard;
    int32_t count;
    /// By shard; 0 for the port that it listens on.
    uint16_t advertised_ports[PP_MAX_SHARDS];
} pp_shards_def;

/// Opens every port and resumes any matches. NULL on failure.
pp_shards *pp_shards_open(const pp_shards_def *def, pp_error *error);

/// Until the shards run.
const pp_link *pp_shards_link(const pp_shards *shards, int32_t shard);

/// Starts the threads. After a failure they stop by themselves, so run `loop` either way.
bool pp_shards_run(pp_shards *shards, uv_loop_t *loop, pp_error *error);

/// Drains as `pp_shards_drain` does, then stops the threads and tells the watchers.
void pp_shards_stop(pp_shards *shards, int64_t limit_ms);

/// Stops at once, and ends the matches for good.
void pp_shards_quit(pp_shards *shards);

/// After the loop has ended, or if they never ran. `shards` may be NULL.
void pp_shards_close(pp_shards *shards);
