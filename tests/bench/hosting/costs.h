// What a server under a throng costs, sampled a second at a time.
#pragma once

#include "tests/bench/hosting/throng.h"
#include "tests/bench/report.h"

#include <time.h>

enum {
    PP_COST_ROUNDS = 3,
    PP_COST_SECONDS = 4,
    PP_COST_SAMPLES = PP_COST_ROUNDS * PP_COST_SECONDS
};

typedef struct pp_costs {
    /// User and system time of all threads, for each update that reached a client.
    double cpu_us[PP_COST_SAMPLES];
    int sample_count;
    /// The growth of resident memory over that of the idle server, for each match.
    double memory_kb[PP_COST_ROUNDS];
    int round_count;
    /// Of the last round: ticks a second for a client, and the payload of a tick.
    double update_rate, input_rate, update_bytes, input_bytes;
} pp_costs;

/// Waits until all play and have warmed up, then takes a round's samples of the server's clock.
/// False if they do not all come to play.
bool pp_costs_sample(pp_costs *costs, pp_throng *throng, int32_t clients, clockid_t server);

static inline pp_figure pp_costs_cpu_us(pp_costs *costs)
{
    return pp_figure_of(costs->cpu_us, costs->sample_count);
}

static inline pp_figure pp_costs_memory_kb(pp_costs *costs)
{
    return pp_figure_of(costs->memory_kb, costs->round_count);
}
