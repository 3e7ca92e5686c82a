#include "common/space/terrain.h"

/// Rounding must not open a crack between the tiles of a thin, sloping platform.
enum { LEAST_SLOPED_THICKNESS = 8 };

/// A patch skips a whole band of rows where later patches have covered it.
enum { BAND_BITS = 4, BAND_ROWS = 1 << BAND_BITS };

static const int64_t highest_allowed = (int64_t)PP_MAX_LENGTH * PP_ONE;

static int64_t rise_from_centre(pp_rect area, pp_vec2 slope, int32_t i, int32_t j)
{
    const int64_t half_tiles_x = 2 * (i - area.i) + 1 - area.width;
    const int64_t half_tiles_y = 2 * (j - area.j) + 1 - area.height;
    return pp_div_round(slope.x * half_tiles_x + slope.y * half_tiles_y, 2);
}

static bool check_heights(pp_rect area, pp_vec2 slope, int64_t bottom, int64_t top,
                          const char *list, int32_t index, pp_error *error)
{
    const int64_t reach = (pp_abs64(slope.x) * area.width + pp_abs64(slope.y) * area.height) / 2;
    if (top + reach <= highest_allowed && bottom - reach >= -highest_allowed) return true;
    return pp_fail(error, PP_OVER_LIMIT,
                   "%s[%d].slope: it carries the surface past the limit of %d on heights; give a "
                   "gentler slope or a smaller size",
                   list, (int)index, PP_MAX_LENGTH);
}

/// The first tile from this one on that no patch has painted. `next` links painted tiles onward.
static int32_t first_unpainted(int32_t *next, int32_t tile)
{
    while (next[tile] != tile) {
        next[tile] = next[next[tile]];
        tile = next[tile];
    }
    return tile;
}

static void paint_row(pp_terrain *terrain, const pp_tile_patch *patch, int32_t j, int32_t *next)
{
    const pp_rect area = patch->area;
    const bool is_floor = patch->kind == PP_TILE_FLOOR;
    const int32_t row = j * terrain->width, end = row + area.i + area.width;
    for (int32_t tile = row + area.i; (tile = first_unpainted(next, tile)) < end;) {
        const int32_t i = tile - row;
        const int64_t top = patch->height + rise_from_centre(area, patch->slope, i, j);
        terrain->solids[tile] = (pp_solid){
            .bottom = PP_NO_BOTTOM,
            .top = is_floor ? (pp_fixed)top : PP_NO_TOP,
            .slope = is_floor ? patch->slope : (pp_vec2){0, 0},
            .cost = patch->cost,
            .i = (int16_t)i,
            .j = (int16_t)j,
            .modifier = (int16_t)patch->modifier,
            .kind = (uint8_t)patch->kind,
        };
        next[tile] = tile + 1;
    }
}

/// The columns of each band are linked as tiles are, after the last of those.
static int32_t link_count(const pp_terrain *terrain)
{
    return (terrain->height + (terrain->height >> BAND_BITS)) * terrain->width + 1;
}

/// Marks these columns of the band from row `j` on as painted, and tells whether they were already.
static bool cover_band(const pp_terrain *terrain, pp_rect area, int32_t j, int32_t *next)
{
    const int32_t start = (terrain->height + (j >> BAND_BITS)) * terrain->width + area.i;
    bool covered = true;
    for (int32_t at = start; (at = first_unpainted(next, at)) < start + area.width; covered = false)
        next[at] = at + 1;
    return covered;
}

static void paint(pp_terrain *terrain, const pp_tile_patch *patch, int32_t *next)
{
    const int32_t end = patch->area.j + patch->area.height;
    for (int32_t j = patch->area.j; j < end;) {
        const bool spans_band = j % BAND_ROWS == 0 && j + BAND_ROWS <= end;
        if (spans_band && cover_band(terrain, patch->area, j, next))
            j += BAND_ROWS;
        else
            paint_row(terrain, patch, j++, next);
    }
}

/// Paints the last patch first, so that no tile is painted twice however many overlap.
static void lay_floor(pp_terrain *terrain, const pp_map *map, int32_t *scratch)
{
    for (int32_t link = 0; link < link_count(terrain); link++) scratch[link] = link;
    for (int32_t n = map->tile_count - 1; n >= 0; n--) paint(terrain, &map->tiles[n], scratch);
    const pp_tile_patch ground = {.area = {0, 0, map->width, map->height},
                                  .height = map->ground,
                                  .cost = PP_ONE,
                                  .modifier = PP_NONE};
    paint(terrain, &ground, scratch);
}

static bool count_platforms(pp_terrain *terrain, const pp_map *map, pp_error *error)
{
    for (int32_t n = 0; n < map->platform_count; n++) {
        const pp_rect area = map->platforms[n].area;
        for (int32_t j = area.j; j < area.j + area.height; j++)
            for (int32_t i = area.i; i < area.i + area.width; i++)
                if (++terrain->platforms_from[j * map->width + i] > PP_MAX_STOREYS)
                    return pp_fail(error, PP_OVER_LIMIT,
                                   "platforms[%d]: tile [%d, %d] passes the limit of %d storeys "
                                   "above its floor; remove or merge platforms there",
                                   (int)n, (int)i, (int)j, PP_MAX_STOREYS);
    }
    terrain->solid_count = map->width * map->height;
    for (int32_t tile = 0; tile <= map->width * map->height; tile++) {
        const int32_t count = terrain->platforms_from[tile];
        terrain->platforms_from[tile] = terrain->solid_count;
        terrain->solid_count += count;
    }
    return true;
}

