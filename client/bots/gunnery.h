// Aiming and firing, about as well as a person does.
#pragma once

#include "client/bots/targets.h"

/// Keeps track of the mark, which starts the reaction time if it is new. Returns whether that time
/// has passed.
bool pp_bot_track(pp_thought *thought, const pp_mark *mark);

/// Turns to the mark and fires when the aim is about right.
void pp_bot_attack(pp_thought *thought, const pp_mark *mark);
