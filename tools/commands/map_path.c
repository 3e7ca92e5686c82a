#include "common/base/text.h"
#include "common/space/search.h"
#include "tools/commands/commands.h"
#include "tools/files.h"

typedef struct end {
    int32_t i, j;
    double z;
} end;

typedef struct settings {
    const char *map, *rules, *unit;
    end from, to;
} settings;

#define TILE(name, member, text) \
    PP_OPTION(name, INT, settings, member), .positional = true, .required = true, .help = (text), \
                                            .min = -PP_MAX_LENGTH, .max = PP_MAX_LENGTH
#define HEIGHT(name, member, text) \
    PP_OPTION(name, REAL, settings, member), .help = (text), .min = -PP_MAX_LENGTH, \
                                             .max = PP_MAX_LENGTH

static const pp_option options[] = {
    {PP_OPTION("MAP", PATH, settings, map), .positional = true, .required = true,
     .help = "a map file"},
    {TILE("FROM_I", from.i, "the start's column")},
    {TILE("FROM_J", from.j, "the start's row")},
    {TILE("TO_I", to.i, "the goal's column")},
    {TILE("TO_J", to.j, "the goal's row")},
    {PP_OPTION("rules", PATH, settings, rules), .help = "the rules that have the unit's type"},
    {PP_OPTION("unit", TEXT, settings, unit), .placeholder = "TYPE",
     .help = "who walks; without it, the first of the rules' squad, or a default body"},
    {HEIGHT("from-z", from.z, "start on the storey nearest this height, not the lowest")},
    {HEIGHT("to-z", to.z, "end on the storey nearest this height, not the lowest")},
};

static bool choose_type(const pp_rules *rules, const char *name, pp_unit_type *type,
                        pp_error *error)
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
    return pp_fail(error, PP_INVALID, "--unit: the rules have no type \"%s\"; try \"%s\"",
                   pp_safe(name).text,
                   pp_safe(suggestion.best ? suggestion.best : type->name).text);
}

static bool find_node(const pp_terrain *terrain, end tile, bool has_z, int32_t *node,
                      pp_error *error)
{
    const pp_fixed z = has_z ? (pp_fixed)(tile.z * PP_ONE) : PP_NO_BOTTOM;
    const pp_solid *storey = pp_terrain_storey(terrain, tile.i, tile.j, z);
    if (!storey)
        return pp_fail(error, PP_INVALID, "no path: tile [%d, %d] %s", (int)tile.i, (int)tile.j,
                       pp_terrain_has_tile(terrain, tile.i, tile.j) ? "has no floor"
                                                                    : "is off the map");
    *node = (int32_t)(storey - terrain->solids);
    return true;
}

static int print_path(const pp_terrain *terrain, const int32_t *nodes, int32_t steps, int64_t cost)
{
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_int(&json, "steps", steps);
    pp_json_fixed(&json, "cost", cost);
    pp_json_begin_array(&json, "tiles");
    for (int32_t n = 0; n <= steps; n++) {
        const pp_solid *solid = &terrain->solids[nodes[n]];
        pp_json_vec2(&json, NULL, (pp_vec2){solid->i * PP_ONE, solid->j * PP_ONE});
    }
    pp_json_end_array(&json);
    pp_json_end_line(&json);
    return pp_print_result(&json);
}

static int search_and_print(const pp_scene *scene, const pp_search_def *def, pp_arena *arena)
{
    const pp_terrain *terrain = &scene->level->terrain;
    pp_search *search = pp_search_create(scene->level, arena);
    int32_t *nodes = PP_ARENA_NEW(arena, int32_t, terrain->solid_count + 1);
    if (arena->failed) return pp_fail_output();
    pp_search_begin(search, scene->walls, def);
    if (pp_search_run(search, terrain->solid_count + 1) != PP_PATH_FOUND) {
        fputs("no path: walls, closed doors or heights keep this body from the goal\n", stderr);
        return PP_EXIT_FAILURE;
    }
    nodes[0] = def->from;
    const int32_t steps = pp_search_path(search, def->to, nodes + 1, terrain->solid_count);
    return print_path(terrain, nodes, steps, pp_search_cost(search, def->to));
}

static int find_path(const pp_cli_call *call)
{
    const settings *given = call->settings;
    if (given->unit && !given->rules) return pp_cli_misuse(call, "--unit needs --rules");
    pp_opened_map opened;
    if (!pp_open_map(&opened, given->map, given->rules, call->arena)) return PP_EXIT_FAILURE;
    const pp_terrain *terrain = &opened.level.terrain;
    pp_unit_type type;
    pp_search_def def = {.type = &type};
    pp_error error;
    if (!choose_type(&opened.rules, given->unit, &type, &error) ||
        !find_node(terrain, given->from, pp_cli_given(call, "from-z"), &def.from, &error) ||
        !find_node(terrain, given->to, pp_cli_given(call, "to-z"), &def.to, &error))
        return pp_cli_fail(&error);
    return search_and_print(&opened.scene, &def, call->arena);
}

const pp_cli_command pp_map_path_command = {
    .name = "path",
    .summary = "find the cheapest path between two tiles",
    .details =
        "Prints the cheapest four-directional path as JSON, or exits with 1 if there is none.",
    .example = "parapet map path yard.json 2 12 29 12 --rules rules.json --unit soldier",
    PP_OPTIONS(options, settings),
    .run = find_path,
};
