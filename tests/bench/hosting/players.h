// A throng that speaks Parapet's protocol and gives the orders of the standard match.
//
// Each takes `packed` deltas and sends an input every tick. To leave the server a core, most read
// only a delta's header; one in eleven decodes it whole and holds it to its check value.
#pragma once

#include "protocol/link/link.h"
#include "server/core/game.h"
#include "tests/bench/hosting/throng.h"

typedef struct pp_players_def {
    pp_address server;
    /// The one that the server hosts.
    const pp_game *game;
    int32_t matches;
} pp_players_def;

/// Borrows `def`.
pp_throng *pp_players_start(const pp_players_def *def);
