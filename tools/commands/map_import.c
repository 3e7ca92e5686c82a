#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/files.h"
#include "tools/import/import.h"
#include "tools/import/save.h"
#include "tools/output.h"

typedef struct settings {
    const char *file, *output;
    pp_import_options options;
} settings;

static const char *const portal_choices[] = {"open", "closed", "window", NULL};
static const char *const up_choices[] = {"auto", "y", "z", NULL};

static const pp_option options[] = {
    {PP_OPTION("FILE", PATH, settings, file), .positional = true, .required = true,
     .help = "a Universal VTT, Tiled or Moving AI map, or an OBJ, glTF, GLB or FBX mesh"},
    {PP_OPTION("output", PATH, settings, output), .letter = 'o', .required = true,
     .placeholder = "MAP", .help = "the map to write; an image is saved beside it"},
    {PP_OPTION("open-portals", CHOICE, settings, options.open_portals), .choices = portal_choices,
     .fallback = "open",
     .help =
         "VTT: a portal with \"closed\": false becomes an open door, a closed door or a window"},
    {PP_OPTION("no-objects", FLAG, settings, options.no_objects),
     .help = "VTT: leave out the outlines of objects"},
    {PP_OPTION("weld", REAL, settings, options.weld), .max = 0.5, .fallback = "0.01",
     .placeholder = "TILES", .help = "join points that are this close"},
    {PP_OPTION("skip", LIST, settings, options.skip), .placeholder = "NAME",
     .help = "Tiled: leave out the layers, objects and tiles of this name or class"},
    {PP_OPTION("project", PATH, settings, options.project),
     .help = "Tiled: the .tiled-project file that holds the defaults of classes"},
    {PP_OPTION("tile-size", REAL, settings, options.mesh.tile_size), .min = 0.001, .max = 10000,
     .fallback = "1", .placeholder = "UNITS", .help = "mesh: a tile's side, in the level's units"},
    {PP_OPTION("up", CHOICE, settings, options.mesh.up), .choices = up_choices, .fallback = "auto",
     .help = "mesh: the up axis; auto is what the file declares, or y"},
    {PP_OPTION("bounds", TEXT, settings, options.mesh.bounds), .placeholder = "CORNERS",
     .help = "mesh: the part to import, as X,Z,X,Z on the plan or X,Y,Z,X,Y,Z"},
    {PP_OPTION("max-slope", REAL, settings, options.mesh.max_slope), .min = 1, .max = 80,
     .fallback = "50", .placeholder = "DEGREES", .help = "mesh: the steepest ground"},
    {PP_OPTION("step", REAL, settings, options.mesh.step), .max = 10, .fallback = "0.3",
     .placeholder = "TILES", .help = "mesh: the rise that a body walks over"},
    {PP_OPTION("max-riser", REAL, settings, options.mesh.max_riser), .max = 10, .fallback = "0.5",
     .placeholder = "TILES", .help = "mesh: the tallest step of a staircase"},
    {PP_OPTION("headroom", REAL, settings, options.mesh.headroom), .min = 0.1, .max = 100,
     .fallback = "1.5", .placeholder = "TILES", .help = "mesh: the room that a storey needs"},
    {PP_OPTION("ground", LIST, settings, options.mesh.patterns[PP_ROLE_GROUND]),
     .placeholder = "PATTERN", .help = "mesh: objects that are ground, such as 'deck*'"},
    {PP_OPTION("wall", LIST, settings, options.mesh.patterns[PP_ROLE_WALL]),
     .placeholder = "PATTERN", .help = "mesh: objects that are walls"},
    {PP_OPTION("spawn", LIST, settings, options.mesh.patterns[PP_ROLE_SPAWN]),
     .placeholder = "PATTERN", .help = "mesh: objects that mark spawns"},
    {PP_OPTION("ignore", LIST, settings, options.mesh.patterns[PP_ROLE_IGNORED]),
     .placeholder = "PATTERN", .help = "mesh: objects to leave out"},
    {PP_OPTION("materials", PATH, settings, options.mesh.materials), .placeholder = "MAP",
     .help = "mesh: a map whose materials and modifiers go to objects of the same name"},
};

static int import_map(const pp_cli_call *call)
{
    const settings *given = call->settings;
    if (pp_is_standard_output(given->output))
        return pp_cli_misuse(call, "--output: the summary goes to standard output; name a file");
    if (pp_is_same_file(given->file, given->output))
        return pp_cli_misuse(call,
                             "the map would replace the file being imported; give another -o");
    pp_import import = {.options = given->options, .arena = call->arena};
    pp_error error;
    if (!pp_import_file(&import, given->file, &error)) {
        pp_report_in(given->file, &error);
        return PP_EXIT_FAILURE;
    }
    if (!pp_import_save(&import, given->output, &error)) return pp_cli_fail(&error);
    printf("%s: %d by %d tiles, from %s\n", pp_safe(given->output).text, (int)import.map.width,
           (int)import.map.height, import.format);
    import.print_summary(&import);
    return PP_EXIT_SUCCESS;
}

const pp_cli_command pp_map_import_command = {
    .name = "import",
    .summary = "convert another tool's map",
    .details = "Converts another tool's map, whose format is told by its content, and prints what "
               "was made and what was left out.",
    .example = "parapet map import dungeon.dd2vtt -o dungeon.json --open-portals window",
    PP_OPTIONS(options, settings),
    .run = import_map,
};
