// One option's value, from text.
#pragma once

#include "common/cli/cli.h"

/// Checks `text` and stores it in `call->settings`. The error leaves the option's name to the
/// caller.
bool pp_option_set(pp_cli_call *call, const pp_option *option, const char *text, pp_error *error);
