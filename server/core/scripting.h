// A match's script, if its rules name one.
#pragma once

#include "server/core/state.h"
#include "server/record/replay.h"

/// Appoints it to the match's referee. False when out of memory.
bool pp_scripting_start(pp_match *match);

/// Goes on with the script that the replay holds, from where the replay stops.
bool pp_scripting_resume(pp_match *match, const pp_replay *replay, pp_error *error);

/// Logs why the referee could not rule, and ends the match.
void pp_scripting_end_match(pp_match *match);
