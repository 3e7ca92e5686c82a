// The variables that stand for a command's options.
#pragma once

#include "common/cli/cli.h"

typedef struct pp_variable_name {
    char text[80];
} pp_variable_name;

/// Such as PARAPET_MAX_CLIENTS for "max-clients".
pp_variable_name pp_variable_of(const char *option);

/// A line for each that is nearly an option's. `variables` are NAME=VALUE, and end with NULL.
void pp_warn_of_mistyped_variables(const pp_cli_call *call, char *const *variables, FILE *stream);
