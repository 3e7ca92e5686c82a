#include "client/clock.h"

enum {
    PEAK_US = PP_MICROSECONDS,
    /// A clock runs up to a tenth fast or slow, and is set outright when it is further off than
    /// this.
    SLEW_DIVISOR = 10,
    FAR_OFF_US = PP_MICROSECONDS / 4,
    LONGEST_FIRST_GUESS_US = PP_MICROSECONDS / 2,
    /// How many lost inputs in a row the input clock makes room for, once it has seen as many.
    COVERED_LOSSES = 3,
    /// Keeps unwrapped ticks positive.
    FIRST_WRAP = 1,
};

static pp_follower follower_at(int64_t value, int64_t now_us)
{
    return (pp_follower){value, {INT64_MIN, INT64_MIN}, now_us};
}

static void sample(pp_follower *follower, int64_t now_us, int64_t value)
{
    if (now_us - follower->peak_since_us >= PEAK_US) {
        follower->peaks[1] = follower->peaks[0];
        follower->peaks[0] = INT64_MIN;
        follower->peak_since_us = now_us;
    }
    follower->peaks[0] = pp_max64(follower->peaks[0], value);
}

/// It rises at once by more than `urgent`, and falls at once by more than `far_off`.
static void follow(pp_follower *follower, int64_t step, int64_t urgent, int64_t far_off)
{
    const int64_t peak = pp_max64(follower->peaks[0], follower->peaks[1]);
    if (peak == INT64_MIN) return;
    const int64_t off = peak - follower->value;
    follower->value += off > urgent || off < -far_off ? off : pp_max64(-step, pp_min64(off, step));
}

static int64_t moments(const pp_clock *clock, int64_t time_us)
{
    return time_us * clock->tick_rate;
}

static int64_t unwrapped(int64_t near, uint32_t tick)
{
    return near + pp_ticks_after(tick, (uint32_t)near);
}

/// The offset with which an input sent at `sent_us` would be stamped in time for the server's
/// ticks after `tick`, until the next input is due.
static int64_t ahead_for(const pp_clock *clock, int64_t tick, int64_t sent_us)
{
    return (tick + clock->input_every) * PP_MOMENTS + PP_MOMENTS / 2 - moments(clock, sent_us);
}

void pp_clock_start(pp_clock *clock, const pp_clock_def *def)
{
    const int64_t tick = ((int64_t)FIRST_WRAP << 32) + def->tick;
    *clock = (pp_clock){.tick_rate = def->tick_rate,
                        .input_every = def->input_every,
                        .send_every = def->send_every,
                        .now_us = def->welcome_us,
                        .view_tick = tick,
                        .input_tick = tick,
                        .round_trip_us = pp_min64(def->round_trip_us, LONGEST_FIRST_GUESS_US)};
    clock->least_ahead = ahead_for(clock, tick + 1, def->welcome_us - clock->round_trip_us);
    clock->ahead = follower_at(clock->least_ahead, def->welcome_us);
}

void pp_clock_note_input(pp_clock *clock, uint32_t tick)
{
    clock->sent[tick % PP_SENT_INPUTS].tick = unwrapped(clock->input_tick, tick);
    clock->sent[tick % PP_SENT_INPUTS].time_us = clock->now_us;
}

/// A lead that has not moved on tells of loss, not of delay, and counts only so far.
static void note_lead(pp_clock *clock, int64_t now_us, int64_t confirmed)
{
    const bool is_new = confirmed > clock->confirmed_tick;
    clock->confirmed_tick = pp_max64(clock->confirmed_tick, confirmed);
    if (clock->sent[confirmed % PP_SENT_INPUTS].tick != confirmed) return;
    const int64_t sent_us = clock->sent[confirmed % PP_SENT_INPUTS].time_us;
    const int64_t ahead = ahead_for(clock, clock->view_tick, sent_us);
    if (is_new) {
        clock->least_ahead = ahead;
        clock->round_trip_us += (now_us - sent_us - clock->round_trip_us) / 8;
        sample(&clock->ahead, now_us, ahead);
    } else {
        const int64_t idle = (int64_t)(clock->input_every - 1) * PP_MOMENTS;
        sample(&clock->ahead, now_us,
               pp_min64(ahead - idle, clock->least_ahead + COVERED_LOSSES * PP_MOMENTS));
    }
}

void pp_clock_note_view(pp_clock *clock, int64_t now_us, uint32_t tick, int32_t lead)
{
    clock->view_tick = unwrapped(clock->view_tick, tick);
    clock->view_us = now_us;
    clock->view_is_new = true;
    if (lead != PP_NO_LEAD)
        note_lead(clock, now_us, clock->view_tick + lead);
    else
        sample(&clock->ahead, now_us,
               ahead_for(clock, clock->view_tick, now_us - clock->round_trip_us));
}

/// Only the newest view counts, so that those which waited for a slow frame do not seem late.
static void sample_view(pp_clock *clock)
{
    const int64_t drawn = (clock->view_tick - clock->send_every) * PP_MOMENTS - PP_MOMENTS / 2;
    const int64_t behind = moments(clock, clock->view_us) - drawn;
    if (!clock->has_view) clock->behind = follower_at(behind, clock->view_us);
    sample(&clock->behind, clock->view_us, behind);
    clock->has_view = true;
    clock->view_is_new = false;
}

void pp_clock_update(pp_clock *clock, int64_t now_us)
{
    const int64_t step = moments(clock, pp_max64(now_us - clock->now_us, 0)) / SLEW_DIVISOR;
    const int64_t far_off = moments(clock, FAR_OFF_US);
    clock->now_us = now_us;
    if (clock->view_is_new) sample_view(clock);
    follow(&clock->ahead, step, (COVERED_LOSSES + 1) * PP_MOMENTS, far_off);
    if (clock->has_view) follow(&clock->behind, step, far_off, far_off);

    const int64_t due = (moments(clock, now_us) + clock->ahead.value) / PP_MOMENTS;
    const int64_t furthest = clock->view_tick + 2 * clock->tick_rate;
    clock->input_tick = pp_max64(clock->input_tick, pp_min64(due, furthest));
}

int32_t pp_clock_input_fraction(const pp_clock *clock)
{
    const int64_t moment = moments(clock, clock->now_us) + clock->ahead.value;
    return pp_clamp(moment - clock->input_tick * PP_MOMENTS, 0, PP_MOMENTS);
}

int64_t pp_clock_drawn(const pp_clock *clock)
{
    if (!clock->has_view) return clock->view_tick * PP_MOMENTS;
    return moments(clock, clock->now_us) - clock->behind.value;
}
