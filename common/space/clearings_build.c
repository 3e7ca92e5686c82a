#include "common/space/clearings.h"

/// Squares are a quarter, a half or the whole of a tile wide: the finest that keeps to this many.
enum { FINEST_BITS = 14, TILE_BITS = 16, MOST_SQUARES = 1 << 16 };

static bool is_level(const pp_terrain *terrain, int32_t tile)
{
    const pp_solid *floor = &terrain->solids[tile];
    return floor->kind == PP_TILE_FLOOR && pp_is_zero2(floor->slope) &&
           floor->modifier == PP_NONE && !pp_solid_above(terrain, floor);
}

/// By Boyer and Moore's vote, which finds a height that most tiles have, if there is one.
static pp_fixed commonest_floor(const pp_terrain *terrain)
{
    pp_fixed leader = 0;
    for (int32_t tile = 0, lead = 0; tile < terrain->width * terrain->height; tile++) {
        if (!is_level(terrain, tile)) continue;
        if (lead == 0) leader = terrain->solids[tile].top;
        lead += terrain->solids[tile].top == leader ? 1 : -1;
    }
    return leader;
}

static uint16_t *corner_after(const pp_clearing *clearing, int32_t x, int32_t y)
{
    return &clearing->gaps[(y + 1) * (clearing->wide + 1) + x + 1];
}

/// Until it is summed, the corner after each square has 1 for a gap.
static pp_clearing of_terrain(const pp_terrain *terrain, pp_fixed floor, int32_t bits,
                              pp_arena *arena)
{
    const int32_t finer = TILE_BITS - bits;
    pp_clearing clearing = {NULL, bits, terrain->width << finer, terrain->height << finer};
    clearing.gaps = PP_ARENA_NEW(arena, uint16_t, (clearing.wide + 1) * (clearing.high + 1));
    for (int32_t y = 0; clearing.gaps && y < clearing.high; y++)
        for (int32_t x = 0; x < clearing.wide; x++) {
            const int32_t tile = (y >> finer) * terrain->width + (x >> finer);
            *corner_after(&clearing, x, y) =
                !is_level(terrain, tile) || terrain->solids[tile].top != floor;
        }
    return clearing;
}

static void sum(const pp_clearing *clearing)
{
    for (int32_t y = 0; y < clearing->high; y++)
        for (int32_t x = 0, in_row = 0; x < clearing->wide; x++) {
            in_row += *corner_after(clearing, x, y);
            *corner_after(clearing, x, y) = (uint16_t)(*corner_after(clearing, x, y - 1) + in_row);
        }
}

static void mark_gap(void *clearing, int32_t x, int32_t y)
{
    *corner_after(clearing, x, y) = 1;
}

bool pp_clearings_build(pp_clearings *clearings, const pp_map *map, const pp_terrain *terrain,
                        const pp_wall_index *index, pp_arena *arena)
{
    int32_t bits = FINEST_BITS;
    while (bits < TILE_BITS && map->width * map->height > MOST_SQUARES >> 2 * (TILE_BITS - bits))
        bits++;
    clearings->floor = commonest_floor(terrain);
    clearings->level = of_terrain(terrain, clearings->floor, TILE_BITS, arena);
    clearings->open = of_terrain(terrain, clearings->floor, bits, arena);
    if (!clearings->level.gaps || !clearings->open.gaps) return false;
    sum(&clearings->level);
    if (pp_wall_squares_visit(index, map, bits, mark_gap, &clearings->open))
        sum(&clearings->open);
    else
        clearings->open = (pp_clearing){0};
    return true;
}
