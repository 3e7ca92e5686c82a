// Admin requests and the answers of an Agones sidecar, each in front of a real shard on loopback.
#include "server/host/admin/state.h"
#include "server/host/agones/state.h"
#include "server/host/catalog/catalog.h"
#include "server/host/threads/life.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/http.h"
#include "tests/fuzz/scratch.h"
#include "tests/replays/takes.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static uv_loop_t loop;
static pp_catalog *catalog;
static pp_shards *shards;
static const pp_log no_log;

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the linker's names
__typeof__(pp_shards_drain) __real_pp_shards_drain, __wrap_pp_shards_drain;
__typeof__(pp_agones_call) __wrap_pp_agones_call;

static bool closing;

/// A drain cannot be undone, and would leave later inputs nothing to reach.
void __wrap_pp_shards_drain(pp_shards *drained, int64_t limit_ms)
{
    PP_REQUIRE(limit_ms >= 0);
    if (closing) __real_pp_shards_drain(drained, limit_ms);
}

/// Errands go nowhere.
void __wrap_pp_agones_call(pp_agones *self, pp_fetch *fetch, const char *method, const char *path,
                           const char *body)
{
    (void)self, (void)fetch, (void)method, (void)path;
    pp_require_json_lines((pp_bytes){(const uint8_t *)body, strlen(body)});
}
// NOLINTEND(*-reserved-identifier,cert-dcl*)

static void open_shard(void)
{
    pp_error error;
    signal(SIGPIPE, SIG_IGN);
    closing = false;
    PP_REQUIRE(sodium_init() >= 0 && uv_loop_init(&loop) == 0);
    catalog = pp_catalog_open(&(pp_catalog_def){0}, &error);
    pp_require_done(catalog != NULL, &error);
    pp_shards_def def = {
        .count = 1,
        .shard = {.core = pp_default_core_def(), .link = pp_default_link_def(), .max_clients = 4}};
    def.shard.link.address = (pp_address){{127, 0, 0, 1}, 0};
    def.shard.core.games = pp_catalog_source(catalog);
    def.shard.core.max_matches = 3;
    def.shard.core.empty_ms = 200;
    shards = pp_shards_open(&def, &error);
    pp_require_done(shards && pp_shards_run(shards, &loop, &error), &error);
}

static void stop_shard(void)
{
    closing = true;
    pp_shards_stop(shards, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
}

static void free_shard(void)
{
    uv_loop_close(&loop);
    pp_shards_close(shards);
    pp_catalog_close(catalog);
}

static pp_admin *admin;
static pp_scratch_path replay_folder;

static void open_admin(void)
{
    open_shard();
    pp_tape tape = pp_take_standard(1, 1);
    pp_scratch_write("20300101-000000.000-0123456789ab.ppr", pp_buffer_bytes(&tape.bytes));
    pp_tape_free(&tape);
    replay_folder = pp_scratch_path_of("");
    static const pp_portal_counters counters;
    const pp_admin_def def = {"127.0.0.1:0", .replay_folder = replay_folder.text, .web = &counters,
                              .log = &no_log};
    pp_error error;
    pp_require_done(pp_admin_start(&admin, &loop, shards, &def, &error), &error);
}

static void close_admin(void)
{
    stop_shard();
    pp_admin_free(admin);
    free_shard();
}

/// A request that ends its head with an empty line and has no length is given the right one.
static void complete(pp_bytes piece, pp_buffer *request)
{
    const uint8_t *gap = memmem(piece.data, piece.size, "\n\n", 2);
    const size_t head = gap ? (size_t)(gap - piece.data) : piece.size;
    for (size_t n = 0; n < head; n++) {
        if (gap && piece.data[n] == '\n') pp_buffer_add(request, "\r", 1);
        pp_buffer_add(request, piece.data + n, 1);
    }
    if (!gap) return;
    char length[48];
    snprintf(length, sizeof length, "\r\nContent-Length: %zu\r\n\r\n", piece.size - head - 2);
    pp_buffer_add(request, length, strlen(length));
    pp_buffer_add(request, gap + 2, piece.size - head - 2);
}

static bool run_admin(pp_bytes input)
{
    bool served = false;
    for (pp_fuzz_pieces pieces = {.rest = input}; pp_fuzz_next_piece(&pieces);) {
        pp_buffer request = {0};
        complete(pieces.piece, &request);
        served |= pp_fuzz_request(&admin->service.web, pp_buffer_bytes(&request)) == 200;
        pp_buffer_free(&request);
    }
    return served;
}

/// The stand-in sidecar's socket, and the library that calls it.
static pp_web sidecar, caller;
static pp_bytes answer;
static int answering = -1;

static void answer_call(pp_web *web, int fd)
{
    (void)web;
    answering = fd;
    if (write(fd, answer.data, answer.size) >= 0) shutdown(fd, SHUT_WR);
}

static pp_address sidecar_address;

static void open_agones(void)
{
    open_shard();
    pp_error error;
    sidecar_address = (pp_address){{127, 0, 0, 1}, 0};
    pp_require_done(pp_web_open(&caller, &loop, pp_fetch_protocols, NULL, &error) &&
                        pp_web_open(&sidecar, &loop, pp_fetch_protocols, NULL, &error) &&
                        pp_web_listen(&sidecar, &sidecar_address, &error),
                    &error);
    sidecar.on_accept = answer_call;
}

static void close_agones(void)
{
    pp_web_close(&caller);
    pp_web_close(&sidecar);
    stop_shard();
    pp_web_free(&caller);
    pp_web_free(&sidecar);
    free_shard();
}

static void on_line(void *context, const char *line, size_t size)
{
    pp_agones *self = context;
    pp_agones_read(self, line, size);
    self->matches = (int32_t)size % 3;
    if (self->met) pp_agones_report(self);
}

static void on_end(void *context, int status, const char *text, size_t size)
{
    if (status == 200) on_line(context, text, size);
    pp_agones_on_errand_end(context, status, text, size);
}

static void check_entry(void *context, const pp_log_entry *entry)
{
    (void)context;
    PP_REQUIRE(entry->message[0]);
}

/// The input is all that the sidecar answers to a watch.
static bool run_agones(pp_bytes input)
{
    const pp_log log = {.write = check_entry};
    pp_agones self = {.def.log = &log,
                      .shards = shards,
                      .web.closed = true,
                      .timer.loop = &loop,
                      .news = {on_line, on_end, .context = &self},
                      .errand_path = "/ready"};
    answer = input;
    pp_fetch_start(&self.news, &caller, sidecar_address, "GET", "/watch/gameserver", NULL);
    while (self.news.busy || self.creations > 0) uv_run(&loop, UV_RUN_ONCE);
    // A reset leaves no port waiting, of which there would soon be too many.
    setsockopt(answering, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(answering);
    answering = -1;
    return self.met;
}

const pp_fuzz_target pp_fuzz_admin = {"admin",    run_admin,   NULL,
                                      open_admin, close_admin, .is_text = true};
const pp_fuzz_target pp_fuzz_agones = {"agones",    run_agones,   NULL,
                                       open_agones, close_agones, .is_text = true};
