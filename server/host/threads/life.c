// The shards from their start, through a drain, to their stop.
#include "protocol/link/system.h"
#include "server/host/loops.h"
#include "server/host/threads/state.h"

#include <stdlib.h>

enum { CHECK_MS = 20 };

static bool open_workers(pp_shards *shards, const pp_shards_def *def, pp_error *error)
{
    for (int32_t n = 0; n < def->count; n++) {
        pp_worker *worker = &shards->workers[n];
        worker->shards = shards;
        worker->number = n;
        worker->advertised_port = def->advertised_ports[n];
        pp_tray_init(&worker->inbox);
        pthread_mutex_init(&worker->lock, NULL);
    }
    for (int32_t n = 0; n < def->count; n++) {
        pp_shard_def shard = def->shard;
        if (shard.link.address.port != 0)
            shard.link.address.port = (uint16_t)(shard.link.address.port + n);
        if (!pp_worker_open(&shards->workers[n], shard, error)) return false;
    }
    return true;
}

pp_shards *pp_shards_open(const pp_shards_def *def, pp_error *error)
{
    pp_shards *shards = calloc(1, sizeof *shards + (size_t)def->count * sizeof(pp_worker));
    if (!shards) {
        pp_fail_memory(error);
        return NULL;
    }
    shards->count = def->count;
    shards->log = def->shard.core.log;
    shards->deadline_us = INT64_MAX;
    pp_tray_init(&shards->outbox);
    if (open_workers(shards, def, error)) return shards;
    pp_shards_close(shards);
    return NULL;
}

void pp_shards_close(pp_shards *shards)
{
    if (!shards) return;
    shards->phase = PP_STOPPING;
    shards->has_bell = false;
    for (pp_worker *worker = shards->workers; worker < shards->workers + shards->count; worker++) {
        if (worker->shard) pp_worker_run(worker);
        pp_tray_free(&worker->inbox);
        pthread_mutex_destroy(&worker->lock);
    }
    pp_tray_free(&shards->outbox);
    free(shards);
}

static void stop(pp_shards *shards)
{
    shards->phase = PP_STOPPING;
    for (pp_worker *worker = shards->workers; worker < shards->workers + shards->count; worker++)
        if (worker->running) uv_thread_join(&worker->thread);
    pp_requests_collect(shards);
    pp_requests_expire(shards, INT64_MAX);
    uv_close((uv_handle_t *)&shards->bell, NULL);
    uv_close((uv_handle_t *)&shards->timer, NULL);
    while (!SLIST_EMPTY(&shards->watchers)) {
        const pp_shards_watcher *watcher = SLIST_FIRST(&shards->watchers);
        SLIST_REMOVE_HEAD(&shards->watchers, in_shards);
        if (watcher->on_stop) watcher->on_stop(watcher->context);
    }
}

static bool are_all_drained(const pp_shards *shards)
{
    for (int32_t n = 0; n < shards->count; n++)
        if (shards->workers[n].running && !shards->workers[n].drained) return false;
    return true;
}

static void announce_drained(pp_shards *shards)
{
    shards->drained = true;
    pp_log_write(&shards->log, PP_LOG_INFO, "drained", PP_LOG_NO_FIELDS, "no match is left");
    const pp_shards_watcher *watcher;
    SLIST_FOREACH(watcher, &shards->watchers, in_shards)
    if (watcher->on_drained) watcher->on_drained(watcher->context);
}

static void on_timer(uv_timer_t *timer)
{
    pp_shards *shards = timer->data;
    const int64_t now_us = pp_steady_clock_us();
    if (now_us >= shards->deadline_us) shards->phase = PP_SAVING;
    // Before collecting, so that the last match's end is told before the drain's.
    const bool drained = shards->phase != PP_SERVING && are_all_drained(shards);
    pp_requests_collect(shards);
    pp_requests_expire(shards, now_us);
    if (drained && !shards->drained) announce_drained(shards);
    if (drained && shards->stop_wanted) stop(shards);
}

static void on_bell(uv_async_t *bell)
{
    pp_requests_collect(bell->data);
}

static int start_threads(pp_shards *shards)
{
    int fault = 0;
    for (int32_t n = 0; n < shards->count && fault == 0; n++) {
        fault = pp_thread_start(&shards->workers[n].thread, pp_worker_run, &shards->workers[n]);
        shards->workers[n].running = fault == 0;
    }
    return fault;
}

bool pp_shards_run(pp_shards *shards, uv_loop_t *loop, pp_error *error)
{
    // A loop has its wake-up descriptor from the start, so this cannot fail.
    uv_async_init(loop, &shards->bell, on_bell);
    uv_timer_init(loop, &shards->timer);
    shards->bell.data = shards->timer.data = shards;
    shards->has_bell = true;
    uv_timer_start(&shards->timer, on_timer, 0, CHECK_MS);
    const int fault = start_threads(shards);
    if (fault == 0) return true;
    pp_shards_stop(shards, 0);
    return pp_fail(error, PP_SYSTEM, "cannot start a shard's thread: %s", uv_strerror(fault));
}

void pp_shards_drain(pp_shards *shards, int64_t limit_ms)
{
    if (shards->phase >= PP_SAVING) return;
    if (limit_ms >= 0)
        shards->deadline_us =
            pp_min64(shards->deadline_us,
                     pp_steady_clock_us() + pp_min64(limit_ms, INT64_C(1) << 40) * 1000);
    if (limit_ms != 0 && shards->phase == PP_SERVING)
        pp_log_write(&shards->log, PP_LOG_INFO, "drain",
                     PP_LOG_FIELDS(PP_LOG_NUMBER("limit_ms", limit_ms)),
                     "draining: no match starts, and each ends with its round");
    shards->phase = limit_ms == 0 ? PP_SAVING : PP_DRAINING;
}

void pp_shards_stop(pp_shards *shards, int64_t limit_ms)
{
    shards->stop_wanted = true;
    pp_shards_drain(shards, limit_ms);
}

void pp_shards_quit(pp_shards *shards)
{
    if (shards->phase < PP_SAVING) shards->quitting = true;
    pp_shards_stop(shards, 0);
}

bool pp_shards_are_draining(const pp_shards *shards)
{
    return shards->phase != PP_SERVING;
}

void pp_shards_watch(pp_shards *shards, pp_shards_watcher *watcher)
{
    SLIST_INSERT_HEAD(&shards->watchers, watcher, in_shards);
}

int32_t pp_shards_count(const pp_shards *shards)
{
    return shards->count;
}

const pp_link *pp_shards_link(const pp_shards *shards, int32_t shard)
{
    return pp_gate_link(pp_shard_gate(shards->workers[shard].shard));
}

void pp_shards_advertise(pp_shards *shards, int32_t shard, uint16_t port)
{
    shards->workers[shard].advertised_port = port;
}

pp_shard_status pp_shards_status(pp_shards *shards, int32_t shard)
{
    pp_worker *worker = &shards->workers[shard];
    pthread_mutex_lock(&worker->lock);
    pp_shard_status status = worker->status;
    const int64_t published_us = worker->published_us;
    pthread_mutex_unlock(&worker->lock);
    status.silent_us = pp_steady_clock_us() - published_us;
    status.advertised_port = (uint16_t)worker->advertised_port;
    return status;
}
