// Writes a scenario's replay as it runs.
#pragma once

#include "server/record/tape.h"
#include "tools/scenario/run.h"

#include <stdio.h>

/// It points into itself, so it stays where it was started.
typedef struct pp_run_recording {
    const pp_run *run;
    pp_recorder *recorder;
    pp_tape tape;
    FILE *file;
    bool records_sight;
} pp_run_recording;

/// Call before the first step. Finish it even after a failure.
bool pp_run_recording_start(pp_run_recording *recording, const pp_run *run, const char *path,
                            pp_error *error);

/// Call after each step, with all of its events.
bool pp_run_recording_add(pp_run_recording *recording, const pp_events *events, pp_error *error);

/// Frees everything. Unless the run was `whole`, the file is left unfinished.
bool pp_run_recording_finish(pp_run_recording *recording, bool whole, pp_error *error);
