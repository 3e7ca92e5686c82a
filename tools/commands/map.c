#include "tools/commands/commands.h"

static const pp_cli_command *const commands[] = {
    &pp_map_check_command,  &pp_map_tiles_command,  &pp_map_path_command,
    &pp_map_render_command, &pp_map_import_command, NULL,
};

const pp_cli_command pp_map_command = {
    .name = "map",
    .summary = "check, inspect, draw and import maps",
    .details = "Checks, inspects, draws and imports maps.",
    .example = "parapet map import dungeon.dd2vtt -o dungeon.json",
    .commands = commands,
};
