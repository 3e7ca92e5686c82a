// A match that is shown and not simulated.
#pragma once

#include "server/core/state.h"

/// In place of a step, under a projector. False when out of memory.
bool pp_match_project(pp_match *match);

/// The hello that a core with a projector answers in place of this one.
pp_hello pp_projected_hello(const pp_core *core, const pp_hello *hello);
