// The standard match as it would be written on a 2D physics engine, in floats. It keeps no history,
// reports no events and makes no views: it only marks what each team sees.
#pragma once

#include "server/sim/world.h"
#include "tests/bench/peers/engine.h"

typedef struct pp_peer_game pp_peer_game;

typedef struct pp_game_totals {
    double shots, hits, ricochets, tiles_walked;
    /// Summed over ticks and teams.
    double enemies_seen, bullets_seen;
} pp_game_totals;

/// Takes up a match of two teams, one unit type and one weapon, on a flat map, as it stands.
pp_peer_game *pp_peer_game_create(const pp_engine *engine, const pp_world *world);
void pp_peer_game_destroy(pp_peer_game *game);

/// `orders` has one for each body.
void pp_peer_game_step(pp_peer_game *game, const pp_order *orders);
void pp_peer_game_look(pp_peer_game *game);

pp_game_totals pp_peer_game_totals(const pp_peer_game *game);
