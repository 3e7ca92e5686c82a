// The world as a recorded shot met it: bodies as they lately were, and the walls.
#pragma once

#include "server/record/replay.h"

/// Ready for use once opened. It serves every shot of one reading of a replay.
typedef struct pp_hindsight {
    pp_replay *replay;
    /// For each slot: the body that was last noted there, and a ring of `span` of its places.
    pp_id *ids;
    pp_vec3 *places;
    uint32_t span, noted_ticks;
    /// Built for the first trace, since most shots need none.
    pp_level level;
    pp_wall_state *walls;
    pp_arena arena;
} pp_hindsight;

/// Moves the replay as `pp_replay_seek` does, noting the frames before. Close it even after a
/// failure.
bool pp_hindsight_open(pp_hindsight *self, pp_replay *replay, uint32_t ticks, pp_error *error);
void pp_hindsight_close(pp_hindsight *self);

/// `pp_replay_next_tick`, which notes the frame.
bool pp_hindsight_next_tick(pp_hindsight *self);

/// A body of the frame, as an attack with this rewind meets it.
pp_cylinder pp_hindsight_shape(const pp_hindsight *self, const pp_body_row *body, int32_t rewind);

/// Whether a body of the frame stood while its attacks were made.
bool pp_hindsight_stood(const pp_hindsight *self, const pp_body_row *body);

/// Finds what is sure to stop a shot on this line, among the frame's walls and those of `raised`,
/// which holds an `int32_t` for each. `*wall` is PP_NONE for terrain.
bool pp_hindsight_trace(pp_hindsight *self, const pp_buffer *raised, pp_vec3 from, pp_vec3 to,
                        int32_t *wall, pp_vec3 *at);
