// What became of one shot, in words.
#pragma once

#include "tools/replay/file.h"
#include "tools/replay/hindsight.h"

/// Prints it on standard output. False if the replay lacks that shot.
bool pp_story_tell(pp_replay *replay, uint32_t shot, pp_error *error);

typedef struct pp_waypoint {
    uint32_t tick;
    pp_vec3 at;
} pp_waypoint;

/// The pointers are borrowed until the story ends.
typedef struct pp_story_def {
    /// At the frame of the firing.
    pp_hindsight *hindsight;
    pp_event fire;
    FILE *out;
    /// If set, it gains a `pp_waypoint` for each thing that the shot meets, and along an arc.
    pp_buffer *path;
} pp_story_def;

/// A story that is told a tick at a time, so that one reading of a replay can tell many.
typedef struct pp_story pp_story;

/// NULL when out of memory.
pp_story *pp_story_begin(const pp_story_def *def);

/// Call for each frame, from that of the firing. False once the shot is gone.
bool pp_story_go_on(pp_story *self);

/// Frees it, and returns how many bodies it hit. `whole` is false if the replay lacks its end.
int64_t pp_story_end(pp_story *self, bool whole);
