// How late each tick begins on a shard in this process, with recording on, under a throng.
#pragma once

#include "server/host/catalog/catalog.h"
#include "tests/bench/report.h"

typedef struct pp_lateness {
    /// Over every tick of the run. The spread is that of each second's own p99.
    pp_figure p99_ms;
    double median_ms, worst_ms;
} pp_lateness;

/// Replays go to `folder`, and are deleted.
bool pp_lateness_measure(pp_lateness *result, pp_catalog *catalog, const pp_game *game,
                         int32_t matches, const char *folder);
