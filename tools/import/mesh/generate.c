#include "common/content/content.h"
#include "tools/import/mesh/grid.h"

#include <string.h>

void *pp_list_extend(pp_arena *arena, void *items, int32_t count, size_t item_size)
{
    enum { LEAST = 64 };
    if (count > 0 && (count < LEAST || (count & (count - 1)) != 0)) return items;
    void *larger = pp_arena_alloc(arena, (size_t)pp_max(2 * count, LEAST), item_size);
    if (larger && count > 0) memcpy(larger, items, (size_t)count * item_size);
    return larger;
}

static bool take_materials(const char *path, pp_arena *arena, pp_map *map, pp_error *error)
{
    pp_map source;
    if (!path) return true;
    if (!pp_map_load(pp_map_source(path), arena, &source, error))
        return pp_fail_within(error, "--materials");
    map->materials = source.materials;
    map->material_count = source.material_count;
    map->modifiers = source.modifiers;
    map->modifier_count = source.modifier_count;
    map->terrain = source.terrain;
    return true;
}

static bool run_stages(pp_grid *grid)
{
    if (!pp_probe_build(&grid->probe, grid->soup, grid->map, &grid->scratch, grid->error) ||
        !pp_grid_cast_columns(grid))
        return false;
    pp_grid_fit_slopes(grid);
    pp_grid_find_flights(grid);
    return pp_grid_settle_columns(grid) && pp_grid_close_seams(grid) &&
           pp_grid_find_barriers(grid) && pp_grid_write_surfaces(grid) &&
           pp_grid_write_walls(grid) && pp_grid_write_spawns(grid);
}

bool pp_mesh_generate(const pp_mesh_file *file, const pp_mesh_options *options, pp_arena *arena,
                      pp_map *map, pp_mesh_tally *tally, pp_error *error)
{
    *map = pp_default_map(1, 1);
    *tally = (pp_mesh_tally){0};
    pp_soup soup = {0};
    pp_grid grid = {.options = options,
                    .soup = &soup,
                    .max_rise = tan(options->max_slope * M_PI / 180) + 1e-5,
                    .map = map,
                    .tally = tally,
                    .arena = arena,
                    .error = error};
    const bool ok = take_materials(options->materials, arena, map, error) &&
                    pp_soup_load(&soup, file, options, map, error) &&
                    pp_soup_frame(&soup, options, map, tally, error) &&
                    (pp_soup_find_pieces(&soup, map, tally) || pp_fail_memory(error)) &&
                    run_stages(&grid);
    for (int32_t n = 0; n < soup.object_count; n++) tally->objects[soup.objects[n].role]++;
    pp_arena_free(&grid.scratch);
    pp_soup_free(&soup);
    return ok;
}
