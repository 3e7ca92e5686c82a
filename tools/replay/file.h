// A replay that a command has opened: what it says of its progress and of how the file stops.
#pragma once

#include "common/cli/cli.h"
#include "server/record/replay.h"
#include "tools/replay/moment.h"

#define PP_REPLAY_FILE_OPTION(settings) \
    PP_OPTION("FILE", PATH, settings, file), .positional = true, .required = true, \
                                             .help = "a replay"

/// It points into itself, so it stays where it was opened.
typedef struct pp_replay_file {
    const char *path;
    int fd;
    pp_replay replay;
    /// INT64_MAX where progress is not to be shown.
    int64_t next_progress_us;
    bool shows_progress;
} pp_replay_file;

/// Opens the file, calls `use` and closes it. Returns an exit status, as `use` does.
int pp_with_replay(const char *path, int (*use)(pp_replay_file *file, const void *context),
                   const void *context);

/// Call as reading goes on. On a terminal, and once it takes a while, it shows how far it is.
void pp_replay_file_show_progress(pp_replay_file *file);
void pp_replay_file_hide_progress(pp_replay_file *file);

/// `pp_replay_next`, with progress.
pp_replay_step pp_replay_file_next(pp_replay_file *file);

/// Prints the error and returns the exit status.
int pp_replay_file_fail(pp_replay_file *file, const pp_error *error);

/// Says what reading has found to be missing, and returns the exit status: damage is a failure.
int pp_replay_file_conclude(pp_replay_file *file);

/// Of what has been read: "damaged", "unfinished", "gaps" or "complete", the first that applies.
const char *pp_replay_status(const pp_replay *replay);
