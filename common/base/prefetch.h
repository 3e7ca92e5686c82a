#pragma once

#include <stddef.h>

enum { PP_CACHE_LINE_BYTES = 64, PP_MOST_PREFETCHED_BYTES = 4096 };

/// A hint that these bytes will soon be used. Of a long run it takes the start, since the CPU sees
/// the rest coming.
static inline void pp_prefetch(const void *bytes, size_t size)
{
    for (size_t at = 0; at < size && at < PP_MOST_PREFETCHED_BYTES; at += PP_CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)bytes + at);
    if (size > 0) __builtin_prefetch((const char *)bytes + size - 1);
    // Otherwise GCC takes a function that only prefetches for one without effect, and drops it.
    __asm__ volatile("");
}
