// A health check for images that have no HTTP client.
#include "common/base/text.h"
#include "server/host/admin/admin.h"
#include "server/host/loops.h"
#include "server/host/web/fetch.h"

typedef struct probe {
    bool ended;
    int status;
    pp_safe_text text;
} probe;

static void on_end(void *context, int status, const char *text, size_t size)
{
    if (size > 0 && text[size - 1] == '\n') size--;
    *(probe *)context = (probe){true, status, pp_safe_bytes(text, size)};
}

static bool ask(pp_address address, probe *result, pp_error *error)
{
    uv_loop_t loop;
    if (!pp_loop_open(&loop, error)) return false;
    pp_web web;
    pp_fetch fetch = {.on_end = on_end, .context = result};
    const bool opened = pp_web_open(&web, &loop, pp_fetch_protocols, NULL, error);
    if (opened) pp_fetch_start(&fetch, &web, address, "GET", "/healthz", NULL);
    while (opened && !result->ended) uv_run(&loop, UV_RUN_ONCE);
    pp_web_close(&web);
    uv_run(&loop, UV_RUN_DEFAULT);
    pp_web_free(&web);
    uv_loop_close(&loop);
    return opened;
}

bool pp_admin_probe(const char *address, pp_error *error)
{
    pp_address place;
    if (!pp_address_parse(address, PP_ADMIN_DEFAULT_PORT, &place, error))
        return pp_fail_within(error, "--admin");
    place = pp_address_to_call(place);
    probe result = {0};
    if (!ask(place, &result, error)) return false;
    if (result.status == 0)
        return pp_fail(error, PP_SYSTEM, "nothing answers at %s", pp_address_format(place).text);
    return result.status == 200 ||
           pp_fail(error, PP_SYSTEM, "%s answers %d: %s", pp_address_format(place).text,
                   result.status, result.text.text);
}
