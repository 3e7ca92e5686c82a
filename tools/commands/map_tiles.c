#include "tools/commands/commands.h"
#include "tools/opened_map.h"
#include "tools/output.h"

typedef struct settings {
    const char *map;
} settings;

static const pp_option options[] = {
    {PP_OPTION("MAP", PATH, settings, map), .positional = true, .required = true,
     .help = "a map file"},
};

static void begin_tile(pp_json *json, int32_t i, int32_t j, const char *kind)
{
    pp_json_begin_object(json, NULL);
    pp_json_vec2(json, "at", (pp_vec2){i * PP_ONE, j * PP_ONE});
    pp_json_text(json, "kind", kind);
}

static void write_storey(pp_json *json, const pp_map *map, const pp_solid *solid)
{
    const pp_dir3 normal = pp_solid_normal(solid);
    begin_tile(json, solid->i, solid->j, "floor");
    pp_json_fixed(json, "height", solid->top);
    pp_json_begin_array(json, "normal");
    pp_json_ratio(json, NULL, normal.x, PP_UNIT);
    pp_json_ratio(json, NULL, normal.y, PP_UNIT);
    pp_json_ratio(json, NULL, normal.z, PP_UNIT);
    pp_json_end_array(json);
    if (solid->cost != PP_ONE) pp_json_fixed(json, "cost", solid->cost);
    if (solid->modifier != PP_NONE)
        pp_json_text(json, "modifier", map->modifiers[solid->modifier].name);
    pp_json_end_line(json);
}

static void write_column(pp_json *json, const pp_level *level, int32_t i, int32_t j)
{
    const pp_solid *lowest = pp_column(&level->terrain, i, j);
    bool has_storey = false;
    for (const pp_solid *solid = lowest; solid; solid = pp_solid_above(&level->terrain, solid))
        if (pp_solid_is_storey(solid)) {
            write_storey(json, level->map, solid);
            has_storey = true;
        }
    if (has_storey) return;
    begin_tile(json, i, j, lowest ? "blocked" : "void");
    pp_json_end_line(json);
}

static int list_tiles(const pp_cli_call *call)
{
    const settings *given = call->settings;
    pp_opened_map opened;
    if (!pp_open_map(&opened, given->map, NULL, call->arena)) return PP_EXIT_FAILURE;
    pp_json json = {0};
    for (int32_t j = 0; j < opened.map.height && pp_json_flush(&json, stdout); j++)
        for (int32_t i = 0; i < opened.map.width; i++) write_column(&json, &opened.level, i, j);
    return pp_print_result(&json);
}

const pp_cli_command pp_map_tiles_command = {
    .name = "tiles",
    .summary = "print every surface of a map",
    .details = "Prints a line of JSON for each surface, row by row and from the lowest storey up.",
    .example = "parapet map tiles yard.json",
    PP_OPTIONS(options, settings),
    .run = list_tiles,
};
