// The standard match, which figures for time and bytes are quoted on.
//
// Ten players of one unit each, in two teams, at 60 Hz, in a room of 32 by 32 tiles with mirror
// walls. Each takes a new random direction twice a second, turns its aim on half of the ticks,
// jumps every five seconds and fires twice a second. A bullet lives about a second and ricochets
// once. There is no fog, and nobody dies.
#pragma once

#include "tests/scenes/stage.h"

enum { PP_STANDARD_PLAYERS = 10 };

/// The most that an aim turns in a tick: 600 degrees a second.
#define PP_STANDARD_TURN PP_DEGREES(10)

/// An open stage with the players in it.
pp_stage *pp_standard_create(uint64_t seed);

/// Takes one step.
void pp_standard_step(pp_stage *stage, pp_random *random, pp_angle most_turn);
