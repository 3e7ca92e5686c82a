// Turns a match into chunks, with no file, clock or compression: those are the sink's business.
#pragma once

#include "protocol/replay/header.h"
#include "server/record/capture.h"
#include "server/record/chunk.h"

enum { PP_KEYFRAME_SECONDS = 10 };

/// Where chunks go. One that loses a chunk must drop all ticks up to the next keyframe.
typedef struct pp_chunk_sink {
    void (*take)(void *context, const pp_chunk *chunk);
    void *context;
} pp_chunk_sink;

typedef struct pp_recorder_def {
    /// Borrowed for the recorder's life.
    const pp_world *world;
    pp_chunk_sink sink;
    /// If set, adds the roles or the seats to each frame.
    void (*annotate)(void *context, pp_frame *frame);
    void *context;
    /// Set if and only if the header has a script. Appends its state after the last step.
    void (*save_script)(void *context, pp_buffer *out);
} pp_recorder_def;

typedef struct pp_recorder pp_recorder;

/// A header for this world under this build, with no match, time or roles. Borrows `content`.
pp_replay_header pp_replay_header_of(const pp_world *world, pp_bytes content);

/// Writes the header, unless that is NULL for a file that has one, and a keyframe. NULL on failure.
pp_recorder *pp_recorder_start(const pp_recorder_def *def, const pp_replay_header *header,
                               pp_error *error);

/// Call after each step. The sink has the tick within three quarters of a second of play. After a
/// failure the ticks up to the next keyframe are missing, and recording goes on.
bool pp_recorder_add(pp_recorder *recorder, const pp_input *input, const pp_events *events,
                     pp_error *error);

/// Writes what is left and the end, and frees the recorder.
void pp_recorder_finish(pp_recorder *recorder);

/// The same without the end, so that the match can be resumed.
void pp_recorder_suspend(pp_recorder *recorder);

/// A hint that a tick will soon be added.
void pp_recorder_prefetch(const pp_recorder *recorder);
