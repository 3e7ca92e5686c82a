#include "server/host/portal/state.h"
#include "server/host/web/site.h"
#include "server/host/websocket/hatch.h"

#include <stdlib.h>
#include <string.h>

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE)
        return pp_http_refuse_upgrade(connection, 404, "the WebSocket is at " PP_PLAY_PATH);
    return pp_exchange_serve(connection, reason, user, in, size);
}

static const struct lws_protocols protocols[] = {{.name = "http", .callback = on_event}, {0}};

static const char *screen(pp_http_service *service, const pp_http_request *request)
{
    const pp_portal *self = (pp_portal *)service;
    self->def.counters->requests++;
    if (!pp_web_policy_allows_host(self->def.policy, request))
        return "on loopback, the Host must be localhost, 127.0.0.1 or that of a --web-origin";
    if (!pp_web_policy_allows_origin(self->def.policy, request))
        return "this Origin is not one of the --web-origin options";
    return NULL;
}

static void route(pp_http_service *service, pp_exchange *exchange)
{
    const pp_http_request *request = pp_exchange_request(exchange);
    const char *path = request->path + (request->path[0] == '/');
    if (request->origin[0])
        pp_exchange_set_header(exchange, "access-control-allow-origin:", request->origin);
    if (!path[0])
        pp_site_redirect(exchange, "viewer/");
    else if (strcmp(path, "v1/matches") == 0 && strcmp(request->method, "GET") == 0)
        pp_portal_list((pp_portal *)service, exchange);
    else
        pp_site_answer(pp_viewer_site, path, exchange);
}

static void on_accept(pp_web *web, int fd)
{
    pp_arrivals_take((pp_portal *)web, fd);
}

static void on_stop(void *context)
{
    pp_portal *self = context;
    pp_arrivals_close(self);
    pp_http_service_close(&self->service);
}

static void announce(const pp_portal *self, pp_address address)
{
    address = pp_address_to_call(address);
    char url[sizeof(pp_address_text) + sizeof "http:///"];
    snprintf(url, sizeof url, "http://%s/", pp_address_format(address).text);
    pp_log_write(self->def.log, PP_LOG_INFO, "web",
                 PP_LOG_FIELDS(PP_LOG_TEXT("url", url), PP_LOG_NUMBER("port", address.port)),
                 "watch and play in a browser at %s", url);
    if (self->def.policy->on_loopback || self->def.needs_tokens) return;
    pp_log_write(self->def.log, PP_LOG_WARNING, "web_exposed", PP_LOG_NO_FIELDS,
                 "anyone who can reach the web port can list the matches and join them; "
                 "--token-key-file limits who may");
}

bool pp_portal_start(pp_portal **portal, uv_loop_t *loop, pp_shards *shards,
                     const pp_portal_def *def, pp_error *error)
{
    pp_portal *self = *portal = malloc(sizeof *self);
    if (!self) return pp_fail_memory(error);
    *self = (pp_portal){.service = {.handle = route,
                                    .screen = screen,
                                    .dropped = &def->counters->dropped_connections},
                        .def = *def,
                        .shards = shards,
                        .watcher = {.on_stop = on_stop, .context = self}};
    TAILQ_INIT(&self->arrivals);
    uv_timer_init(loop, &self->sweeper);
    self->sweeper.data = self;
    pp_shards_watch(shards, &self->watcher);

    pp_address address = def->address;
    if (!pp_web_open(&self->service.web, loop, protocols, &self->service, error) ||
        !pp_web_listen(&self->service.web, &address, error))
        return pp_fail_within(error, "--web");
    self->service.web.on_accept = on_accept;
    announce(self, address);
    return true;
}

void pp_portal_free(pp_portal *portal)
{
    if (!portal) return;
    pp_web_free(&portal->service.web);
    pp_json_free(&portal->listing);
    free(portal);
}
