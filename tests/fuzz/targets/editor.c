// What the editor's page asks. A piece is a route with its query, and the body on the next lines.
#include "tools/editor/editor.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/games.h"
#include "tests/fuzz/http.h"
#include "tests/fuzz/scratch.h"

#include <signal.h>
#include <string.h>

enum { MOST_REQUESTS = 8 };

static uv_loop_t loop;
static pp_http_service service;
static const pp_page_def *page;
static pp_bytes requests;

static void route(pp_http_service *self, pp_exchange *exchange)
{
    (void)self;
    const char *path = pp_exchange_request(exchange)->path;
    for (size_t n = 0; n < page->route_count; n++) {
        if (path[0] != '/' || strcmp(path + 1, page->routes[n].name) != 0) continue;
        page->routes[n].answer(page->context, exchange);
        return;
    }
    pp_exchange_fail(exchange, 404, "there is no such route");
}

static int ask(pp_bytes piece)
{
    const uint8_t *end = memchr(piece.data, '\n', piece.size);
    if (!end) return 0;
    const size_t head = (size_t)(end - piece.data), size = piece.size - head - 1;
    char text[400];
    snprintf(text, sizeof text, "POST /%.*s HTTP/1.1\r\nContent-Length: %zu\r\n\r\n",
             head < 300 ? (int)head : 300, (const char *)piece.data, size);
    pp_buffer request = {0};
    pp_buffer_add(&request, text, strlen(text));
    pp_buffer_add(&request, end + 1, size);
    const int status = pp_fuzz_request(&service.web, pp_buffer_bytes(&request));
    pp_buffer_free(&request);
    return status;
}

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the linker's names
__typeof__(pp_page_serve) __wrap_pp_page_serve;

/// The real one serves until a signal. This returns whether every request was answered with 200.
bool __wrap_pp_page_serve(const pp_page_def *def, pp_error *error)
{
    (void)error;
    page = def;
    int count = 0, served = 0;
    for (pp_fuzz_pieces pieces = {.rest = requests}; pp_fuzz_next_piece(&pieces); count++)
        if (count < MOST_REQUESTS) served += ask(pieces.piece) == 200;
    return served > 0 && served == count;
}
// NOLINTEND(*-reserved-identifier,cert-dcl*)

static bool run_editor(pp_bytes input)
{
    pp_scratch_clear();
    const pp_scratch_path path = pp_scratch_path_of("map.json");
    pp_editor editor = {path.text, "map", .draft.has_rules = true};
    editor.draft.opened.rules = pp_game_model(PP_GAME_FOG)->rules;
    requests = input;
    pp_error error;
    return pp_editor_serve(&editor, (pp_page_options){0}, &error);
}

static void open_editor(void)
{
    static const struct lws_protocols protocols[] = {
        {.name = "http", .callback = pp_exchange_serve}, {0}};
    pp_error error;
    signal(SIGPIPE, SIG_IGN);
    pp_games_open();
    service = (pp_http_service){.handle = route, .max_body_bytes = PP_MAX_JSON_BYTES};
    PP_REQUIRE(uv_loop_init(&loop) == 0);
    pp_require_done(pp_web_open(&service.web, &loop, protocols, &service, &error), &error);
}

static void close_editor(void)
{
    pp_web_close(&service.web);
    uv_run(&loop, UV_RUN_DEFAULT);
    pp_web_free(&service.web);
    uv_loop_close(&loop);
    pp_games_close();
}

const pp_fuzz_target pp_fuzz_editor = {"editor",    run_editor,   NULL,
                                       open_editor, close_editor, .is_text = true};
