#include "tools/commands/commands.h"

static const pp_cli_command *const commands[] = {
    // clang-format off
    &pp_replay_info_command,
    &pp_replay_verify_command,
    &pp_replay_diff_command,
    &pp_replay_dump_command,
    &pp_replay_explain_command,
    &pp_replay_stats_command,
    &pp_replay_serve_command,
    &pp_replay_view_command,
    &pp_replay_html_command,
    NULL,
    // clang-format on
};

const pp_cli_command pp_replay_command = {
    .name = "replay",
    .summary = "inspect, verify and play recorded matches",
    .details =
        "Works on the replays that `parapet-server --replay-dir` and `parapet sim --record` write.",
    .example = "parapet replay explain duel.ppr --shot 3",
    .commands = commands,
};
