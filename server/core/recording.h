// A match's side of replays.h.
#pragma once

#include "server/core/state.h"

/// For a new match. A failure here or later is logged, and play goes on.
void pp_recording_start(pp_match *match);
void pp_recording_add(pp_match *match, const pp_input *input);
void pp_recording_finish(pp_match *match);

/// Stops with the file unfinished, for a later resume. Call it before the seats are released.
void pp_recording_suspend(pp_match *match);
