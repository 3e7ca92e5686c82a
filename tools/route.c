#include "tools/route.h"

#include "common/base/text.h"
#include "common/space/search.h"

bool pp_choose_unit(const pp_rules *rules, const char *name, pp_unit_type *type, pp_error *error)
{
    *type = rules->squad_size > 0 ? rules->units[rules->squad[0]] : pp_default_unit_type();
    if (!name) return true;
    const int32_t found = pp_rules_find_unit(rules, name);
    if (found != PP_NONE) {
        *type = rules->units[found];
        return true;
    }
    pp_suggestion suggestion = {.typed = name};
    for (int32_t n = 0; n < rules->unit_count; n++)
        pp_suggestion_offer(&suggestion, rules->units[n].name);
    return pp_fail(error, PP_INVALID, "the rules have no type \"%s\"; try \"%s\"",
                   pp_safe(name).text,
                   pp_safe(suggestion.best ? suggestion.best : type->name).text);
}

static bool find_node(const pp_terrain *terrain, pp_route_end tile, int32_t *node, pp_error *error)
{
    const pp_solid *storey = pp_terrain_storey(terrain, tile.i, tile.j, tile.z);
    if (!storey)
        return pp_fail(error, PP_INVALID, "no path: tile [%d, %d] %s", (int)tile.i, (int)tile.j,
                       pp_terrain_has_tile(terrain, tile.i, tile.j) ? "has no floor"
                                                                    : "is off the map");
    *node = (int32_t)(storey - terrain->solids);
    return true;
}

bool pp_route_find(pp_tile_route *route, const pp_scene *scene, const pp_unit_type *type,
                   const pp_route_end ends[2], pp_arena *arena, pp_error *error)
{
    const pp_terrain *terrain = &scene->level->terrain;
    pp_search_def def = {.type = type};
    if (!find_node(terrain, ends[0], &def.from, error) ||
        !find_node(terrain, ends[1], &def.to, error))
        return false;
    pp_search *search = pp_search_create(scene->level, arena);
    route->nodes = PP_ARENA_NEW(arena, int32_t, terrain->solid_count + 1);
    if (!search || !route->nodes) return pp_fail_memory(error);
    pp_search_begin(search, scene->walls, &def);
    if (pp_search_run(search, terrain->solid_count + 1) != PP_PATH_FOUND)
        return pp_fail(error, PP_INVALID,
                       "no path: walls, closed doors or heights keep this body from the goal");
    route->nodes[0] = def.from;
    route->steps = pp_search_path(search, def.to, route->nodes + 1, terrain->solid_count);
    route->cost = pp_search_cost(search, def.to);
    return true;
}
