// Colyseus with a trivial game, measured by the scripts in the folder of that name.
#pragma once

#include "tests/bench/hosting/costs.h"

/// Adds a round to `costs`.
bool pp_colyseus_measure(pp_costs *costs, int32_t matches);
