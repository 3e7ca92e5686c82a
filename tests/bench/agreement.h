// Whether a peer plays the same game as we do.
#pragma once

#include "tests/bench/peers/engine.h"
#include "tests/bench/skirmish.h"

/// Plays the match on, twice. First the peer is given our world afresh at every tick, and must see
/// and hit the same things. Then each goes its own way, and their totals must be alike.
bool pp_peer_agrees(const pp_engine *engine, pp_skirmish *match);
