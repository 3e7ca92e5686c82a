// The standard match, which figures for time and bytes are quoted on.
//
// Ten players of one unit each, in two teams, at 60 Hz, in a room of 32 by 32 tiles with mirror
// walls. Each takes a new random direction twice a second, turns its aim on half of the ticks,
// jumps every five seconds and fires twice a second. A bullet lives about a second and ricochets
// once. There is no fog, and nobody dies.
#pragma once

#include "tests/scenes/stage.h"

enum {
    PP_STANDARD_PLAYERS = 10,
    /// With the five ticks that the cooldown refuses, a unit fires once in 30.
    PP_STANDARD_TRIGGER_TICKS = 25,
};

/// The most that an aim turns in a tick: 600 degrees a second.
#define PP_STANDARD_TURN PP_DEGREES(10)

/// An open stage with the players in it.
pp_stage *pp_standard_create(uint64_t seed);

/// Takes one step.
void pp_standard_step(pp_stage *stage, pp_random *random, pp_angle most_turn);

/// For other matches of the same kind: gives the stage's unit its rifle and its hit points.
void pp_standard_arm(pp_stage *stage);

/// Adds one body's order for the next step. It pulls the trigger once in `trigger_ticks`.
void pp_standard_order(pp_stage *stage, const pp_body *body, pp_random *random, pp_angle most_turn,
                       int32_t trigger_ticks);
