// The part of a `pp_bot_scratch` that serves one level.
#pragma once

#include "client/bots/bot.h"
#include "common/space/search.h"

typedef struct pp_level_scratch {
    /// Only compared: a level can be freed before the last bot lets go of this.
    const pp_level *level;
    char content_hash[PP_CONTENT_HASH_LENGTH + 1];
    pp_search *search;
    /// The map's walls with every door open. A search patches in its breaches and takes them out.
    pp_wall_state *walls;
    pp_arena arena;
    int32_t users;
    struct pp_level_scratch *next;
} pp_level_scratch;

bool pp_level_scratch_serves(const pp_level_scratch *piece, const pp_level *level,
                             const char *content_hash);

/// NULL when out of memory.
pp_level_scratch *pp_level_scratch_acquire(pp_bot_scratch *scratch, const pp_level *level,
                                           const char *content_hash);

/// `piece` may be NULL.
void pp_level_scratch_release(pp_bot_scratch *scratch, pp_level_scratch *piece);
