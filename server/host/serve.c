#include "server/host/serve.h"

#include "protocol/link/system.h"
#include "server/host/admin/admin.h"
#include "server/host/agones/agones.h"
#include "server/host/banner.h"
#include "server/host/catalog/catalog.h"
#include "server/host/loops.h"
#include "server/host/tokens/doorman.h"

#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <sys/resource.h>

static const int stop_signals[] = {SIGINT, SIGTERM};

enum { CHORES_MS = 20 };

typedef struct server {
    const pp_server_settings *settings;
    pp_logger *logger;
    pp_log log;
    pp_catalog *catalog;
    pp_signing_key token_key;
    pp_shards_def def;
    pp_shards *shards;
    pp_shards_watcher watcher;
    pp_admin *admin;
    pp_agones *agones;
    pp_portal *portal;
    pp_portal_counters portal_counters;
    uv_timer_t chores;
    uv_signal_t signals[PP_COUNT_OF(stop_signals)];
    bool signalled;
} server;

static int32_t milliseconds(double seconds)
{
    return (int32_t)(seconds * 1000);
}

static bool open_catalog(server *self, pp_error *error)
{
    const pp_server_settings *settings = self->settings;
    const pp_catalog_def def = {.map = settings->map,
                                .rules = settings->rules,
                                .folder = settings->content_dir,
                                .log = self->log,
                                .json = settings->web != NULL};
    self->catalog = pp_catalog_open(&def, error);
    return self->catalog != NULL;
}

static bool define_core(const server *self, pp_core_def *def, pp_error *error)
{
    const pp_server_settings *settings = self->settings;
    if (sodium_init() < 0) return pp_fail(error, PP_SYSTEM, "the system gives no random numbers");
    *def = pp_default_core_def();
    def->games = pp_catalog_source(self->catalog);
    def->clock_us = pp_steady_clock_us;
    def->seed = settings->seed;
    if (!settings->has_seed) randombytes_buf(&def->seed, sizeof def->seed);
    def->max_matches = settings->max_matches;
    def->max_players = settings->max_players;
    def->max_spectators = settings->max_spectators;
    def->max_message_bytes = settings->max_message_bytes;
    def->max_message_rate = settings->max_message_rate;
    // Well clear of the limit, at which the client is dropped.
    def->window_bytes = (size_t)pp_min((int32_t)def->window_bytes, settings->max_queued_bytes / 2);
    def->overload_us = (int64_t)(settings->overload_ms * 1000);
    def->hello_ms = milliseconds(settings->join_seconds);
    def->empty_ms = milliseconds(settings->empty_seconds);
    def->grace_ms = milliseconds(settings->grace);
    def->spectator_delay_ms = milliseconds(settings->spectator_delay);
    def->always_delay = settings->always_delay;
    def->log = self->log;
    return true;
}

static bool require_tokens(server *self, pp_error *error)
{
    const char *path = self->settings->token_key_file;
    if (!path) return true;
    self->def.shard.core.doorman = pp_doorman_with(&self->token_key);
    return pp_signing_key_load(path, &self->token_key, error) ||
           pp_fail_within(error, "--token-key-file");
}

static void define_shards(const pp_server_settings *settings, pp_shards_def *def)
{
    def->count = settings->shards;
    memcpy(def->advertised_ports, settings->advertised_ports, sizeof def->advertised_ports);
    def->shard.max_clients = settings->max_clients;
    def->shard.bots = settings->bots;
    pp_link_def *link = &def->shard.link;
    *link = pp_default_link_def();
    link->max_backlog_bytes = (size_t)settings->max_queued_bytes;
    link->max_half_open = settings->max_half_open;
    link->max_per_address = settings->max_per_address;
    link->limit_loopback = settings->limit_loopback;
    link->address = settings->address;
    def->shard.web = settings->web ? &settings->web_policy : NULL;
}

