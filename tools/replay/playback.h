// Plays a replay into a core's world, at any speed and from any moment.
#pragma once

#include "server/core/replays.h"

/// Ready for use when the first three are set and the rest is zero.
typedef struct pp_playback {
    /// It has a frame.
    pp_replay *replay;
    double speed;
    bool paused;

    /// Ticks that are due and not yet played.
    double owed;
    bool jumped;
    /// The frame's events have yet to be shown.
    bool fresh;
    /// How many ticks it has been showing the last frame for.
    int64_t ticks_at_end;
} pp_playback;

/// The next thing to be shown is this tick, or the last if there is no such tick.
void pp_playback_seek(pp_playback *playback, uint32_t tick);

/// Those of the frame at hand, fit to be put through a vision.
void pp_replay_add_events(const pp_replay *replay, pp_events *events);

/// The `show` of a `pp_projector`.
bool pp_playback_show(void *context, pp_world *world, pp_events *events);

/// Obeys a line such as "pause", "speed 2" or "seek 1:30", and may change it. Sets `*quit` for
/// "quit".
bool pp_playback_command(pp_playback *playback, char *line, bool *quit, pp_error *error);

#define PP_PLAYBACK_COMMANDS \
    "pause, play, step, speed FACTOR, seek MOMENT (or +MOMENT, -MOMENT) and quit"
#define PP_SLOWEST_PLAYBACK 0.01
#define PP_FASTEST_PLAYBACK 64.0
