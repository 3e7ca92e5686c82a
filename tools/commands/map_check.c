#include "common/base/text.h"
#include "server/script/script.h"
#include "tools/commands/commands.h"
#include "tools/opened_map.h"
#include "tools/output.h"
#include "tools/survey/findings.h"

#include <math.h>

typedef struct settings {
    const char *map, *rules;
    double gap;
} settings;

static const pp_option options[] = {
    {PP_OPTION("MAP", PATH, settings, map), .positional = true, .required = true,
     .help = "a map file"},
    {PP_OPTION("rules", PATH, settings, rules),
     .help =
         "also check these rules and their script, and that their units fit the spawns and props"},
    {PP_OPTION("gap", REAL, settings, gap), .max = 1, .fallback = PP_USUAL_GAP,
     .placeholder = "TILES", .help = "warn of wall ends that miss a wall by no more than this"},
};

static void print_finding(const pp_finding *finding, void *context)
{
    const settings *given = context;
    fprintf(stderr, "%s: %s\n", pp_safe(given->map).text, finding->message);
}

static bool check_script(const pp_rules *rules, pp_arena *arena, pp_error *error)
{
    pp_script_source source = {.path = rules->script_path};
    source.text.data =
        (const uint8_t *)pp_script_read(source.path, arena, &source.text.size, error);
    return source.text.data && pp_script_check(source, rules, error);
}

static int check(const pp_cli_call *call)
{
    const settings *given = call->settings;
    pp_opened_map opened;
    if (!pp_open_map(&opened, given->map, given->rules, call->arena)) return PP_EXIT_FAILURE;
    const pp_survey survey = {&opened, given->rules != NULL, (pp_fixed)lround(given->gap * PP_ONE),
                              print_finding, call->settings};
    const int32_t faults = pp_survey_run(&survey, call->arena);
    if (faults != 0) return faults < 0 ? pp_fail_output() : PP_EXIT_FAILURE;
    pp_error error;
    if (opened.rules.script[0] && !check_script(&opened.rules, call->arena, &error))
        return pp_cli_fail(&error);
    const pp_map *map = &opened.map;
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
