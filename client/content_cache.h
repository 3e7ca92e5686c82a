// Lets the clients of one thread share a map, its rules and its level, and skip their download.
#pragma once

typedef struct pp_content_cache pp_content_cache;

/// It keeps what sessions are using, and the last that they used. NULL when out of memory.
pp_content_cache *pp_content_cache_create(void);

/// Destroy the sessions that use it first.
void pp_content_cache_destroy(pp_content_cache *cache);
