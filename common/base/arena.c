#include "common/base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define PP_SHARED_BLOCK_BYTES 0
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define PP_SHARED_BLOCK_BYTES 0
#endif
#endif

// Under AddressSanitizer nothing shares a block, so that it sees every overrun.
#ifndef PP_SHARED_BLOCK_BYTES
#define PP_SHARED_BLOCK_BYTES 4096
#endif

typedef struct pp_arena_block {
    struct pp_arena_block *next;
    size_t used, capacity;
    max_align_t bytes[];
} pp_arena_block;

static bool is_small(size_t size)
{
    return size < PP_SHARED_BLOCK_BYTES / 4 + 1;
}

/// A block for one large piece goes second in the list, so that the first keeps its spare room.
static pp_arena_block *add_block(pp_arena *arena, size_t size)
{
    const bool shared = is_small(size);
    const size_t capacity = shared ? PP_SHARED_BLOCK_BYTES : size;
    pp_arena_block *block = calloc(1, sizeof *block + capacity);
    if (!block) return NULL;
    pp_arena_block **link = shared || !arena->blocks ? &arena->blocks : &arena->blocks->next;
    block->capacity = capacity;
    block->next = *link;
    *link = block;
    return block;
}

static size_t aligned(size_t size)
{
    const size_t alignment = _Alignof(max_align_t);
    return (size + alignment - 1) / alignment * alignment;
}

/// Small pieces come from the front of a block, and large ones from its back.
static void *take(pp_arena *arena, size_t size)
{
    pp_arena_block *block = arena->blocks;
    if (!block || block->used + size > block->capacity) block = add_block(arena, size);
    if (!block) return NULL;
    arena->size += size;
    if (!is_small(size) && block->used + aligned(size) <= block->capacity)
        return (char *)block->bytes + (block->capacity -= aligned(size));
    void *piece = (char *)block->bytes + block->used;
    block->used += aligned(size);
    return piece;
}

void pp_arena_reserve(pp_arena *arena, size_t size)
{
    pp_arena_block *block = PP_SHARED_BLOCK_BYTES ? calloc(1, sizeof *block + aligned(size)) : NULL;
    if (!block) return;
    block->capacity = aligned(size);
    block->next = arena->blocks;
    arena->blocks = block;
}

void *pp_arena_alloc(pp_arena *arena, size_t count, size_t item_size)
{
    const bool too_large = item_size != 0 && count > SIZE_MAX / 4 / item_size;
    void *piece = too_large ? NULL : take(arena, count * item_size);
    if (!piece) arena->failed = true;
    return piece;
}

char *pp_arena_text(pp_arena *arena, const char *text, size_t length)
{
    char *copy = pp_arena_alloc(arena, length + 1, 1);
    if (copy && length > 0) memcpy(copy, text, length);
    return copy;
}

void pp_arena_free(pp_arena *arena)
{
    for (pp_arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (pp_arena){0};
}
