// A match's side of replays.h.
#pragma once

#include "server/core/state.h"

/// For a new match. A failure here or later is logged, and play goes on.
void pp_recording_start(pp_match *match);
void pp_recording_add(pp_match *match, const pp_input *input);
void pp_recording_finish(pp_match *match);

/// Stops with the file unfinished, for a later resume. Call it before the seats are released.
void pp_recording_suspend(pp_match *match);

/// In place of a step, under a projector. False when out of memory.
bool pp_match_project(pp_match *match);

/// The hello that a core with a projector answers in place of this one.
pp_hello pp_projected_hello(const pp_core *core, const pp_hello *hello);

/// The vacant seat that one of the server's own bots had before a resume, or NULL.
pp_seat *pp_seat_left_by_bot(const pp_match *match, const char *name);
