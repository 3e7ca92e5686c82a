// What a core counts, and what it can say of a match. All of it is plain data, safe to copy.
#pragma once

#include "protocol/message.h"

enum { PP_HISTOGRAM_BOUNDS = 16 };

/// Inclusive upper bounds in microseconds, from 10 us to 1 s.
extern const int64_t pp_histogram_bounds_us[PP_HISTOGRAM_BOUNDS];

typedef struct pp_histogram {
    /// Not cumulative. The last holds what is beyond every bound.
    int64_t buckets[PP_HISTOGRAM_BOUNDS + 1];
    int64_t count, sum_us;
} pp_histogram;

void pp_histogram_add(pp_histogram *histogram, int64_t value_us);

/// Why a client was turned away or sent away. Each limit has its own.
typedef enum pp_rebuff {
    PP_REBUFF_MALFORMED,
    PP_REBUFF_VERSION,
    PP_REBUFF_DENIED,
    PP_REBUFF_TOKEN,
    PP_REBUFF_ORIGIN,
    PP_REBUFF_UNKNOWN_CONTENT,
    PP_REBUFF_DRAINING,
    PP_REBUFF_OVERLOADED,
    PP_REBUFF_MEMORY,
    PP_REBUFF_KICKED,
    PP_REBUFF_SILENCE,
    PP_REBUFF_MAX_CLIENTS,
    PP_REBUFF_MAX_PER_ADDRESS,
    PP_REBUFF_JOIN_SECONDS,
    PP_REBUFF_MAX_HALF_OPEN,
    PP_REBUFF_MAX_MESSAGE_BYTES,
    PP_REBUFF_MAX_MESSAGE_RATE,
    PP_REBUFF_MAX_QUEUED_BYTES,
    PP_REBUFF_MAX_MATCHES,
    PP_REBUFF_MAX_PLAYERS,
    PP_REBUFF_MAX_SPECTATORS,
    PP_REBUFF_COUNT,
} pp_rebuff;

/// For a metric's label, such as "max_matches".
const char *pp_rebuff_name(pp_rebuff rebuff);

/// The code of the goodbye that goes with it, such as "full". NULL for those that only a link
/// counts, since it cannot tell the client.
const char *pp_rebuff_code(pp_rebuff rebuff);

typedef struct pp_census {
    // At present. Strangers are connected and have not joined; players include those who are away.
    int32_t matches, players, spectators, strangers;
    bool overloaded;

    // Since the start. Skipped ticks are those that a match gave up instead of catching up.
    int64_t matches_started, matches_ended, joins, redirects, ticks, skipped_ticks;
    /// Not sent, since the client of a lossless link was behind.
    int64_t skipped_deltas;
    int64_t refusals[PP_REBUFF_COUNT];
    /// One sample for each tick of each match: how long it took, and how late it began.
    pp_histogram tick_time, tick_lateness;
} pp_census;

typedef struct pp_match_summary {
    char name[PP_MAX_MATCH_NAME + 1];
    char map[PP_MAX_CONTENT_NAME + 1], rules[PP_MAX_CONTENT_NAME + 1];
    /// Ticks run so far.
    uint32_t tick;
    int32_t tick_rate, players, max_players, spectators;
} pp_match_summary;

typedef struct pp_player_summary {
    int32_t player, team, kills, deaths;
    char name[PP_MAX_PLAYER_NAME + 1];
    bool bot, connected;
    /// Empty, and 0, while the player is away.
    char address[48];
    int32_t round_trip_ms;
} pp_player_summary;
