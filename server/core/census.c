#include "server/core/census.h"

const int64_t pp_histogram_bounds_us[PP_HISTOGRAM_BOUNDS] = {
    10,   25,    50,    100,   250,    500,    1000,   2500,
    5000, 10000, 25000, 50000, 100000, 250000, 500000, 1000000,
};

void pp_histogram_add(pp_histogram *histogram, int64_t value_us)
{
    int32_t bucket = 0;
    while (bucket < PP_HISTOGRAM_BOUNDS && value_us > pp_histogram_bounds_us[bucket]) bucket++;
    histogram->buckets[bucket]++;
    histogram->count++;
    histogram->sum_us += value_us;
}

static const struct {
    const char *name, *code;
} refusals[PP_REBUFF_COUNT] = {
    [PP_REBUFF_MALFORMED] = {"malformed", "malformed"},
    [PP_REBUFF_VERSION] = {"version", "version"},
    [PP_REBUFF_DENIED] = {"denied", "denied"},
    [PP_REBUFF_TOKEN] = {"token", "denied"},
    [PP_REBUFF_ORIGIN] = {"origin", NULL},
    [PP_REBUFF_UNKNOWN_CONTENT] = {"unknown_content", "denied"},
    [PP_REBUFF_DRAINING] = {"draining", "draining"},
    [PP_REBUFF_OVERLOADED] = {"overloaded", "full"},
    [PP_REBUFF_MEMORY] = {"memory", "full"},
    [PP_REBUFF_KICKED] = {"kicked", "kicked"},
    [PP_REBUFF_SILENCE] = {"silence", "timeout"},
    [PP_REBUFF_MAX_CLIENTS] = {"max_clients", "full"},
    [PP_REBUFF_MAX_PER_ADDRESS] = {"max_per_address", "full"},
    [PP_REBUFF_JOIN_SECONDS] = {"join_seconds", "timeout"},
    [PP_REBUFF_MAX_HALF_OPEN] = {"max_half_open", NULL},
    [PP_REBUFF_MAX_MESSAGE_BYTES] = {"max_message_bytes", "malformed"},
    [PP_REBUFF_MAX_MESSAGE_RATE] = {"max_message_rate", "flood"},
    [PP_REBUFF_MAX_QUEUED_BYTES] = {"max_queued_bytes", NULL},
    [PP_REBUFF_MAX_MATCHES] = {"max_matches", "full"},
    [PP_REBUFF_MAX_PLAYERS] = {"max_players", "full"},
    [PP_REBUFF_MAX_SPECTATORS] = {"max_spectators", "full"},
};

const char *pp_rebuff_name(pp_rebuff rebuff)
{
    return refusals[rebuff].name;
}

const char *pp_rebuff_code(pp_rebuff rebuff)
{
    return refusals[rebuff].code;
}
