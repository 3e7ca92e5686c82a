// A client's two clocks. Inputs are stamped far enough ahead of the server to arrive just in time,
// and the world is drawn far enough behind it to have a view on either side.
#pragma once

#include "protocol/input.h"

/// Moments are in millionths of a tick, and do not wrap.
enum { PP_MOMENTS = 1000000 };

/// Follows the greatest sample of the last second or two, gradually unless it is far off.
typedef struct pp_follower {
    int64_t value;
    int64_t peaks[2], peak_since_us;
} pp_follower;

enum { PP_SENT_INPUTS = 256 };

typedef struct pp_clock {
    int32_t tick_rate;
    /// From the local time to the input clock, and from the drawing clock to the local time.
    pp_follower ahead, behind;
    int32_t input_every, send_every;
    int64_t now_us;
    /// The newest view's tick, the newest confirmed input's and the newest stamped, unwrapped.
    int64_t view_tick, confirmed_tick, input_tick;
    bool has_view, view_is_new;
    int64_t view_us, round_trip_us;
    /// What the last input to arrive on its first try called for.
    int64_t least_ahead;
    struct {
        int64_t tick, time_us;
    } sent[PP_SENT_INPUTS];
} pp_clock;

typedef struct pp_clock_def {
    int32_t tick_rate, input_every, send_every;
    /// The server's tick when it sent the welcome, when that came, and how long after the hello.
    uint32_t tick;
    int64_t welcome_us, round_trip_us;
} pp_clock_def;

void pp_clock_start(pp_clock *clock, const pp_clock_def *def);

void pp_clock_note_input(pp_clock *clock, uint32_t tick);
void pp_clock_note_view(pp_clock *clock, int64_t now_us, uint32_t tick, int32_t lead);

/// Moves both clocks on. `input_tick` never goes back, nor more than two seconds past the view.
void pp_clock_update(pp_clock *clock, int64_t now_us);

/// How far the input clock is through `input_tick`, from 0 to PP_MOMENTS.
int32_t pp_clock_input_fraction(const pp_clock *clock);

/// The moment to draw. A whole number of ticks is that tick's view.
int64_t pp_clock_drawn(const pp_clock *clock);
