#include "tools/pages/page_server.h"

#include "common/base/limits.h"
#include "server/host/web/site.h"
#include "tools/online/loop.h"
#include "tools/pages/browser.h"

#include <sodium.h>
#include <string.h>

enum { SECRET_BYTES = 16, PREFIX_LENGTH = 2 * SECRET_BYTES + 2 };

typedef struct page_server {
    pp_http_service service;
    const pp_page_def *def;
    /// "/SECRET/".
    char prefix[PREFIX_LENGTH + 1];
} page_server;

static const struct lws_protocols protocols[] = {{.name = "http", .callback = pp_exchange_serve},
                                                 {0}};

static const char *screen(pp_http_service *service, const pp_http_request *request)
{
    const page_server *self = (page_server *)service;
    if (!pp_http_request_names_loopback(request)) return "the Host must be localhost or 127.0.0.1";
    if (request->origin[0] && !pp_http_request_is_same_origin(request))
        return "other sites may not call this server";
    if (sodium_memcmp(request->path, self->prefix, PREFIX_LENGTH) != 0)
        return "open the whole URL that the command printed; it changes with each run";
    return NULL;
}

static void call(const pp_page_def *def, const char *name, pp_exchange *exchange)
{
    const char *method = pp_exchange_request(exchange)->method;
    for (size_t n = 0; n < def->route_count; n++) {
        const pp_page_route *route = &def->routes[n];
        if (strcmp(route->name, name) != 0 || strcmp(route->method, method) != 0) continue;
        route->answer(def->context, exchange);
        return;
    }
    pp_exchange_fail(exchange, 404, "there is no %s api/%s", method, name);
}

static void handle(pp_http_service *service, pp_exchange *exchange)
{
    static const char api[] = "api/";
    const char *path = pp_exchange_request(exchange)->path + PREFIX_LENGTH;
    if (strncmp(path, api, sizeof api - 1) == 0)
        call(((page_server *)service)->def, path + sizeof api - 1, exchange);
    else
        pp_site_answer(pp_toolbox_site, path, exchange);
}

static bool make_secret(page_server *self, pp_error *error)
{
    if (sodium_init() < 0) return pp_fail(error, PP_SYSTEM, "the system gives no random numbers");
    uint8_t secret[SECRET_BYTES];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(self->prefix + 1, sizeof self->prefix - 1, secret, sizeof secret);
    self->prefix[0] = self->prefix[PREFIX_LENGTH - 1] = '/';
    return true;
}

static bool open_doors(page_server *self, uv_loop_t *loop, pp_browser *browser, pp_error *error)
{
    const pp_page_def *def = self->def;
    pp_address address = {{127, 0, 0, 1}, (uint16_t)def->options.port};
    if (!make_secret(self, error) ||
        !pp_web_open(&self->service.web, loop, protocols, &self->service, error))
        return false;
    if (!pp_web_listen(&self->service.web, &address, error)) return pp_fail_within(error, "--port");
    char url[160];
    snprintf(url, sizeof url, "http://%s%s%s/", pp_address_format(address).text, self->prefix,
             def->page);
    printf("%s\n", url);
    (void)fflush(stdout);
    const bool opened = !def->options.no_open && pp_browser_open(browser, loop, url);
    (void)fprintf(stderr, "%s; Ctrl-C stops serving it\n",
                  opened ? "opening that URL in your browser" : "open that URL in a browser");
    return true;
}

static void let_go(uv_handle_t *handle, void *unused)
{
    (void)unused;
    uv_unref(handle);
}

bool pp_page_serve(const pp_page_def *def, pp_error *error)
{
    pp_loop loop;
    if (!pp_loop_open(&loop, error)) return false;
    page_server self = {
        .service = {.handle = handle, .screen = screen, .max_body_bytes = PP_MAX_JSON_BYTES},
        .def = def};
    pp_browser browser;
    const bool opened = open_doors(&self, &loop.uv, &browser, error);
    if (opened) uv_run(&loop.uv, UV_RUN_DEFAULT);
    pp_http_service_close(&self.service);
    // The library closes its handles over several turns, and none may be closed for it.
    uv_walk(&loop.uv, let_go, NULL);
    while (uv_run(&loop.uv, UV_RUN_DEFAULT)) continue;
    pp_loop_close(&loop);
    pp_web_free(&self.service.web);
    return opened;
}
