#include "server/host/health.h"

int32_t pp_health_stuck_shard(pp_shards *shards)
{
    for (int32_t n = 0; n < pp_shards_count(shards); n++)
        if (pp_shards_status(shards, n).silent_us > PP_SHARD_PATIENCE_MS * INT64_C(1000)) return n;
    return -1;
}

const char *pp_health_why_unready(pp_shards *shards)
{
    if (pp_shards_are_draining(shards)) return "draining";
    if (pp_health_stuck_shard(shards) >= 0) return "a shard has stopped ticking";
    for (int32_t n = 0; n < pp_shards_count(shards); n++)
        if (pp_shards_status(shards, n).census.overloaded) return "overloaded";
    return NULL;
}
