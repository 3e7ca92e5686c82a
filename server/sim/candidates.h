// The order in which a blow meets the bodies that it touches.
#pragma once

#include "server/sim/workings.h"

/// Sorts the first `count` of the workings' candidates by rank. Ranks within `tolerance` tie, and
/// the older body comes first.
void pp_candidates_sort(pp_world *world, int32_t count, int64_t tolerance);
