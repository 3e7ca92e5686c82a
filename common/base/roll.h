// Random numbers without a generator: each is a keyed hash of what it is for.
#pragma once

#include <stdint.h>

/// What a roll decides. Stored results depend on these values.
typedef enum pp_roll_purpose {
    PP_ROLL_SPREAD,
    PP_ROLL_COVER,
    PP_ROLL_SCATTER,
    PP_ROLL_SPAWN,
    PP_ROLL_BOT,
    PP_ROLL_MATCH_SEED,
    PP_ROLL_NETWORK,
    PP_ROLL_SCRIPT,
} pp_roll_purpose;

/// SipHash-2-4 of the two words, keyed by the seed and the purpose, so that seeing some rolls
/// predicts no others.
uint64_t pp_roll(uint64_t seed, pp_roll_purpose purpose, uint64_t subject, uint64_t detail);

/// Maps a roll evenly onto 0 .. bound - 1.
static inline uint32_t pp_roll_below(uint64_t roll, uint32_t bound)
{
    return (uint32_t)((roll >> 32) * bound >> 32);
}

/// Maps a roll evenly onto -bound .. bound, with `bound` below 2^30.
static inline int32_t pp_roll_within(uint64_t roll, int32_t bound)
{
    return (int32_t)pp_roll_below(roll, 2 * (uint32_t)bound + 1) - bound;
}
