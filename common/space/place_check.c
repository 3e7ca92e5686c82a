#include "common/base/text.h"
#include "common/space/placement.h"

static bool check_place(const pp_scene *scene, const pp_unit_type *type, pp_place place,
                        pp_error *error)
{
    const pp_fit fit = pp_place_fit(&(pp_mover){scene, type, PP_NONE}, place);
    const pp_safe_text name = pp_safe(type->name[0] ? type->name : "body");
    const char *body = name.text;
    if (fit.kind == PP_FIT_OFF_MAP)
        return pp_fail(error, PP_INVALID,
                       "it is off the map; give x from 0 to %d and y from 0 to %d",
                       (int)scene->level->map->width, (int)scene->level->map->height);
    if (fit.kind == PP_FIT_IN_WALL)
        return pp_fail(error, PP_INVALID,
                       "a %s here is inside wall \"%s\"; move it at least its radius from the wall",
                       body, pp_safe(scene->level->map->walls[fit.which].id).text);
    if (fit.kind == PP_FIT_IN_TERRAIN && fit.which == PP_NONE)
        return pp_fail(error, PP_INVALID,
                       "a %s here crosses the map's edge; move it at least its radius inside",
                       body);
    if (fit.kind == PP_FIT_IN_TERRAIN) {
        const pp_solid *solid = &scene->level->terrain.solids[fit.which];
        const char *what = solid->bottom == PP_NO_BOTTOM ? "the ground of" : "a platform over";
        return pp_fail(error, PP_INVALID,
                       "a %s here is inside %s tile [%d, %d]; move it to open floor", body,
                       solid->kind == PP_TILE_BLOCKED ? "the blocked" : what, solid->i, solid->j);
    }
    if (fit.over_void)
        return pp_fail(error, PP_INVALID, "it is over the void; move it onto a floor");
    return true;
}

bool pp_level_check_spawn(const pp_scene *scene, int32_t n, pp_error *error)
{
    const pp_rules *rules = scene->level->rules;
    const pp_unit_type standard = pp_default_unit_type();
    for (int32_t member = 0; member < pp_max(rules->squad_size, 1); member++) {
        const pp_unit_type *type =
            rules->squad_size > 0 ? &rules->units[rules->squad[member]] : &standard;
        if (!check_place(scene, type, scene->level->map->spawns[n].place, error))
            return pp_fail_within(error, "spawns[%d].at", (int)n);
    }
    return true;
}

bool pp_level_check_prop(const pp_scene *scene, int32_t n, pp_error *error)
{
    const pp_prop *prop = &scene->level->map->props[n];
    const pp_rules *rules = scene->level->rules;
    const int32_t type = pp_rules_find_unit(rules, prop->type);
    return type == PP_NONE || check_place(scene, &rules->units[type], prop->place, error) ||
           pp_fail_within(error, "props[%d].at", (int)n);
}

bool pp_level_check_places(const pp_scene *scene, pp_error *error)
{
    const pp_map *map = scene->level->map;
    for (int32_t n = 0; n < map->spawn_count; n++)
        if (!pp_level_check_spawn(scene, n, error)) return false;
    for (int32_t n = 0; n < map->prop_count; n++)
        if (!pp_level_check_prop(scene, n, error)) return false;
    return true;
}
