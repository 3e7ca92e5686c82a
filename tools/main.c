#include "tools/commands/commands.h"

static const pp_cli_command *const commands[] = {
    // clang-format off
    &pp_bots_command,
    &pp_client_command,
    &pp_proxy_command,
    &pp_token_command,
    &pp_sim_command,
    &pp_map_command,
    &pp_replay_command,
    &pp_schema_command,
    NULL,
    // clang-format on
};

static const pp_cli_command parapet = {
    .name = "parapet",
    .summary = "the toolbox of the Parapet game server",
    .details = "Parapet's toolbox runs scenarios, works on maps and replays, and talks to servers.",
    .example = "parapet map check examples/deathmatch/map.json",
    .commands = commands,
};

int main(int argc, char **argv)
{
    return pp_cli_main(&parapet, argc, argv);
}
