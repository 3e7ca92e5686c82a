#include "common/base/decimal.h"
#include "common/base/text.h"
#include "common/space/placement.h"
#include "tools/commands/commands.h"
#include "tools/files.h"
#include "tools/route.h"
#include "tools/survey/gaps.h"
#include "tools/survey/spawn_reach.h"

#include <math.h>

/// Of each kind of warning.
enum { MOST_LISTED = 20 };

typedef struct settings {
    const char *map, *rules;
    double gap;
} settings;

static const pp_option options[] = {
    {PP_OPTION("MAP", PATH, settings, map), .positional = true, .required = true,
     .help = "a map file"},
    {PP_OPTION("rules", PATH, settings, rules),
     .help = "also check these rules, and that their units fit the spawns and props"},
    {PP_OPTION("gap", REAL, settings, gap), .max = 1, .fallback = "0.05", .placeholder = "TILES",
     .help = "warn of wall ends that miss a wall by no more than this"},
};

static bool check_places(const pp_opened_map *opened, const char *path)
{
    pp_error error;
    bool ok = true;
    for (int32_t n = 0; n < opened->map.spawn_count; n++)
        ok &= pp_level_check_spawn(&opened->scene, n, &error) || pp_report_in(path, &error);
    for (int32_t n = 0; n < opened->map.prop_count; n++)
        ok &= pp_level_check_prop(&opened->scene, n, &error) || pp_report_in(path, &error);
    return ok;
}

typedef struct warnings {
    const pp_map *map;
    const char *path;
    int32_t count;
} warnings;

static void warn_of_gap(const pp_gap *gap, void *context)
{
    warnings *list = context;
    if (gap->repeated || list->count++ >= MOST_LISTED) return;
    fprintf(stderr, "%s: walls[%d].points[%d]: warning: \"%s\" ends at [%s, %s], %s short of ",
            pp_safe(list->path).text, (int)gap->wall, (int)gap->point,
            pp_safe(list->map->walls[gap->wall].id).text, pp_decimal_exact(gap->at.x, PP_ONE).text,
            pp_decimal_exact(gap->at.y, PP_ONE).text,
            pp_decimal_of(pp_length2(pp_sub2(gap->target, gap->at)), PP_ONE, 4).text);
    if (gap->other == PP_NONE)
        fputs("the map's edge", stderr);
    else
        fprintf(stderr, "\"%s\"", pp_safe(list->map->walls[gap->other].id).text);
    fprintf(stderr, "; to close the gap, move it to [%s, %s]\n",
            pp_decimal_exact(gap->target.x, PP_ONE).text,
            pp_decimal_exact(gap->target.y, PP_ONE).text);
}

static void warn_of_the_rest(const warnings *list, const char *what)
{
    if (list->count > MOST_LISTED)
        fprintf(stderr, "%s: warning: and %d more %s\n", pp_safe(list->path).text,
                (int)(list->count - MOST_LISTED), what);
}

static bool warn_of_gaps(const pp_map *map, const char *path, double reach)
{
    warnings list = {map, path, 0};
    const pp_gap_search search =
        pp_gaps_visit(map, (pp_fixed)lround(reach * PP_ONE), warn_of_gap, &list);
    warn_of_the_rest(&list, "gaps");
    if (search == PP_GAPS_TOO_DENSE)
        fprintf(stderr, "%s: walls: warning: they lie too thick for every end to be checked\n",
                pp_safe(path).text);
    return search != PP_GAPS_NO_MEMORY;
}

static bool warn_of_cut_off_spawns(const pp_opened_map *opened, const char *path, pp_arena *arena)
{
    pp_unit_type type;
    pp_spawn_reach reach;
    pp_error error;
    if (!pp_choose_unit(&opened->rules, NULL, &type, &error) ||
        !pp_spawn_reach_find(&reach, &opened->level, &type, arena))
        return false;
    warnings list = {&opened->map, path, 0};
    for (int32_t n = 0; n < opened->map.spawn_count; n++)
        if (reach.cut_off[n] && list.count++ < MOST_LISTED)
            fprintf(stderr,
                    "%s: spawns[%d]: warning: unreachable: a unit here can never meet one from "
                    "spawns[%d], even through doors and breakable walls; move it or open a way\n",
                    pp_safe(path).text, (int)n, (int)reach.main_spawn);
    warn_of_the_rest(&list, "unreachable spawns");
    return true;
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
    const bool ok = check_places(&opened, given->map);
    if (given->rules) warn_of_unknown_props(&opened, given->map);
    if (!warn_of_gaps(map, given->map, given->gap) ||
        (ok && !warn_of_cut_off_spawns(&opened, given->map, call->arena)))
        return pp_fail_output();
    if (!ok) return PP_EXIT_FAILURE;
    printf("%s: ok: %d by %d tiles; walls: %d, platforms: %d, spawns: %d\n",
           pp_safe(given->map).text, (int)map->width, (int)map->height, (int)map->wall_count,
           (int)map->platform_count, (int)map->spawn_count);
    return PP_EXIT_SUCCESS;
}

const pp_cli_command pp_map_check_command = {
    .name = "check",
    .summary = "list a map's faults",
    .details = "Lists a map's faults and exits with 1, or with 0 if it has none. Also warns of "
               "unreachable spawns, and of wall ends that nearly meet.",
    .example = "parapet map check yard.json --rules rules.json",
    PP_OPTIONS(options, settings),
    .run = check,
};
