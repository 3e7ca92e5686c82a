// A unit's keys and mouse. Each adds to the thought's order only what has changed.
#pragma once

#include "client/bots/mind.h"

/// Walks at full speed along `way`, or stands for zero. It ends a goto.
void pp_bot_steer(pp_thought *thought, pp_vec2 way);

/// Steers to a point, slowing so as not to overshoot it before the next view.
void pp_bot_steer_to(pp_thought *thought, pp_vec2 point);

void pp_bot_goto(pp_thought *thought, int32_t node);

/// Does nothing in the air.
void pp_bot_jump(pp_thought *thought);

/// Turns no faster than a hand would. Returns how far the aim is still off.
pp_angle pp_bot_turn(pp_thought *thought, pp_angle aim, pp_angle pitch);

/// PP_NONE lets go.
void pp_bot_hold_fire(pp_thought *thought, int32_t weapon);

/// Flicks to a heading and attacks once.
void pp_bot_swing(pp_thought *thought, int32_t weapon, pp_angle aim);
