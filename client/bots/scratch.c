#include "client/bots/scratch.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct pp_bot_scratch {
    pp_level_scratch *pieces;
};

pp_bot_scratch *pp_bot_scratch_create(void)
{
    return calloc(1, sizeof(pp_bot_scratch));
}

void pp_bot_scratch_destroy(pp_bot_scratch *scratch)
{
    assert(!scratch || !scratch->pieces);
    free(scratch);
}

static void destroy_piece(pp_level_scratch *piece)
{
    pp_arena_free(&piece->arena);
    free(piece);
}

static pp_level_scratch *create_piece(const pp_level *level, const char *content_hash)
{
    pp_level_scratch *piece = calloc(1, sizeof *piece);
    if (!piece) return NULL;
    piece->level = level;
    memcpy(piece->content_hash, content_hash, PP_CONTENT_HASH_LENGTH);
    piece->search = pp_search_create(level, &piece->arena);
    piece->walls = PP_ARENA_NEW(&piece->arena, pp_wall_state, level->map->wall_count);
    if (!piece->search || !piece->walls) {
        destroy_piece(piece);
        return NULL;
    }
    for (int32_t n = 0; n < level->map->wall_count; n++) {
        const pp_wall *wall = &level->map->walls[n];
        piece->walls[n] = pp_wall_state_of(wall, wall->traits.strength, true);
    }
    return piece;
}

bool pp_level_scratch_serves(const pp_level_scratch *piece, const pp_level *level,
                             const char *content_hash)
{
    return piece->level == level && strcmp(piece->content_hash, content_hash) == 0;
}

pp_level_scratch *pp_level_scratch_acquire(pp_bot_scratch *scratch, const pp_level *level,
                                           const char *content_hash)
{
    pp_level_scratch **link = &scratch->pieces;
    while (*link && !pp_level_scratch_serves(*link, level, content_hash)) link = &(*link)->next;
    if (!*link) *link = create_piece(level, content_hash);
    if (*link) (*link)->users++;
    return *link;
}

void pp_level_scratch_release(pp_bot_scratch *scratch, pp_level_scratch *piece)
{
    if (!piece || --piece->users > 0) return;
    pp_level_scratch **link = &scratch->pieces;
    while (*link != piece) link = &(*link)->next;
    *link = piece->next;
    destroy_piece(piece);
}
