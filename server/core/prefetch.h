// Between two ticks of a match, the others push it out of the cache.
#pragma once

#include "server/core/state.h"

/// Asks for what the coming tick will read, so that the waits for memory overlap. It changes
/// nothing.
void pp_match_prefetch(const pp_match *match);
