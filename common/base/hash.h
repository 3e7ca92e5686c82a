// A fast running hash for detecting differences. It is no defence against a forger.
#pragma once

#include <stdint.h>

#define PP_HASH_START UINT64_C(0x5061726170657421)

/// Each step is a bijection of the hash, so one changed word always changes the result.
static inline uint64_t pp_hash_add(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static inline uint64_t pp_hash_text(const char *text)
{
    uint64_t hash = PP_HASH_START;
    for (; *text; text++) hash = pp_hash_add(hash, (unsigned char)*text);
    return hash;
}
