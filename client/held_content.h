// A session's share of a content cache, and the download that fills it.
#pragma once

#include "client/content_cache.h"
#include "common/space/level.h"
#include "protocol/message.h"

typedef struct pp_held_content {
    char hash[PP_CONTENT_HASH_LENGTH + 1];
    pp_map map;
    pp_rules rules;
    pp_level level;
    pp_arena arena;
    int32_t holders;
    struct pp_held_content *next;
} pp_held_content;

/// Holds the content with this hash or, given NULL, the newest. NULL if there is none.
pp_held_content *pp_content_cache_hold(pp_content_cache *cache, const char *hash);

/// `content` may be NULL.
void pp_content_cache_release(pp_content_cache *cache, pp_held_content *content);

/// Empty when zeroed.
typedef struct pp_download {
    uint8_t *bytes;
    size_t size, capacity;
} pp_download;

void pp_download_free(pp_download *download);

/// Memory follows the bytes that come, not the size that the welcome claims.
bool pp_download_add(pp_download *download, const pp_welcome *welcome,
                     const pp_content_chunk *chunk, pp_error *error);

/// Holds a complete download's content, building it unless the cache has it. NULL on failure.
pp_held_content *pp_download_finish(const pp_download *download, const pp_welcome *welcome,
                                    pp_content_cache *cache, pp_error *error);
