#include "tools/survey/findings.h"

#include "common/base/decimal.h"
#include "common/base/text.h"
#include "common/model/region.h"
#include "common/space/placement.h"
#include "tools/opened_map.h"
#include "tools/route.h"
#include "tools/survey/spawn_reach.h"

#include <stdarg.h>

/// Of each kind of warning.
enum { MOST_LISTED = 20 };

__attribute__((format(printf, 3, 4))) static void warn(const pp_survey *survey, const pp_gap *gap,
                                                       const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    survey->report(&(pp_finding){false, message, gap}, survey->context);
}

static int32_t count_misplaced(const pp_survey *survey, int32_t count,
                               bool (*check)(const pp_scene *, int32_t, pp_error *))
{
    pp_error error;
    int32_t faults = 0;
    for (int32_t n = 0; n < count; n++) {
        if (check(&survey->opened->scene, n, &error)) continue;
        survey->report(&(pp_finding){true, error.message, NULL}, survey->context);
        faults++;
    }
    return faults;
}

typedef struct warnings {
    const pp_survey *survey;
    int32_t count;
} warnings;

static void warn_of_gap(const pp_gap *gap, void *context)
{
    warnings *list = context;
    if (gap->repeated || list->count++ >= MOST_LISTED) return;
    const pp_wall *walls = list->survey->opened->map.walls;
    char missed[sizeof(pp_safe_text) + 2] = "the map's edge";
    if (gap->other != PP_NONE)
        snprintf(missed, sizeof missed, "\"%s\"", pp_safe(walls[gap->other].id).text);
    warn(list->survey, gap,
         "walls[%d].points[%d]: warning: \"%s\" ends at [%s, %s], %s short of %s; to close the "
         "gap, move it to [%s, %s]",
         (int)gap->wall, (int)gap->point, pp_safe(walls[gap->wall].id).text,
         pp_decimal_exact(gap->at.x, PP_ONE).text, pp_decimal_exact(gap->at.y, PP_ONE).text,
         pp_decimal_of(pp_length2(pp_sub2(gap->target, gap->at)), PP_ONE, 4).text, missed,
         pp_decimal_exact(gap->target.x, PP_ONE).text,
         pp_decimal_exact(gap->target.y, PP_ONE).text);
}

static void warn_of_the_rest(const warnings *list, const char *what)
{
    if (list->count > MOST_LISTED)
        warn(list->survey, NULL, "warning: and %d more %s", (int)(list->count - MOST_LISTED), what);
}

static bool warn_of_gaps(const pp_survey *survey)
{
    warnings list = {survey, 0};
    const pp_gap_search search =
        pp_gaps_visit(&survey->opened->map, survey->gap, warn_of_gap, &list);
    warn_of_the_rest(&list, "gaps");
    if (search == PP_GAPS_TOO_DENSE)
        warn(survey, NULL, "walls: warning: they lie too thick for every end to be checked");
    return search != PP_GAPS_NO_MEMORY;
}

static bool warn_of_cut_off_spawns(const pp_survey *survey, pp_arena *arena)
{
    const pp_opened_map *opened = survey->opened;
    pp_unit_type type;
    pp_spawn_reach reach;
    pp_error error;
    if (!pp_choose_unit(&opened->rules, NULL, &type, &error) ||
        !pp_spawn_reach_find(&reach, &opened->level, &type, arena))
        return false;
    warnings list = {survey, 0};
    for (int32_t n = 0; n < opened->map.spawn_count; n++)
        if (reach.cut_off[n] && list.count++ < MOST_LISTED)
            warn(survey, NULL,
                 "spawns[%d]: warning: unreachable: a unit here can never meet one from "
                 "spawns[%d], even through doors and breakable walls; move it or open a way",
                 (int)n, (int)reach.main_spawn);
    warn_of_the_rest(&list, "unreachable spawns");
    return true;
}

static void warn_of_unknown_props(const pp_survey *survey)
{
    const pp_map *map = &survey->opened->map;
    for (int32_t n = 0; n < map->prop_count; n++)
        if (pp_rules_find_unit(&survey->opened->rules, map->props[n].type) == PP_NONE)
            warn(survey, NULL, "props[%d].type: warning: left out, as the rules have no \"%s\"",
                 (int)n, pp_safe(map->props[n].type).text);
}

static void warn_of_a_team_without_spawns(const pp_survey *survey)
{
    const pp_map *map = &survey->opened->map;
    bool has_spawn[PP_MAX_TEAMS] = {false};
    for (int32_t n = 0; n < map->spawn_count; n++) {
        if (map->spawns[n].team == PP_NONE) return;
        has_spawn[map->spawns[n].team] = true;
    }
    for (int32_t team = 0; map->spawn_count > 0 && team < survey->opened->rules.teams; team++) {
        if (has_spawn[team]) continue;
        warn(survey, NULL,
             "spawns: warning: team %d has none, so it starts at the other teams'; add one, or "
             "lower \"teams\" in the rules",
             (int)team);
        return;
    }
}

static void warn_of_empty_regions(const pp_survey *survey)
{
    const pp_map *map = &survey->opened->map;
    warnings list = {survey, 0};
    for (int32_t n = 0; n < map->region_count; n++) {
        const pp_vec2 middle = pp_region_middle(&map->regions[n]);
        if (!pp_region_storey(&survey->opened->level.terrain, &map->regions[n]) &&
            list.count++ < MOST_LISTED)
            warn(survey, NULL,
                 "regions[%d]: warning: nothing can stand in \"%s\" at its middle, [%s, %s], where "
                 "bots make for; move it, or check its bottom and top",
                 (int)n, pp_safe(map->regions[n].name).text,
                 pp_decimal_of(middle.x, PP_ONE, 2).text, pp_decimal_of(middle.y, PP_ONE, 2).text);
    }
    warn_of_the_rest(&list, "such regions");
}

int32_t pp_survey_run(const pp_survey *survey, pp_arena *arena)
{
    const pp_map *map = &survey->opened->map;
    int32_t faults = count_misplaced(survey, map->spawn_count, pp_level_check_spawn);
    faults += count_misplaced(survey, map->prop_count, pp_level_check_prop);
    if (survey->has_rules) warn_of_unknown_props(survey);
    if (survey->has_rules) warn_of_a_team_without_spawns(survey);
    warn_of_empty_regions(survey);
    if (!warn_of_gaps(survey) || (faults == 0 && !warn_of_cut_off_spawns(survey, arena))) return -1;
    return faults;
}
