#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/files.h"
#include "tools/opened_map.h"
#include "tools/render/picture.h"

#include <math.h>
#include <stdlib.h>

typedef struct settings {
    const char *map, *output, *rules, *unit, *weapon, *area, *from, *to, *shot;
    double below, aim, pitch;
    int32_t storey;
    uint64_t seed;
} settings;

static const pp_option options[] = {
    {PP_OPTION("MAP", PATH, settings, map), .positional = true, .required = true,
     .help = "a map file"},
    {PP_OPTION("output", PATH, settings, output), .letter = 'o', .placeholder = "SVG",
     .help = "the file to write; without it, or for -, standard output"},
    {PP_OPTION("area", TEXT, settings, area), .placeholder = "I,J,WIDTH,HEIGHT",
     .help = "show only these tiles, and so larger"},
    {PP_OPTION("storey", INT, settings, storey), .min = 1, .max = PP_MAX_STOREYS + 1,
     .help = "cut away what is over this storey of each column; 1 is the lowest"},
    {PP_OPTION("below", REAL, settings, below), .min = -PP_MAX_LENGTH, .max = PP_MAX_LENGTH,
     .placeholder = "Z",
     .help = "cut away the platforms and walls that begin at this height or above"},
    {PP_OPTION("from", TEXT, settings, from), .placeholder = "I,J[,Z]",
     .help = "draw the cheapest path from this tile"},
    {PP_OPTION("to", TEXT, settings, to), .placeholder = "I,J[,Z]", .help = "to this one"},
    {PP_OPTION("shot", TEXT, settings, shot), .placeholder = "X,Y[,Z]",
     .help = "draw a shot by a unit that stands here"},
    {PP_OPTION("aim", REAL, settings, aim), .min = -360, .max = 360, .placeholder = "DEGREES",
     .help = "the shot's heading"},
    {PP_OPTION("pitch", REAL, settings, pitch), .min = -90, .max = 90, .placeholder = "DEGREES",
     .help = "the shot's pitch"},
    {PP_OPTION("rules", PATH, settings, rules),
     .help = "the rules that have the unit and the weapon"},
    {PP_OPTION("unit", TEXT, settings, unit), .placeholder = "TYPE",
     .help = "who walks or shoots; without it, the first of the squad, or a default body"},
    {PP_OPTION("weapon", TEXT, settings, weapon), .placeholder = "NAME",
     .help = "a bullet or hitscan; without it, the unit's first, or a default bullet"},
    {PP_OPTION("seed", UINT64, settings, seed), .fallback = "1",
     .help = "decides the shot's rolls"},
};

typedef struct numbers {
    pp_fixed values[4];
    int count;
} numbers;

/// Numbers between commas. A fault gives none.
static numbers numbers_in(const char *text)
{
    numbers list = {.count = 0};
    for (char *end; text && list.count < 4; text = end + 1) {
        const double value = strtod(text, &end);
        if (end == text || !(fabs(value) <= PP_MAX_LENGTH)) break;
        list.values[list.count++] = (pp_fixed)lround(value * PP_ONE);
        if (*end == '\0') return list;
        if (*end != ',') break;
    }
    return (numbers){.count = 0};
}

static bool is_place(const char *text)
{
    const int count = numbers_in(text).count;
    return !text || count == 2 || count == 3;
}

static pp_place place_in(const char *text)
{
    const numbers list = numbers_in(text);
    return (pp_place){{list.values[0], list.values[1]}, list.count == 3, list.values[2]};
}

static pp_route_end end_in(const char *text)
{
    const pp_place place = place_in(text);
    return (pp_route_end){pp_floor(place.at.x), pp_floor(place.at.y),
                          place.has_z ? place.z : PP_NO_BOTTOM};
}

static const char *misuse_of(const pp_cli_call *call)
{
    const settings *given = call->settings;
    if (given->area && numbers_in(given->area).count != 4)
        return "--area takes four numbers, as in 10,20,32,24";
    if (!is_place(given->from) || !is_place(given->to) || !is_place(given->shot))
        return "--from, --to and --shot each take two or three numbers, as in 3,4 or 3,4,2.5";
    if (!given->from != !given->to) return "a path needs both --from and --to";
    if ((given->unit || given->weapon) && !given->rules) return "--unit and --weapon need --rules";
    if (!given->shot && (given->weapon || pp_cli_given(call, "aim") || pp_cli_given(call, "pitch")))
        return "--aim, --pitch and --weapon need --shot";
    if (pp_is_same_file(given->map, given->output) || pp_is_same_file(given->rules, given->output))
        return "the picture would replace a file that it is made from; give another -o";
    return NULL;
}

