#include "common/base/text.h"
#include "common/space/placement.h"
#include "tools/commands/commands.h"
#include "tools/files.h"

#include <string.h>

typedef struct settings {
    const char *map, *rules;
} settings;

static const pp_option options[] = {
    {PP_OPTION("MAP", PATH, settings, map), .positional = true, .required = true,
     .help = "a map file"},
    {PP_OPTION("rules", PATH, settings, rules),
     .help = "also check these rules, and that their units fit the spawns and props"},
};

/// The level's check stops at its first fault, so it is shown a map with one place at a time.
static bool check_place(const pp_opened_map *opened, const char *path, bool is_prop, int32_t n)
{
    pp_map map = opened->map;
    map.spawn_count = !is_prop;
    map.prop_count = is_prop;
    if (is_prop)
        map.props += n;
    else
        map.spawns += n;
    pp_level level = opened->level;
    level.map = &map;
    pp_error error;
    if (pp_level_check_places(&(pp_scene){&level, opened->scene.walls, NULL}, &error)) return true;
    fprintf(stderr, "%s: %s[%d%s\n", pp_safe(path).text, is_prop ? "props" : "spawns", (int)n,
            error.message + strcspn(error.message, "]"));
    return false;
}

static void warn_of_unknown_props(const pp_opened_map *opened, const char *path)
{
    for (int32_t n = 0; n < opened->map.prop_count; n++)
        if (pp_rules_find_unit(&opened->rules, opened->map.props[n].type) == PP_NONE)
            fprintf(stderr, "%s: props[%d].type: warning: left out, as the rules have no \"%s\"\n",
                    pp_safe(path).text, (int)n, pp_safe(opened->map.props[n].type).text);
}

static int check(const pp_cli_call *call)
{
    const settings *given = call->settings;
    pp_opened_map opened;
    if (!pp_open_map(&opened, given->map, given->rules, call->arena)) return PP_EXIT_FAILURE;
    const pp_map *map = &opened.map;
    bool ok = true;
    for (int32_t n = 0; n < map->spawn_count; n++) ok &= check_place(&opened, given->map, false, n);
    for (int32_t n = 0; n < map->prop_count; n++) ok &= check_place(&opened, given->map, true, n);
    if (given->rules) warn_of_unknown_props(&opened, given->map);
    if (!ok) return PP_EXIT_FAILURE;
    printf("%s: ok: %d by %d tiles; walls: %d, platforms: %d, spawns: %d\n",
           pp_safe(given->map).text, (int)map->width, (int)map->height, (int)map->wall_count,
           (int)map->platform_count, (int)map->spawn_count);
    return PP_EXIT_SUCCESS;
}

const pp_cli_command pp_map_check_command = {
    .name = "check",
    .summary = "list a map's faults",
    .details = "Lists a map's faults and exits with 1, or with 0 if it has none.",
    .example = "parapet map check yard.json --rules rules.json",
    PP_OPTIONS(options, settings),
    .run = check,
};
