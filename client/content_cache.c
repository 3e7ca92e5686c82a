#include "client/held_content.h"
#include "protocol/content_pack.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct pp_content_cache {
    /// The newest first.
    pp_held_content *first;
};

static void destroy_content(pp_held_content *content)
{
    pp_arena_free(&content->arena);
    free(content);
}

/// Frees what nobody holds, but for `spared`.
static void sweep(pp_content_cache *cache, const pp_held_content *spared)
{
    for (pp_held_content **link = &cache->first; *link;) {
        pp_held_content *content = *link;
        if (content->holders > 0 || content == spared) {
            link = &content->next;
        } else {
            *link = content->next;
            destroy_content(content);
        }
    }
}

pp_content_cache *pp_content_cache_create(void)
{
    return calloc(1, sizeof(pp_content_cache));
}

void pp_content_cache_destroy(pp_content_cache *cache)
{
    if (!cache) return;
    sweep(cache, NULL);
    assert(!cache->first);
    free(cache);
}

pp_held_content *pp_content_cache_hold(pp_content_cache *cache, const char *hash)
{
    pp_held_content *content = cache->first;
    while (content && hash && strcmp(content->hash, hash) != 0) content = content->next;
    if (content) content->holders++;
    return content;
}

void pp_content_cache_release(pp_content_cache *cache, pp_held_content *content)
{
    if (content && --content->holders == 0) sweep(cache, content);
}

void pp_download_free(pp_download *download)
{
    free(download->bytes);
    *download = (pp_download){0};
}

bool pp_download_add(pp_download *download, const pp_welcome *welcome,
                     const pp_content_chunk *chunk, pp_error *error)
{
    const size_t size = download->size + chunk->data.size;
    if ((size_t)chunk->offset != download->size || size > (size_t)welcome->content_size)
        return pp_fail(error, PP_INVALID, "content: a chunk is out of place");
    if (chunk->data.size == 0) return true;
    if (size > download->capacity) {
        const size_t capacity = (size_t)pp_min64(2 * (int64_t)size, welcome->content_size);
        uint8_t *bytes = realloc(download->bytes, capacity);
        if (!bytes) return pp_fail_memory(error);
        download->bytes = bytes;
        download->capacity = capacity;
    }
    memcpy(download->bytes + download->size, chunk->data.data, chunk->data.size);
    download->size = size;
    return true;
}

static bool build(pp_held_content *content, pp_bytes bytes, const char *hash, pp_error *error)
{
    pp_content_hash_text(bytes, content->hash);
    if (strcmp(content->hash, hash) != 0)
        return pp_fail(error, PP_INVALID, "it does not have the hash that the welcome gave");
    return pp_content_unpack(bytes, &content->arena, &content->map, &content->rules, error) &&
           pp_level_build(&content->level, &content->map, &content->rules, &content->arena, error);
}

pp_held_content *pp_download_finish(const pp_download *download, const pp_welcome *welcome,
                                    pp_content_cache *cache, pp_error *error)
{
    pp_held_content *content = pp_content_cache_hold(cache, welcome->content_hash);
    if (content) return content;
    content = calloc(1, sizeof *content);
    if (!content) {
        pp_fail_memory(error);
        return NULL;
    }
    if (!build(content, (pp_bytes){download->bytes, download->size}, welcome->content_hash,
               error)) {
        pp_fail_within(error, "content");
        destroy_content(content);
        return NULL;
    }
    sweep(cache, NULL);
    content->holders = 1;
    content->next = cache->first;
    cache->first = content;
    return content;
}
