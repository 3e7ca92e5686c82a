// What a core does with replays: it records matches, takes them up again, and shows them.
#pragma once

#include "server/core/log.h"
#include "server/record/recorder.h"
#include "server/record/replay.h"

struct pp_core;

/// Where matches are recorded. Nothing is when it is zeroed.
typedef struct pp_replay_store {
    /// Sets the header's time. The sink lasts until it takes the end; one with no function
    /// declines.
    pp_chunk_sink (*open)(void *context, pp_replay_header *header, const pp_log *log);
    void *context;
} pp_replay_store;

/// Takes the place of the simulation: there is then one match, and every client is its spectator.
typedef struct pp_projector {
    /// Called each tick while someone watches. It poses the world with its `tick` one later, adds
    /// the events, and returns whether the picture has jumped.
    bool (*show)(void *context, pp_world *world, pp_events *events);
    void *context;
    /// For clients that ask for none; PP_NONE sees everything.
    int32_t team;
} pp_projector;

/// Brings back the match of a replay that has just been opened, as of its last whole chunk. Its
/// players are away, and their grace period starts when the core next advances.
/// `replay->chunk_offset` is then where recording is to go on.
bool pp_core_resume(struct pp_core *core, int64_t now_us, pp_replay *replay, pp_error *error);

/// Records a match that has just been resumed.
void pp_core_record_on(struct pp_core *core, const char *match, pp_chunk_sink sink);
