#include "tests/bench/hosting/lateness.h"

#include "protocol/link/system.h"
#include "server/host/shard.h"
#include "tests/bench/hosting/players.h"

#include <stdlib.h>

enum { WARM_UP_SECONDS = 2, SECONDS = 15, PATIENCE_SECONDS = 90 };

typedef struct trial {
    uv_loop_t loop;
    pp_players_def players;
    pp_throng *throng;
    int64_t end_us;
    /// Counts up from minus the ticks of the warm-up, once all play.
    int32_t tick, ticks_a_second;
    bool all_play;
    double *late_ms;
} trial;

static bool is_done(const trial *self)
{
    return self->tick == SECONDS * self->ticks_a_second;
}

static void on_tick(void *context, const pp_tick_report *report)
{
    trial *self = context;
    if (!self->all_play || is_done(self)) return;
    if (self->tick >= 0) self->late_ms[self->tick] = (double)report->late_us / 1e3;
    self->tick++;
}

static void after_turn(void *context, int64_t now_us)
{
    trial *self = context;
    if (!self->all_play)
        self->all_play = pp_throng_count(self->throng).playing ==
                         (int64_t)self->players.matches * PP_THRONG_MATCH_SIZE;
    if (is_done(self) || now_us > self->end_us) uv_stop(&self->loop);
}

static bool host(trial *self, pp_catalog *catalog, pp_archive *archive)
{
    pp_shard_def def = {.core = pp_default_core_def(),
                        .link = pp_default_link_def(),
                        .max_clients = 1024,
                        .after_turn = after_turn,
                        .context = self};
    def.link.address = (pp_address){{127, 0, 0, 1}, 0};
    def.core.games = pp_catalog_source(catalog);
    def.core.store = pp_archive_store(archive);
    def.core.clock_us = pp_steady_clock_us;
    def.core.on_tick = on_tick;
    def.core.context = self;
    if (uv_loop_init(&self->loop) != 0) return false;
    pp_error error;
    pp_shard *shard = pp_shard_start(&self->loop, &def, &error);
    if (shard) {
        self->players.server = pp_link_address(pp_gate_link(pp_shard_gate(shard)));
        self->throng = pp_players_start(&self->players);
    }
    if (self->throng) uv_run(&self->loop, UV_RUN_DEFAULT);
    const bool sound = pp_throng_stop(self->throng);
    if (shard) pp_shard_stop(shard);
    uv_loop_close(&self->loop);
    return sound && is_done(self) && pp_archive_count(archive).lost_ticks == 0;
}

/// Sorts them.
static double p99_of(double *samples, int32_t count)
{
    pp_figure_of(samples, count);
    return samples[count - 1 - count / 100];
}

static pp_lateness summarize(const trial *self)
{
    double seconds[SECONDS];
    for (int32_t n = 0; n < SECONDS; n++)
        seconds[n] = p99_of(&self->late_ms[n * self->ticks_a_second], self->ticks_a_second);
    const pp_figure p99 = {p99_of(self->late_ms, self->tick),
                           pp_figure_of(seconds, SECONDS).spread};
    return (pp_lateness){p99, self->late_ms[self->tick / 2], self->late_ms[self->tick - 1]};
}

bool pp_lateness_measure(pp_lateness *result, pp_catalog *catalog, const pp_game *game,
                         int32_t matches, const char *folder)
{
    pp_archive_def def = pp_default_archive_def();
    def.folder = folder;
    def.max_bytes = 1;
    pp_error error;
    pp_archive *archive = pp_archive_open(&def, &error);
    if (!archive) return false;
    const int32_t rate = matches * PP_THRONG_TICK_RATE;
    trial self = {.players = {.game = game, .matches = matches},
                  .end_us = pp_steady_clock_us() + (int64_t)PATIENCE_SECONDS * PP_MICROSECONDS,
                  .tick = -WARM_UP_SECONDS * rate,
                  .ticks_a_second = rate,
                  .late_ms = calloc((size_t)rate * SECONDS, sizeof(double))};
    const bool sound = self.late_ms && host(&self, catalog, archive);
    if (sound) *result = summarize(&self);
    free(self.late_ms);
    pp_archive_start_pruning(archive);
    pp_archive_close(archive, &(pp_log){0});
    return sound;
}
