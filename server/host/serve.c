#include "server/host/serve.h"

#include "common/content/content.h"
#include "server/host/banner.h"
#include "server/host/shard.h"

#include <signal.h>
#include <sodium.h>
#include <sys/resource.h>

static const int stop_signals[] = {SIGINT, SIGTERM};

typedef struct server {
    pp_arena arena;
    pp_map map;
    pp_rules rules;
    pp_game game;
    pp_log log;
    pp_shard *shard;
    uv_signal_t signals[PP_COUNT_OF(stop_signals)];
} server;

static bool load_game(server *self, const pp_server_settings *settings, pp_error *error)
{
    const pp_source map = pp_map_source(settings->map), rules = pp_rules_source(settings->rules);
    if (!pp_map_load(map, &self->arena, &self->map, error) ||
        !pp_rules_load(rules, &self->arena, &self->rules, error))
        return false;
    if (!pp_game_check_rules(&self->rules, error)) return pp_fail_within(error, "%s", rules.path);
    if (!pp_game_build(&self->game, &self->map, &self->rules, &self->arena, error))
        return pp_fail_within(error, "%s", map.path);
    if (settings->bots <= self->game.max_players) return true;
    return pp_fail(error, PP_OVER_LIMIT,
                   "--bots: %d do not fit a match of at most %d players; lower it or PARAPET_BOTS, "
                   "or raise max_players in the rules",
                   settings->bots, self->game.max_players);
}

static bool define_core(const server *self, const pp_server_settings *settings, pp_core_def *def,
                        pp_error *error)
{
    if (sodium_init() < 0) return pp_fail(error, PP_SYSTEM, "the system gives no random numbers");
    *def = pp_default_core_def();
    def->game = &self->game;
    def->seed = settings->seed;
    if (!settings->has_seed) randombytes_buf(&def->seed, sizeof def->seed);
    randombytes_buf(def->secret, sizeof def->secret);
    def->max_matches = settings->max_matches;
    def->grace_ms = (int32_t)(settings->grace * 1000);
    def->spectator_delay_ms = (int32_t)(settings->spectator_delay * 1000);
    def->always_delay = settings->always_delay;
    def->log = self->log;
    return true;
}

static bool open_archive(const pp_server_settings *settings, pp_shard_def *shard, pp_error *error)
{
    if (!settings->replay_dir) return true;
    // Each match keeps its replay open.
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    pp_archive_def def = pp_default_archive_def();
    def.folder = settings->replay_dir;
    def.max_bytes = (int64_t)(settings->replay_max_mb * 1e6);
    def.max_age_seconds = (int64_t)(settings->replay_max_days * 86400);
    shard->archive = pp_archive_open(&def, error);
    if (!shard->archive) return pp_fail_within(error, "--replay-dir");
    shard->core.store = pp_archive_store(shard->archive);
    shard->resume = settings->resume;
    return true;
}

static void on_signal(uv_signal_t *handle, int number)
{
    server *self = handle->data;
    const char *name = number == SIGINT ? "SIGINT" : "SIGTERM";
    pp_log_write(&self->log, PP_LOG_INFO, "stop", PP_LOG_FIELDS(PP_LOG_TEXT("signal", name)),
                 "stopping on %s", name);
    // Closing a handle restores the default action, and a second Ctrl-C must not change the status.
    sigset_t held;
    sigemptyset(&held);
    for (size_t n = 0; n < PP_COUNT_OF(stop_signals); n++) sigaddset(&held, stop_signals[n]);
    pthread_sigmask(SIG_BLOCK, &held, NULL);
    for (size_t n = 0; n < PP_COUNT_OF(stop_signals); n++)
        uv_close((uv_handle_t *)&self->signals[n], NULL);
    pp_shard_stop(self->shard);
}

static void watch_signals(server *self, uv_loop_t *loop)
{
    // A log whose reader has gone must not end the matches.
    (void)signal(SIGPIPE, SIG_IGN);
    for (size_t n = 0; n < PP_COUNT_OF(stop_signals); n++) {
        uv_signal_init(loop, &self->signals[n]);
        self->signals[n].data = self;
        uv_signal_start(&self->signals[n], on_signal, stop_signals[n]);
    }
}

static bool run(server *self, const pp_shard_def *def, pp_error *error)
{
    uv_loop_t loop;
    const int fault = uv_loop_init(&loop);
    if (fault != 0) return pp_fail(error, PP_SYSTEM, "cannot make a loop: %s", uv_strerror(fault));
    self->shard = pp_shard_start(&loop, def, error);
    if (self->shard) {
        watch_signals(self, &loop);
        if (def->archive) pp_archive_start_pruning(def->archive);
        pp_banner_write(def, pp_shard_link(self->shard));
        uv_run(&loop, UV_RUN_DEFAULT);
    }
    uv_loop_close(&loop);
    return self->shard != NULL;
}

bool pp_serve(const pp_server_settings *settings, pp_logger *logger, pp_error *error)
{
    server self = {.log = pp_logger_log(logger, settings->log_level)};
    pp_shard_def def = {
        .max_clients = settings->max_clients, .bots = settings->bots, .logger = logger};
    if (!pp_address_resolve(settings->bind, (uint16_t)settings->port, &def.address, error))
        return pp_fail_within(error, "--bind");
    const bool served = load_game(&self, settings, error) &&
                        define_core(&self, settings, &def.core, error) &&
                        open_archive(settings, &def, error) && run(&self, &def, error);
    pp_archive_close(def.archive, &self.log);
    pp_arena_free(&self.arena);
    return served;
}
