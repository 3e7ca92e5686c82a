// A real shard with recording on, under `parapet bots` over loopback UDP.
#include "server/core/control.h"
#include "server/host/catalog/catalog.h"
#include "server/host/heap.h"
#include "server/host/shard.h"
#include "tests/bench/bench.h"

#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_MATCHES = 100, PLAYERS = 10, TICK_RATE = 60, WARM_UP_SECONDS = 3, SECONDS = 15 };
enum { MAX_SAMPLES = MAX_MATCHES * TICK_RATE * (SECONDS + 1) };

typedef struct reading {
    int64_t time_us, cpu_ns, resident_bytes, recorded_bytes;
    pp_census census;
} reading;

typedef struct trial {
    int32_t matches;
    pp_archive *archive;
    pp_shard *shard;
    uv_process_t bots;
    bool bots_were_sound;
    /// When the last player joined.
    int64_t full_us;
    reading idle, first, last;
    int32_t sample_count, late_us[MAX_SAMPLES];
} trial;

static reading read_gauges(const trial *self)
{
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    return (reading){pp_shard_clock_us(), pp_bench_now_ns(), (int64_t)resident,
                     pp_archive_count(self->archive).bytes_written,
                     pp_core_census(pp_shard_core(self->shard))};
}

static void on_tick(void *context, const pp_tick_report *report)
{
    trial *self = context;
    if (self->first.time_us && !self->last.time_us && self->sample_count < MAX_SAMPLES)
        self->late_us[self->sample_count++] = (int32_t)report->late_us;
}

static void after_turn(void *context, int64_t now_us)
{
    trial *self = context;
    if (!self->full_us) {
        if (pp_core_census(pp_shard_core(self->shard)).players == self->matches * PLAYERS)
            self->full_us = now_us;
    } else if (!self->first.time_us) {
        if (now_us - self->full_us >= (int64_t)WARM_UP_SECONDS * PP_MICROSECONDS)
            self->first = read_gauges(self);
    } else if (!self->last.time_us &&
               now_us - self->first.time_us >= (int64_t)SECONDS * PP_MICROSECONDS) {
        self->last = read_gauges(self);
        uv_process_kill(&self->bots, SIGINT);
    }
}

static void on_bots_exit(uv_process_t *bots, int64_t status, int signal_number)
{
    trial *self = bots->data;
    self->bots_were_sound = status == 0 && signal_number == 0;
    uv_close((uv_handle_t *)bots, NULL);
    pp_shard_stop(self->shard);
}

static void start_bots(trial *self, uv_loop_t *loop)
{
    pp_address_text address =
        pp_address_format(pp_link_address(pp_gate_link(pp_shard_gate(self->shard))));
    char words[160];
    snprintf(words, sizeof words, "parapet bots --connect %s --count %d --matches %d --seconds %d",
             address.text, self->matches * PLAYERS, self->matches, 4 * SECONDS);
    char *arguments[16] = {0}, *rest = words;
    for (size_t n = 0; rest; n++) arguments[n] = strsep(&rest, " ");
    uv_stdio_container_t streams[] = {{UV_IGNORE, {0}},
                                      {UV_INHERIT_FD, .data.fd = STDOUT_FILENO},
                                      {UV_INHERIT_FD, .data.fd = STDERR_FILENO}};
    const uv_process_options_t options = {.exit_cb = on_bots_exit,
                                          .file = PP_TOOLBOX,
                                          .args = arguments,
                                          .stdio_count = 3,
                                          .stdio = streams};
    self->bots.data = self;
    fflush(stdout);
    if (uv_spawn(loop, &self->bots, &options) != 0) on_bots_exit(&self->bots, 1, 0);
}

static bool host(trial *self, pp_catalog *catalog, pp_error *error)
{
    pp_shard_def def = {.core = pp_default_core_def(),
                        .link = pp_default_link_def(),
                        .max_clients = 1024,
                        .after_turn = after_turn,
                        .context = self};
    def.link.address = (pp_address){{127, 0, 0, 1}, 0};
    def.core.games = pp_catalog_source(catalog);
    def.core.store = pp_archive_store(self->archive);
    def.core.clock_us = pp_shard_clock_us;
    def.core.on_tick = on_tick;
    def.core.context = self;
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0) return pp_fail_memory(error);
    self->shard = pp_shard_start(&loop, &def, error);
    if (self->shard) {
        self->idle = read_gauges(self);
        start_bots(self, &loop);
        uv_run(&loop, UV_RUN_DEFAULT);
    }
    uv_loop_close(&loop);
    return self->shard && ((self->bots_were_sound && self->sample_count > 0) ||
                           pp_fail(error, PP_SYSTEM, "the bots did not all play to the end"));
}

