// A bot in turn-based play: each unit takes its ground, fires while the server gives it a fair
// chance, and otherwise keeps watch.
#pragma once

#include "client/bots/mind.h"

/// Readies up and looks about. Returns whether an action would start now.
bool pp_bot_follow_turn(pp_thought *thought, pp_session *session);

/// One step of thought for the unit in hand. Returns whether the other units must wait for it.
bool pp_bot_play_unit(pp_thought *thought, pp_session *session);

/// When no unit has more to do.
void pp_bot_end_turn(pp_thought *thought, pp_session *session);