/// The part of it that is on the map.
static bool choose_area(const pp_map *map, const char *text, pp_rect *area, pp_error *error)
{
    *area = (pp_rect){0, 0, map->width, map->height};
    if (!text) return true;
    const numbers list = numbers_in(text);
    const int32_t i = pp_floor(list.values[0]), j = pp_floor(list.values[1]);
    *area = (pp_rect){pp_max(i, 0), pp_max(j, 0), 0, 0};
    area->width = pp_min(i + pp_floor(list.values[2]), map->width) - area->i;
    area->height = pp_min(j + pp_floor(list.values[3]), map->height) - area->j;
    return (area->width > 0 && area->height > 0) ||
           pp_fail(error, PP_INVALID, "--area: it holds no tile of the map, which is %d by %d",
                   (int)map->width, (int)map->height);
}

static bool save(const pp_picture *picture, const char *path, pp_arena *arena, pp_error *error)
{
    if (!path || pp_is_standard_output(path))
        return pp_picture_draw(picture, stdout, arena) || pp_fail_memory(error);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) return pp_fail_memory(error);
    const bool drawn = pp_picture_draw(picture, stream, arena) && !ferror(stream);
    const bool ok = fclose(stream) == 0 && drawn ? pp_save_file(path, text, size, error)
                                                 : pp_fail_memory(error);
    free(text);
    return ok;
}

static bool draw(const pp_cli_call *call, const pp_opened_map *opened, pp_error *error)
{
    const settings *given = call->settings;
    const pp_route_end ends[2] = {end_in(given->from), end_in(given->to)};
    pp_shot_def def = {.place = place_in(given->shot),
                       .aim = (pp_fixed)lround(given->aim * PP_ONE),
                       .pitch = (pp_fixed)lround(given->pitch * PP_ONE),
                       .seed = given->seed};
    pp_tile_route route;
    pp_traced_shot shot;
    pp_picture picture = {
        .scene = &opened->scene,
        .below = pp_cli_given(call, "below") ? (pp_fixed)lround(given->below * PP_ONE) : PP_NO_TOP,
        .storeys = given->storey,
        .route = given->from ? &route : NULL,
        .shot = given->shot ? &shot : NULL,
    };
    if (!choose_area(&opened->map, given->area, &picture.area, error)) return false;
    if (!pp_choose_unit(&opened->rules, given->unit, &def.shooter, error))
        return pp_fail_within(error, "--unit");
    if (!pp_shot_choose_weapon(&def, &opened->rules, given->weapon, error))
        return pp_fail_within(error, "--weapon");
    if (given->from &&
        !pp_route_find(&route, &opened->scene, &def.shooter, ends, call->arena, error))
        return false;
    if (given->shot && !pp_shot_trace(&shot, &opened->level, &def, call->arena, error))
        return pp_fail_within(error, "--shot");
    return save(&picture, given->output, call->arena, error);
}

static int render(const pp_cli_call *call)
{
    const settings *given = call->settings;
    const char *misuse = misuse_of(call);
    if (misuse) return pp_cli_misuse(call, "%s", misuse);
    pp_opened_map opened;
    pp_error error;
    if (!pp_open_map(&opened, given->map, given->rules, call->arena)) return PP_EXIT_FAILURE;
    return draw(call, &opened, &error) ? PP_EXIT_SUCCESS : pp_cli_fail(&error);
}

const pp_cli_command pp_map_render_command = {
    .name = "render",
    .summary = "draw a map as SVG",
    .details = "Draws a map from above, with a legend. A path or a shot is worked out by the code "
               "that plays a match.",
    .example =
        "parapet map render yard.json -o yard.svg --from 2,12 --to 29,12 --shot 4.5,3.5 --aim 30",
    PP_OPTIONS(options, settings),
    .run = render,
};