static int ascending(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void print_results(trial *self)
{
    const reading first = self->first, last = self->last;
    const double seconds = (double)(last.time_us - first.time_us) / 1e6;
    const double ticks = (double)(last.census.ticks - first.census.ticks),
                 cpu_ns = (double)(last.cpu_ns - first.cpu_ns);
    const int32_t count = self->sample_count, *late_us = self->late_us;
    qsort(self->late_us, (size_t)count, sizeof *late_us, ascending);
    const int32_t median_us = late_us[(count - 1) / 2], p99_us = late_us[count - 1 - count / 100];
    printf("\nThe shard, over %.1f s\n", seconds);
    printf("  ticks a second per match   %8.2f\n", ticks / seconds / self->matches);
    printf("  ticks given up             %8lld\n",
           (long long)(last.census.skipped_ticks - first.census.skipped_ticks));
    printf("  lateness p50               %8.2f ms\n", median_us * 1e-3);
    printf("  lateness p99               %8.2f ms\n", p99_us * 1e-3);
    printf("  lateness at worst          %8.2f ms\n", late_us[count - 1] * 1e-3);
    printf("  CPU, with sockets          %8.1f %% of a core, %.0f us a tick\n",
           cpu_ns / seconds / 1e7, cpu_ns / ticks / 1e3);
    printf("  resident memory per match  %8.0f KB\n",
           (double)(last.resident_bytes - self->idle.resident_bytes) / self->matches / 1e3);
    printf("  recorded per match         %8.0f KB a minute\n",
           (double)(last.recorded_bytes - first.recorded_bytes) / self->matches / seconds * 60 /
               1e3);
    if (ticks < 0.99 * seconds * self->matches * TICK_RATE && cpu_ns < 0.9e9 * seconds)
        puts("The shard fell behind without having a whole core. Run this on an idle machine.");
}

/// A cap of one byte has the archive delete each replay once it is finished.
static bool record(trial *self, const char *folder, pp_error *error)
{
    pp_archive_def def = pp_default_archive_def();
    def.folder = folder;
    def.max_bytes = 1;
    self->archive = pp_archive_open(&def, error);
    if (!self->archive) return false;
    pp_catalog *catalog = pp_catalog_open(&(pp_catalog_def){0}, error);
    const bool hosted = catalog && host(self, catalog, error);
    const bool whole = pp_archive_count(self->archive).lost_ticks == 0;
    pp_archive_start_pruning(self->archive);
    pp_archive_close(self->archive, &(pp_log){0});
    pp_catalog_close(catalog);
    return hosted && (whole || pp_fail(error, PP_SYSTEM, "the replays lost ticks"));
}

/// PP_MATCHES asks for fewer, to find what a smaller machine can hold.
static int32_t count_matches(void)
{
    const char *given = getenv("PP_MATCHES");
    const long count = given ? strtol(given, NULL, 10) : 0;
    return count >= 1 && count <= MAX_MATCHES ? (int32_t)count : MAX_MATCHES;
}

bool pp_bench_matches(void)
{
    pp_prefer_fresh_pages();
    char folder[] = "/tmp/parapet-bench-XXXXXX";
    trial *self = calloc(1, sizeof *self);
    if (!self || sodium_init() < 0 || !mkdtemp(folder)) {
        free(self);
        return false;
    }
    self->matches = count_matches();
    printf("%d matches of %d bots on one shard, recorded. The bots need a core of their own.\n\n",
           self->matches, PLAYERS);
    // Touched now, so that the samples do not count as the matches' memory.
    memset(self->late_us, 1, sizeof self->late_us);
    pp_error error;
    const bool sound = record(self, folder, &error);
    if (sound)
        print_results(self);
    else
        fprintf(stderr, "%s\n", error.message);
    rmdir(folder);
    free(self);
    return sound;
}
