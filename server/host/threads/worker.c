// A shard's own thread: between turns it runs errands, follows the phase and publishes its status.
#include "common/base/hash.h"
#include "protocol/link/system.h"
#include "server/core/control.h"
#include "server/host/loops.h"
#include "server/host/threads/state.h"

#include <sodium.h>
#include <stdlib.h>

enum { ERRANDS_PER_TURN = 16 };

int32_t pp_shard_of(const pp_shards *shards, const char *match)
{
    const uint64_t hash = pp_hash_text(match);
    // Names often differ only in their last digit, which must reach the high bits.
    return (int32_t)((hash * UINT64_C(0x9e3779b97f4a7c15) >> 32) * (uint64_t)shards->count >> 32);
}

static bool sends_away(void *context, const char *match, pp_redirect *redirect)
{
    const pp_worker *worker = context;
    const int32_t shard = pp_shard_of(worker->shards, match);
    *redirect = (pp_redirect){.port = worker->shards->workers[shard].advertised_port};
    snprintf(redirect->match, sizeof redirect->match, "%s", match);
    return shard != worker->number;
}

static void post(pp_shards *shards, pp_errand *errand)
{
    pp_tray_put(&shards->outbox, errand);
    if (shards->has_bell) uv_async_send(&shards->bell);
}

static void post_news(void *context, const pp_match_summary *match, bool ended)
{
    const pp_worker *worker = context;
    pp_errand *news = malloc(sizeof *news);
    pp_match_summary *copy = malloc(sizeof *copy);
    if (!news || !copy) {
        free(news);
        free(copy);
        return;
    }
    *copy = *match;
    *news = (pp_errand){.kind = ended ? PP_ERRAND_MATCH_ENDED : PP_ERRAND_MATCH_STARTED,
                        .shard = worker->number,
                        .matches = copy,
                        .match_count = 1};
    post(worker->shards, news);
}

static void publish(pp_worker *worker)
{
    pp_shard_status status = {.census = pp_core_census(pp_shard_core(worker->shard))};
    pp_gate_report(pp_shard_gate(worker->shard), &status);
    pp_hatch_report(pp_shard_hatch(worker->shard), &status);
    const int64_t now_us = pp_steady_clock_us();
    pthread_mutex_lock(&worker->lock);
    worker->status = status;
    worker->published_us = now_us;
    pthread_mutex_unlock(&worker->lock);
}

static void run_errand(pp_worker *worker, pp_errand *errand, int64_t now_us)
{
    if (errand->kind == PP_ERRAND_SOCKET) {
        pp_hatch_adopt(pp_shard_hatch(worker->shard), errand->socket);
        free(errand);
        return;
    }
    pp_errand_run(errand, pp_shard_core(worker->shard), now_us);
    // First, so that whoever has the answer finds the status as new.
    publish(worker);
    post(worker->shards, errand);
}

static void after_turn(void *context, int64_t now_us)
{
    pp_worker *worker = context;
    pp_core *core = pp_shard_core(worker->shard);
    // Counted first, so that a request made after a drain began is not run before it.
    const int32_t waiting = pp_min(worker->inbox.count, ERRANDS_PER_TURN);
    const pp_shards_phase phase = worker->shards->phase;
    if (phase == PP_DRAINING) pp_core_drain(core);
    if (phase >= PP_SAVING) pp_core_clear(core, !worker->shards->quitting);
    for (int32_t n = 0; n < waiting; n++) run_errand(worker, pp_tray_take(&worker->inbox), now_us);
    publish(worker);
    worker->drained = phase != PP_SERVING && pp_core_match_count(core) == 0;
    if (phase == PP_STOPPING) uv_stop(&worker->loop);
}

bool pp_worker_open(pp_worker *worker, pp_shard_def def, pp_error *error)
{
    if (!pp_loop_open(&worker->loop, error)) return false;
    // With one secret, the shards would hand out the same resume keys.
    randombytes_buf(def.core.secret, sizeof def.core.secret);
    def.core.router = (pp_router){sends_away, post_news, worker};
    if (pp_shard_of(worker->shards, PP_DEFAULT_MATCH) != worker->number) def.bots = 0;
    def.after_turn = after_turn;
    def.context = worker;
    worker->shard = pp_shard_start(&worker->loop, &def, error);
    if (!worker->shard) {
        uv_loop_close(&worker->loop);
        return false;
    }
    publish(worker);
    if (worker->advertised_port == 0) worker->advertised_port = worker->status.address.port;
    return true;
}

void pp_worker_run(void *context)
{
    pp_worker *worker = context;
    if (worker->shards->phase != PP_STOPPING) uv_run(&worker->loop, UV_RUN_DEFAULT);
    pp_core_clear(pp_shard_core(worker->shard), true);
    pp_shard_stop(worker->shard);
    worker->shard = NULL;
    uv_loop_close(&worker->loop);
}