static void insert_platform(pp_terrain *terrain, const pp_platform *platform, int32_t i, int32_t j)
{
    const int64_t rise = rise_from_centre(platform->area, platform->slope, i, j);
    const pp_fixed thinnest = pp_is_zero2(platform->slope) ? 0 : LEAST_SLOPED_THICKNESS;
    const pp_solid solid = {
        .bottom = (pp_fixed)(pp_min(platform->bottom, platform->top - thinnest) + rise),
        .top = (pp_fixed)(platform->top + rise),
        .slope = platform->slope,
        .cost = platform->cost,
        .i = (int16_t)i,
        .j = (int16_t)j,
        .modifier = (int16_t)platform->modifier,
    };
    pp_solid *column = &terrain->solids[terrain->platforms_from[j * terrain->width + i]];
    int32_t place = 0;
    while (column[place].cost != 0) place++;
    for (; place > 0 && column[place - 1].top > solid.top; place--)
        column[place] = column[place - 1];
    column[place] = solid;
}

static void lay_platforms(pp_terrain *terrain, const pp_map *map)
{
    for (int32_t n = 0; n < map->platform_count; n++) {
        const pp_rect area = map->platforms[n].area;
        for (int32_t j = area.j; j < area.j + area.height; j++)
            for (int32_t i = area.i; i < area.i + area.width; i++)
                insert_platform(terrain, &map->platforms[n], i, j);
    }
}

/// Of two solids with one top, the later is the storey.
static bool is_buried(const pp_terrain *terrain, const pp_solid *solid)
{
    for (const pp_solid *other = pp_column(terrain, solid->i, solid->j); other;
         other = pp_solid_above(terrain, other)) {
        const bool higher = other->top > solid->top || (other->top == solid->top && other > solid);
        if (higher && other->bottom <= solid->top + PP_SEAM) return true;
    }
    return false;
}

static void summarise_solid(pp_terrain *terrain, pp_solid *solid)
{
    const int32_t row = (solid->j >> PP_BLOCK_BITS) * terrain->blocks_wide;
    pp_fixed *block = &terrain->block_tops[row + (solid->i >> PP_BLOCK_BITS)];
    *block = pp_max(*block, pp_solid_highest(solid));
    terrain->highest = pp_max(terrain->highest, *block);
    if (solid->kind == PP_TILE_BLOCKED) return;
    solid->buried = is_buried(terrain, solid);
    terrain->lowest = pp_min(terrain->lowest, 2 * solid->top - pp_solid_highest(solid));
    terrain->least_cost = pp_min(terrain->least_cost, solid->cost);
}

static void summarise(pp_terrain *terrain, const pp_map *map, int32_t block_count)
{
    for (int32_t n = 0; n < block_count; n++) terrain->block_tops[n] = PP_NO_BOTTOM;
    terrain->highest = PP_NO_BOTTOM;
    terrain->lowest = PP_NO_TOP;
    terrain->least_cost = PP_MAX_LENGTH * PP_ONE;
    for (int32_t n = 0; n < terrain->solid_count; n++)
        if (terrain->solids[n].kind != PP_TILE_VOID) summarise_solid(terrain, &terrain->solids[n]);
    if (terrain->lowest == PP_NO_TOP) terrain->lowest = map->ground;
}

static bool check_slopes(const pp_map *map, pp_error *error)
{
    for (int32_t n = 0; n < map->tile_count; n++) {
        const pp_tile_patch *patch = &map->tiles[n];
        if (!check_heights(patch->area, patch->slope, patch->height, patch->height, "tiles", n,
                           error))
            return false;
    }
    for (int32_t n = 0; n < map->platform_count; n++) {
        const pp_platform *slab = &map->platforms[n];
        if (!check_heights(slab->area, slab->slope, slab->bottom, slab->top, "platforms", n, error))
            return false;
    }
    return true;
}

bool pp_terrain_build(pp_terrain *terrain, const pp_map *map, pp_arena *arena, pp_error *error)
{
    const int32_t tile_count = map->width * map->height;
    const int32_t blocks_wide = ((map->width - 1) >> PP_BLOCK_BITS) + 1;
    const int32_t block_count = blocks_wide * (((map->height - 1) >> PP_BLOCK_BITS) + 1);
    *terrain = (pp_terrain){.width = map->width, .height = map->height, .blocks_wide = blocks_wide};
    terrain->platforms_from = PP_ARENA_NEW(arena, int32_t, tile_count + 1);
    terrain->block_tops = PP_ARENA_NEW(arena, pp_fixed, block_count);
    if (arena->failed) return pp_fail_memory(error);
    if (!check_slopes(map, error) || !count_platforms(terrain, map, error)) return false;

    pp_arena scratch = {0};
    int32_t *unpainted = PP_ARENA_NEW(&scratch, int32_t, link_count(terrain));
    terrain->solids = PP_ARENA_NEW(arena, pp_solid, terrain->solid_count);
    const bool allocated = unpainted && terrain->solids;
    if (allocated) {
        lay_floor(terrain, map, unpainted);
        lay_platforms(terrain, map);
        summarise(terrain, map, block_count);
    }
    pp_arena_free(&scratch);
    return allocated || pp_fail_memory(error);
}
