#include "tools/opened_map.h"

#include "tools/output.h"

bool pp_make_scene(pp_opened_map *opened, pp_arena *arena, pp_error *error)
{
    if (!pp_level_build(&opened->level, &opened->map, &opened->rules, arena, error)) return false;
    opened->scene = (pp_scene){&opened->level, pp_wall_states_create(&opened->map, arena), NULL};
    return opened->scene.walls || pp_fail_memory(error);
}

bool pp_open_map(pp_opened_map *opened, const char *map_path, const char *rules_path,
                 pp_arena *arena)
{
    pp_error error;
    opened->rules = pp_default_rules();
    bool ok = pp_map_load(pp_reported_source(map_path), arena, &opened->map, &error);
    if (rules_path)
        ok &= pp_rules_load(pp_reported_source(rules_path), arena, &opened->rules, &error);
    return ok && (pp_make_scene(opened, arena, &error) || pp_report_in(map_path, &error));
}
