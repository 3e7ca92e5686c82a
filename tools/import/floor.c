#include "tools/import/floor.h"

static pp_tile_patch plain(const pp_map *map, int32_t n)
{
    return (pp_tile_patch){.area = {n % map->width, n / map->width, 1, 1},
                           .height = map->ground,
                           .cost = PP_ONE,
                           .modifier = PP_NONE};
}

pp_tile_patch *pp_floor_create(const pp_map *map, pp_arena *arena)
{
    const int32_t count = map->width * map->height;
    pp_tile_patch *floor = PP_ARENA_NEW(arena, pp_tile_patch, count);
    for (int32_t n = 0; floor && n < count; n++) floor[n] = plain(map, n);
    return floor;
}

static bool are_alike(const pp_tile_patch *a, const pp_tile_patch *b)
{
    if (a->kind != PP_TILE_FLOOR || b->kind != PP_TILE_FLOOR) return a->kind == b->kind;
    return a->height == b->height && pp_equal2(a->slope, b->slope) && a->cost == b->cost &&
           a->modifier == b->modifier;
}

static bool row_is_like(const pp_tile_patch *row, const pp_tile_patch *patch)
{
    for (int32_t x = 0; x < patch->area.width; x++)
        if (!are_alike(&row[x], patch)) return false;
    return true;
}

/// As wide as can be, then as long, but never along a slope. Leaves its tiles plain.
static pp_tile_patch take_rectangle(const pp_map *map, pp_tile_patch *floor, int32_t first)
{
    pp_tile_patch patch = floor[first].kind == PP_TILE_FLOOR ? floor[first] : plain(map, first);
    patch.kind = floor[first].kind;
    pp_rect *area = &patch.area;
    while (patch.slope.x == 0 && area->i + area->width < map->width &&
           are_alike(&floor[first + area->width], &patch))
        area->width++;
    while (patch.slope.y == 0 && area->j + area->height < map->height &&
           row_is_like(&floor[first + area->height * map->width], &patch))
        area->height++;
    for (int32_t y = 0; y < area->height; y++)
        for (int32_t n = first + y * map->width, end = n + area->width; n < end; n++)
            floor[n] = plain(map, n);
    return patch;
}

void pp_floor_finish(pp_map *map, pp_tile_patch *floor)
{
    map->tiles = floor;
    map->tile_count = 0;
    for (int32_t n = 0; n < map->width * map->height; n++) {
        const pp_tile_patch usual = plain(map, n);
        if (are_alike(&floor[n], &usual)) continue;
        const pp_tile_patch patch = take_rectangle(map, floor, n);
        map->tiles[map->tile_count++] = patch;
    }
}
