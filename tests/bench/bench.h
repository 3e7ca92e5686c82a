// Timing for the benchmarks. Rivals take turns within one run, so that their ratio holds on a busy
// machine even when their times do not.
#pragma once

#include "tests/bench/report.h"

#include <stddef.h>
#include <stdint.h>

typedef struct pp_timed {
    /// Does a few milliseconds of work, and returns how many items that was.
    int64_t (*run)(void *context);
    void *context;
    /// Each sample follows a run that is not timed, to refill the caches that its rivals emptied.
    bool warms_up;
    /// Nanoseconds of this thread's CPU time per item.
    pp_figure ns;
} pp_timed;

void pp_bench_time(pp_timed *rivals, int count);

/// This thread's CPU time.
int64_t pp_bench_now_ns(void);

/// What the process has allocated and not freed.
size_t pp_bench_heap_bytes(void);

// Each prints its details, adds to the report, and returns false if its work gave a wrong answer.
bool pp_bench_rays(void);
bool pp_bench_ticks(void);
bool pp_bench_deltas(void);
bool pp_bench_replays(void);
bool pp_bench_meshes(void);
bool pp_bench_servers(void);
bool pp_bench_matches(void);
bool pp_bench_lateness(void);
