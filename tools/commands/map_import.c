#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/files.h"
#include "tools/import/import.h"
#include "tools/import/save.h"

typedef struct settings {
    const char *file, *output;
    pp_import_options options;
} settings;

static const char *const portal_choices[] = {"open", "closed", "window", NULL};

static const pp_option options[] = {
    {PP_OPTION("FILE", PATH, settings, file), .positional = true, .required = true,
     .help = "a Universal VTT file: .dd2vtt, .df2vtt or .uvtt"},
    {PP_OPTION("output", PATH, settings, output), .letter = 'o', .required = true,
     .placeholder = "MAP", .help = "the map to write; an image is saved beside it"},
    {PP_OPTION("open-portals", CHOICE, settings, options.open_portals), .choices = portal_choices,
     .fallback = "open",
     .help = "a portal with \"closed\": false becomes an open door, a closed door or a window"},
    {PP_OPTION("no-objects", FLAG, settings, options.no_objects),
     .help = "leave out the outlines of objects"},
    {PP_OPTION("weld", REAL, settings, options.weld), .max = 0.5, .fallback = "0.01",
     .placeholder = "TILES", .help = "join points that are this close"},
};

static int import_map(const pp_cli_call *call)
{
    const settings *given = call->settings;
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
