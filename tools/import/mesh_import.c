// The grid generator as one of the importers.
#include "tools/import/import.h"

static pp_mesh_file file_of(const pp_import_input *input)
{
    return (pp_mesh_file){input->path, input->file, input->json};
}

bool pp_is_mesh(const pp_import_input *input)
{
    const pp_mesh_file file = file_of(input);
    return pp_is_mesh_file(&file);
}

static void print_summary(const pp_import *import)
{
    const pp_mesh_tally *t = import->details;
    const pp_map *map = &import->map;
    printf("  read     triangles: %d; objects by name, ground: %d, wall: %d, spawn: %d, unsorted: "
           "%d\n",
           t->triangles, t->objects[PP_ROLE_GROUND], t->objects[PP_ROLE_WALL],
           t->objects[PP_ROLE_SPAWN], t->objects[PP_ROLE_UNSORTED]);
    printf(
        "  tiles    floor: %d, platform: %d, blocked: %d, void: %d; sloping: %d, too steep: %d\n",
        t->floors, t->platforms, t->blocked, t->voids, t->ramps, t->steep);
    printf(
        "  made     rectangles: %d, walls: %d, segments in all: %d; spawns: %d, moved to fit: %d\n",
        map->tile_count + map->platform_count, map->wall_count, t->segments, map->spawn_count,
        t->spawns_moved);
    if (t->turned) printf("  repaired pieces that were inside out: %d\n", t->turned);
    printf("  clipped  triangles out of bounds: %d\n", t->outside);
    printf("  skipped  objects ignored: %d; triangles without area: %d; spawns without room: %d; "
           "tiles that only face down: %d\n",
           t->objects[PP_ROLE_IGNORED], t->without_area, t->spawns_lost, t->upside_down);
    if (t->looks_sideways)
        printf("  note     most of the level faces sideways; if it is on its side, give --up %s\n",
               map->frame.up == PP_UP_Y ? "z" : "y");
}

bool pp_import_mesh(pp_import *import, const pp_import_input *input, pp_error *error)
{
    const pp_mesh_file file = file_of(input);
    pp_mesh_tally *tally = PP_ARENA_NEW(import->arena, pp_mesh_tally, 1);
    if (!tally) return pp_fail_memory(error);
    import->details = tally;
    import->print_summary = print_summary;
    return pp_mesh_generate(&file, &import->options.mesh, import->arena, &import->map, tally,
                            error);
}