/// Each recorded match keeps a file open, and so does each WebSocket.
static void allow_open_files(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

static bool open_archive(const pp_server_settings *settings, pp_shard_def *shard, pp_error *error)
{
    if (!settings->replay_dir) return true;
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

static bool check_bots(int32_t bots, const pp_game *game, pp_error *error)
{
    if (bots <= game->max_players) return true;
    return pp_fail(error, PP_OVER_LIMIT,
                   "--bots: %d do not fit a match of at most %d players; lower it or PARAPET_BOTS, "
                   "or raise max_players in the rules",
                   bots, game->max_players);
}

static bool open_shards(server *self, pp_error *error)
{
    const pp_game_source games = pp_catalog_source(self->catalog);
    const pp_game *game = games.find(games.context, "", "", error);
    if (check_bots(self->settings->bots, game, error))
        self->shards = pp_shards_open(&self->def, error);
    if (self->shards) pp_banner_write(self->settings, self->logger, game, self->shards);
    games.give_back(game);
    return self->shards != NULL;
}

static void on_signal(uv_signal_t *handle, int number)
{
    server *self = handle->data;
    const char *name = number == SIGINT ? "SIGINT" : "SIGTERM";
    pp_log_write(&self->log, PP_LOG_INFO, "stop", PP_LOG_FIELDS(PP_LOG_TEXT("signal", name)),
                 "stopping on %s", name);
    if (number == SIGINT && !self->signalled)
        pp_shards_quit(self->shards);
    else
        pp_shards_stop(self->shards,
                       self->signalled ? 0 : milliseconds(self->settings->drain_seconds));
    self->signalled = true;
}

static void on_stop(void *context)
{
    server *self = context;
    for (size_t n = 0; n < PP_COUNT_OF(stop_signals); n++) {
        // Closing a handle restores the default action, and a late Ctrl-C must not change the
        // status.
        sigset_t held;
        sigemptyset(&held);
        sigaddset(&held, stop_signals[n]);
        pthread_sigmask(SIG_BLOCK, &held, NULL);
        uv_close((uv_handle_t *)&self->signals[n], NULL);
        (void)signal(stop_signals[n], SIG_IGN);
    }
    uv_close((uv_handle_t *)&self->chores, NULL);
    pp_catalog_stop_watching(self->catalog);
}

static void do_chores(uv_timer_t *timer)
{
    server *self = timer->data;
    pp_archive_report(self->def.shard.archive, &self->log);
    pp_logger_flush(self->logger, 0);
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

static bool open_portal(server *self, uv_loop_t *loop, pp_error *error)
{
    const pp_server_settings *settings = self->settings;
    const pp_portal_def portal = {.address = settings->web_address,
                                  .policy = &settings->web_policy,
                                  .needs_tokens = settings->token_key_file != NULL,
                                  .max_waiting = settings->max_half_open,
                                  .patience_ms = milliseconds(settings->join_seconds),
                                  .counters = &self->portal_counters,
                                  .log = &self->log};
    return !settings->web || pp_portal_start(&self->portal, loop, self->shards, &portal, error);
}

static bool start_services(server *self, uv_loop_t *loop, pp_error *error)
{
    const pp_server_settings *settings = self->settings;
    const int64_t limit_ms =
        settings->drain_seconds > 0 ? milliseconds(settings->drain_seconds) : PP_NO_DEADLINE;
    const pp_admin_def admin = {.address = settings->admin,
                                .token_file = settings->admin_token_file,
                                .archive = self->def.shard.archive,
                                .replay_folder = settings->replay_dir,
                                .drain_limit_ms = limit_ms,
                                .web = &self->portal_counters,
                                .log = &self->log};
    const pp_agones_def agones = {(uint16_t)settings->agones_port, limit_ms, &self->log};
    return (!admin.address || pp_admin_start(&self->admin, loop, self->shards, &admin, error)) &&
           (!agones.port || pp_agones_start(&self->agones, loop, self->shards, &agones, error));
}

static bool run(server *self, pp_error *error)
{
    uv_loop_t loop;
    if (!pp_loop_open(&loop, error)) return false;
    watch_signals(self, &loop);
    if (self->def.shard.archive) pp_archive_start_pruning(self->def.shard.archive);
    pp_catalog_watch(self->catalog, &loop);
    uv_timer_init(&loop, &self->chores);
    self->chores.data = self;
    uv_timer_start(&self->chores, do_chores, 0, CHORES_MS);
    self->watcher = (pp_shards_watcher){.on_stop = on_stop, .context = self};
    pp_shards_watch(self->shards, &self->watcher);
    // First, so that its URL ends the banner and is not lost among the matches' lines.
    const bool has_portal = open_portal(self, &loop, error);
    const bool running = pp_shards_run(self->shards, &loop, error) && has_portal &&
                         start_services(self, &loop, error);
    if (!running) pp_shards_stop(self->shards, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    pp_admin_free(self->admin);
    pp_portal_free(self->portal);
    pp_agones_free(self->agones);
    uv_loop_close(&loop);
    return running;
}

bool pp_serve(const pp_server_settings *settings, pp_logger *logger, pp_error *error)
{
    server self = {
        .settings = settings, .logger = logger, .log = pp_logger_log(logger, settings->log_level)};
    pp_shard_def *shard = &self.def.shard;
    allow_open_files();
    define_shards(settings, &self.def);
    const bool served = open_catalog(&self, error) && define_core(&self, &shard->core, error) &&
                        require_tokens(&self, error) && open_archive(settings, shard, error) &&
                        open_shards(&self, error) && run(&self, error);
    pp_shards_close(self.shards);
    pp_archive_close(shard->archive, &self.log);
    pp_catalog_close(self.catalog);
    return served;
}
