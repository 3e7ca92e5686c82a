#include "tools/commands/commands.h"

static const pp_cli_command *const commands[] = {
    &pp_map_check_command,
    &pp_map_tiles_command,
    &pp_map_path_command,
    &pp_map_render_command,
    &pp_map_import_command,
    &pp_map_edit_command,
    NULL,
};

const pp_cli_command pp_map_command = {
    .name = "map",
    .summary = "check, draw, import and edit maps",
    .details = "Checks, inspects, draws, imports and edits maps.",
    .example = "parapet map import dungeon.dd2vtt -o dungeon.json",
    .commands = commands,
};
