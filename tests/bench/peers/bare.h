// The least that a server can do: once a tick, `recvmmsg` every input and `sendmmsg` an update to
// each client. It has no protocol and no game.
#pragma once

#include "tests/bench/hosting/costs.h"

/// Adds a round to `costs`, with datagrams of the sizes that `like` has measured.
bool pp_bare_measure(pp_costs *costs, int32_t clients, const pp_costs *like);
