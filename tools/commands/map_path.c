#include "tools/commands/commands.h"
#include "tools/opened_map.h"
#include "tools/output.h"
#include "tools/route.h"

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

static pp_route_end end_of(end tile, bool has_z)
{
    return (pp_route_end){tile.i, tile.j, has_z ? (pp_fixed)(tile.z * PP_ONE) : PP_NO_BOTTOM};
}

static int print_path(const pp_terrain *terrain, const pp_tile_route *route)
{
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_int(&json, "steps", route->steps);
    pp_json_fixed(&json, "cost", route->cost);
    pp_json_begin_array(&json, "tiles");
    for (int32_t n = 0; n <= route->steps; n++) {
        const pp_solid *solid = &terrain->solids[route->nodes[n]];
        pp_json_vec2(&json, NULL, (pp_vec2){solid->i * PP_ONE, solid->j * PP_ONE});
    }
    pp_json_end_array(&json);
    pp_json_end_line(&json);
    return pp_print_result(&json);
}

static int find_path(const pp_cli_call *call)
{
    const settings *given = call->settings;
    if (given->unit && !given->rules) return pp_cli_misuse(call, "--unit needs --rules");
    pp_opened_map opened;
    if (!pp_open_map(&opened, given->map, given->rules, call->arena)) return PP_EXIT_FAILURE;
    const pp_route_end ends[2] = {end_of(given->from, pp_cli_given(call, "from-z")),
                                  end_of(given->to, pp_cli_given(call, "to-z"))};
    pp_unit_type type;
    pp_tile_route route;
    pp_error error;
    const bool chosen = pp_choose_unit(&opened.rules, given->unit, &type, &error) ||
                        pp_fail_within(&error, "--unit");
    if (!chosen || !pp_route_find(&route, &opened.scene, &type, ends, call->arena, &error))
        return pp_cli_fail(&error);
    return print_path(&opened.level.terrain, &route);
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
