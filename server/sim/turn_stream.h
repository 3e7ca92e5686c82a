// The state of turn-based play, as a part of the pass that hashes, saves and loads a world.
#pragma once

#include "server/sim/state_stream.h"
#include "server/sim/world.h"

/// After the players and the bodies.
void pp_stream_turns(pp_stream *stream, pp_world *world);
