// Reads a replay, frame by frame and with no simulation. Any bytes are safe.
#pragma once

#include "protocol/replay/check.h"
#include "protocol/replay/codec.h"
#include "server/record/chunk.h"
#include "server/record/source.h"
#include "server/sim/world.h"

typedef enum pp_replay_step {
    /// `frame` is that of the next tick.
    PP_REPLAY_TICK,
    /// `frame` has no input or events, and `saved_world` is set. It is of the same moment as the
    /// last frame, unless ticks are missing between them.
    PP_REPLAY_KEYFRAME,
    // Each of the rest leaves the last frame, and is then given for ever.
    PP_REPLAY_FINISHED,
    /// The file stops without an end: it is still being written, or its writer was killed.
    PP_REPLAY_UNFINISHED,
    /// `fault` says where and how.
    PP_REPLAY_DAMAGED,
} pp_replay_step;

typedef struct pp_keyframe_place {
    uint64_t offset;
    uint32_t tick;
} pp_keyframe_place;

/// It points into itself, so it stays where it was opened.
typedef struct pp_replay {
    pp_replay_header header;
    pp_map map;
    pp_rules rules;

    /// Checked. Valid when `has_frame`, until the next read.
    pp_frame frame;
    bool has_frame;
    pp_bytes saved_world;
    /// The state of the header's script, as of the last tick of the chunk at hand.
    pp_buffer saved_script;
    /// Ticks that the writer lost, of those that have been read past, and the first of them.
    uint32_t missing_ticks, first_missing_tick;
    /// Where the chunk at hand starts, and where the next does.
    uint64_t chunk_offset, offset;
    /// Frames decoded so far: the measure of work.
    int64_t frames_read;
    pp_error fault;

    pp_replay_source source;
    pp_arena arena;
    pp_frame_limits limits;
    pp_frame_codec codec;
    pp_frame spare;
    pp_unpacker unpacker;
    pp_buffer head, packed, unpacked;
    pp_chunk_label label;
    pp_frame_input input;
    uint32_t frames_left;
    pp_replay_step last_step;
    uint64_t first_offset;
    /// Of `pp_keyframe_place`, once there has been a seek.
    pp_buffer keyframes;
    pp_level level;
} pp_replay;

/// Reads the header. Close it even after a failure.
bool pp_replay_open(pp_replay *replay, pp_replay_source source, pp_error *error);
void pp_replay_close(pp_replay *replay);

pp_replay_step pp_replay_next(pp_replay *replay);

static inline bool pp_replay_has_stopped(pp_replay_step step)
{
    return step >= PP_REPLAY_FINISHED;
}

/// Passes over keyframes. False once it has stopped; `last_step` then says how.
bool pp_replay_next_tick(pp_replay *replay);

/// Makes the next read give the last keyframe with at most this many ticks run, or else the first.
/// It unpacks nothing.
void pp_replay_seek_keyframe(pp_replay *replay, uint32_t ticks);

/// Goes to the frame with this many ticks run or, if there is none, the next or last that there is.
/// It decodes at most one keyframe interval.
void pp_replay_seek(pp_replay *replay, uint32_t ticks);

/// Whether a bullet, or a copy of a slash, is in the frame.
bool pp_replay_shot_is_live(const pp_replay *replay, uint32_t shot);

/// Whether the bytes close with an end. It reads one label.
bool pp_replay_seems_finished(const pp_replay_source *source);

/// A new world of the replay's level and capacities, which lasts as long as the replay.
pp_world *pp_replay_create_world(pp_replay *replay, pp_error *error);
