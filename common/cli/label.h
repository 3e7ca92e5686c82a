// How help and the manual page spell options and usage.
#pragma once

#include "common/cli/cli.h"

typedef struct pp_cli_label {
    char text[512];
} pp_cli_label;

/// Such as "-o, --output FILE".
pp_cli_label pp_option_label(const pp_option *option, bool with_letter);

/// Its help, a number's range in parentheses, and its default in brackets.
pp_cli_label pp_option_description(const pp_option *option);

/// What follows the command's name in its usage line, such as " MAP [OPTIONS]".
pp_cli_label pp_command_arguments(const pp_cli_command *command);

#define PP_ENVIRONMENT_NOTE \
    "Each option is also read from the environment: --an-option from PARAPET_AN_OPTION."
