// The commands of `parapet`, each defined in the file of its name.
#pragma once

#include "common/cli/cli.h"

extern const pp_cli_command pp_bots_command;
extern const pp_cli_command pp_client_command;
extern const pp_cli_command pp_proxy_command;
extern const pp_cli_command pp_token_command;
extern const pp_cli_command pp_sim_command;
extern const pp_cli_command pp_map_command;
extern const pp_cli_command pp_map_check_command;
extern const pp_cli_command pp_map_tiles_command;
extern const pp_cli_command pp_map_path_command;
extern const pp_cli_command pp_map_render_command;
extern const pp_cli_command pp_map_import_command;
extern const pp_cli_command pp_map_edit_command;
extern const pp_cli_command pp_schema_command;
extern const pp_cli_command pp_replay_command;
extern const pp_cli_command pp_replay_info_command;
extern const pp_cli_command pp_replay_verify_command;
extern const pp_cli_command pp_replay_diff_command;
extern const pp_cli_command pp_replay_dump_command;
extern const pp_cli_command pp_replay_explain_command;
extern const pp_cli_command pp_replay_stats_command;
extern const pp_cli_command pp_replay_serve_command;
extern const pp_cli_command pp_replay_view_command;
extern const pp_cli_command pp_replay_html_command;
