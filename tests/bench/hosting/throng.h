// Many light clients on one thread, each with a socket of its own. Each takes a turn once a tick,
// and their turns are spread over the tick, as those of strangers would be.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PP_THRONG_MATCH_SIZE = 10, PP_THRONG_TICK_RATE = 60 };

/// Since the start, as the clients saw it. Bytes are of UDP payload.
typedef struct pp_throng_tally {
    /// Clients that have had an update, and things that should not have happened.
    int64_t playing, faults;
    int64_t updates, inputs, bytes_in, bytes_out;
} pp_throng_tally;

typedef struct pp_throng_def {
    int32_t count;
    /// NULL on failure. `context` is borrowed for the throng's life.
    void *(*create)(const void *context, int32_t number);
    void (*take_turn)(void *client, pp_throng_tally *tally);
    void (*destroy)(void *client);
    const void *context;
} pp_throng_def;

typedef struct pp_throng pp_throng;

/// NULL on failure.
pp_throng *pp_throng_start(const pp_throng_def *def);
pp_throng_tally pp_throng_count(pp_throng *throng);

/// False if a client met a fault, or if `throng` is NULL.
bool pp_throng_stop(pp_throng *throng);

/// Until this time of `pp_steady_clock_us`.
void pp_sleep_until(int64_t time_us);
