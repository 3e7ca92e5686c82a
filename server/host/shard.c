#include "server/host/shard.h"

#include "protocol/link/system.h"
#include "server/host/house.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

/// The socket is read before each tick and at least this often. Waking for every datagram would
/// cost several times as much.
enum { MAX_SLEEP_US = 8000 };

struct pp_shard {
    void (*after_turn)(void *context, int64_t now_us);
    void *context;
    uv_loop_t *loop;
    pp_gate *gate;
    /// NULL without --web.
    pp_hatch *hatch;
    pp_core *core;
    pp_house *house;
    /// libuv's own timers count whole milliseconds.
    int timer_fd;
    uv_poll_t timer;
};

/// A time in the past wakes it at once, but through the loop, so that signals are still seen.
static void wake_at(const pp_shard *shard, int64_t time_us)
{
    const struct itimerspec when = {.it_value = {(time_t)(time_us / PP_MICROSECONDS),
                                                 (long)(time_us % PP_MICROSECONDS) * 1000}};
    timerfd_settime(shard->timer_fd, TFD_TIMER_ABSTIME, &when, NULL);
}

static void take_turn(uv_poll_t *timer, int status, int events)
{
    (void)status;
    (void)events;
    pp_shard *shard = timer->data;
    const int64_t now_us = pp_steady_clock_us();
    pp_gate_drain(shard->gate, shard->core, now_us);
    const int64_t due_us = pp_core_advance(shard->core, now_us);
    pp_link_flush(pp_gate_link(shard->gate));
    pp_hatch_tend(shard->hatch, now_us);
    pp_house_turn(shard->house, now_us);
    shard->after_turn(shard->context, now_us);
    wake_at(shard, pp_min64(due_us, now_us + MAX_SLEEP_US));
}

void pp_shard_stop(pp_shard *shard)
{
    pp_core_destroy(shard->core);
    pp_house_destroy(shard->house);
    pp_hatch_close(shard->hatch);
    pp_gate_close(shard->gate);
    if (shard->timer.data) uv_close((uv_handle_t *)&shard->timer, NULL);
    uv_run(shard->loop, UV_RUN_DEFAULT);
    pp_hatch_free(shard->hatch);
    if (shard->timer_fd >= 0) close(shard->timer_fd);
    free(shard);
}

static bool open_hatch(pp_shard *shard, const pp_shard_def *def, pp_error *error)
{
    const pp_hatch_def hatch = {.core = shard->core,
                                .gate = shard->gate,
                                .policy = def->web,
                                .log = def->core.log,
                                .max_clients = def->max_clients,
                                .max_message_bytes = def->core.max_message_bytes,
                                .max_backlog_bytes = def->link.max_backlog_bytes};
    return !def->web || pp_hatch_open(&shard->hatch, shard->loop, &hatch, error);
}

static bool set_up(pp_shard *shard, uv_loop_t *loop, const pp_shard_def *def, pp_error *error)
{
    shard->timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (shard->timer_fd < 0)
        return pp_fail(error, PP_SYSTEM, "cannot make a timer: %s", strerror(errno));
    shard->gate = pp_gate_open_link(def->link, def->max_clients, error);
    if (!shard->gate) return false;
    shard->core = pp_core_create(&def->core);
    if (shard->core && def->resume)
        pp_archive_resume(def->archive, shard->core, pp_steady_clock_us(), &def->core.log);
    if (shard->core)
        shard->house =
            pp_house_create(shard->core, pp_steady_clock_us(), def->bots, def->core.seed);
    if (!shard->house) return pp_fail_memory(error);
    if (!open_hatch(shard, def, error)) return false;
    const int fault = uv_poll_init(loop, &shard->timer, shard->timer_fd);
    return fault == 0 || pp_fail(error, PP_SYSTEM, "cannot watch a timer: %s", uv_strerror(fault));
}

pp_shard *pp_shard_start(uv_loop_t *loop, const pp_shard_def *def, pp_error *error)
{
    pp_shard *shard = calloc(1, sizeof *shard);
    if (!shard) {
        pp_fail_memory(error);
        return NULL;
    }
    shard->loop = loop;
    shard->after_turn = def->after_turn;
    shard->context = def->context;
    if (!set_up(shard, loop, def, error)) {
        pp_shard_stop(shard);
        return NULL;
    }
    shard->timer.data = shard;
    uv_poll_start(&shard->timer, UV_READABLE, take_turn);
    wake_at(shard, pp_steady_clock_us());
    return shard;
}

pp_core *pp_shard_core(const pp_shard *shard)
{
    return shard->core;
}

pp_gate *pp_shard_gate(const pp_shard *shard)
{
    return shard->gate;
}

pp_hatch *pp_shard_hatch(const pp_shard *shard)
{
    return shard->hatch;
}
