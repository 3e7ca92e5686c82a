// Whether the shards are alive, and whether they would take a match.
#pragma once

#include "server/host/shards.h"

/// The first shard that has stopped taking turns, or -1.
int32_t pp_health_stuck_shard(pp_shards *shards);

/// Why no new match should be sent here, or NULL.
const char *pp_health_why_unready(pp_shards *shards);
