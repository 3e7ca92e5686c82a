// Whether a core keeps up with its matches.
#pragma once

#include "server/core/state.h"

/// Counts a tick that began this late.
void pp_load_add(pp_core *core, int64_t late_us);

/// Call each turn: decides, once a second, whether the core is overloaded.
void pp_load_judge(pp_core *core);
