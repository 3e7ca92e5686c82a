// The event loop of a command that runs until it is done or interrupted.
#pragma once

#include "common/base/error.h"

#include <uv.h>

/// It must not move once opened.
typedef struct pp_loop {
    uv_loop_t uv;
    uv_signal_t signals[2];
    uv_timer_t timer;
    bool (*turn)(void *context, int64_t now_us);
    void *context;
} pp_loop;

/// From here on SIGINT and SIGTERM only stop the loop, and a closed pipe is only a failed write.
bool pp_loop_open(pp_loop *loop, pp_error *error);

/// Calls `turn` every `interval_ms` until it returns false or a signal comes.
void pp_loop_run(pp_loop *loop, uint64_t interval_ms, bool (*turn)(void *context, int64_t now_us),
                 void *context);

/// Closes whatever handles are left, and waits for those that are closing.
void pp_loop_close(pp_loop *loop);

/// Steady, from any origin.
static inline int64_t pp_now_us(void)
{
    return (int64_t)(uv_hrtime() / 1000);
}

/// Never, for 0 seconds.
static inline int64_t pp_deadline_us(int64_t start_us, double seconds)
{
    return seconds > 0 ? start_us + (int64_t)(seconds * 1e6) : INT64_MAX;
}

/// Lets the process have this many sockets, as far as the system allows.
void pp_allow_sockets(int32_t count);
