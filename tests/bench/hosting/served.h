// The real `parapet-server`, with its built-in game and recording on, under a throng.
#pragma once

#include "server/core/game.h"
#include "tests/bench/hosting/costs.h"

/// Adds a round to `costs`. Replays go to `folder`, and are deleted.
bool pp_served_measure(pp_costs *costs, const pp_game *game, int32_t matches, const char *folder);
