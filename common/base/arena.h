// Memory that is taken piece by piece and given back all at once.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Ready for use when zeroed.
typedef struct pp_arena {
    struct pp_arena_block *blocks;
    /// Bytes handed out so far.
    size_t size;
    /// An allocation has failed. It stays set, so that a run of allocations needs one check.
    bool failed;
} pp_arena;

/// Zeroed room for `count` items, valid until the arena is freed. NULL only on failure.
void *pp_arena_alloc(pp_arena *arena, size_t count, size_t item_size);

#define PP_ARENA_NEW(arena, type, count) ((type *)pp_arena_alloc(arena, count, sizeof(type)))

/// Takes room for later pieces in one block, whose pages cost nothing until they are used. Small
/// pieces stay together in it. Without the memory it does nothing.
void pp_arena_reserve(pp_arena *arena, size_t size);

/// A terminated copy of `length` bytes, or NULL.
char *pp_arena_text(pp_arena *arena, const char *text, size_t length);

/// Frees everything and leaves the arena ready for use.
void pp_arena_free(pp_arena *arena);
