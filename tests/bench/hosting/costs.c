#include "tests/bench/hosting/costs.h"

#include "protocol/link/system.h"
#include "server/host/shard.h"

enum { PATIENCE_US = 30 * PP_MICROSECONDS, WARM_UP_US = 2 * PP_MICROSECONDS, POLL_US = 20000 };

static bool await_all(pp_throng *throng, int32_t clients)
{
    const int64_t end_us = pp_steady_clock_us() + PATIENCE_US;
    for (int64_t now_us; (now_us = pp_steady_clock_us()) < end_us; pp_sleep_until(now_us + POLL_US))
        if (pp_throng_count(throng).playing == clients) return true;
    return false;
}

static double read_us(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void note_traffic(pp_costs *costs, pp_throng_tally first, pp_throng_tally last)
{
    const double updates = (double)(last.updates - first.updates),
                 inputs = (double)(last.inputs - first.inputs);
    costs->update_rate = updates / (double)last.playing / PP_COST_SECONDS;
    costs->input_rate = inputs / (double)last.playing / PP_COST_SECONDS;
    costs->update_bytes = (double)(last.bytes_in - first.bytes_in) / updates;
    costs->input_bytes = (double)(last.bytes_out - first.bytes_out) / inputs;
}

bool pp_costs_sample(pp_costs *costs, pp_throng *throng, int32_t clients, clockid_t server)
{
    if (!throng || !await_all(throng, clients)) return false;
    int64_t time_us = pp_steady_clock_us() + WARM_UP_US;
    pp_sleep_until(time_us);
    const pp_throng_tally first = pp_throng_count(throng);
    pp_throng_tally last = first;
    for (int second = 0; second < PP_COST_SECONDS; second++) {
        const int64_t updates = last.updates;
        const double before_us = read_us(server);
        pp_sleep_until(time_us += PP_MICROSECONDS);
        last = pp_throng_count(throng);
        if (last.updates == updates) return false;
        costs->cpu_us[costs->sample_count++] =
            (read_us(server) - before_us) / (double)(last.updates - updates);
    }
    note_traffic(costs, first, last);
    return true;
}
