#include "server/host/admin/state.h"

#include <stdlib.h>

enum { MAX_BODY_BYTES = 4096 };

static const struct lws_protocols protocols[] = {{.name = "http", .callback = pp_exchange_serve},
                                                 {0}};

static void on_stop(void *context)
{
    pp_admin *self = context;
    pp_http_service_close(&self->service);
}

static void announce(const pp_admin *self, pp_address address)
{
    const pp_address_text place = pp_address_format(address);
    pp_log_write(
        self->def.log, PP_LOG_INFO, "admin",
        PP_LOG_FIELDS(PP_LOG_TEXT("address", place.text), PP_LOG_NUMBER("port", address.port)),
        "the admin API is at http://%s", place.text);
    if (self->on_loopback || self->has_token) return;
    pp_log_write(self->def.log, PP_LOG_WARNING, "admin_locked", PP_LOG_NO_FIELDS,
                 "off loopback and without --admin-token-file, only /healthz and /readyz answer");
}

bool pp_admin_start(pp_admin **admin, uv_loop_t *loop, pp_shards *shards, const pp_admin_def *def,
                    pp_error *error)
{
    pp_admin *self = *admin = malloc(sizeof *self);
    if (!self) return pp_fail_memory(error);
    *self = (pp_admin){.service = {.handle = pp_admin_route, .max_body_bytes = MAX_BODY_BYTES},
                       .def = *def,
                       .shards = shards,
                       .watcher = {.on_stop = on_stop, .context = self}};
    pp_shards_watch(shards, &self->watcher);
    if (def->token_file && !pp_admin_load_token(self, def->token_file, error))
        return pp_fail_within(error, "--admin-token-file");

    pp_address address;
    if (!pp_address_parse(def->address, PP_ADMIN_DEFAULT_PORT, &address, error) ||
        !pp_web_open(&self->service.web, loop, protocols, &self->service, error) ||
        !pp_web_listen(&self->service.web, &address, error))
        return pp_fail_within(error, "--admin");
    self->on_loopback = pp_address_is_loopback(address);
    announce(self, address);
    return true;
}

void pp_admin_free(pp_admin *admin)
{
    if (admin) pp_web_free(&admin->service.web);
    free(admin);
}
