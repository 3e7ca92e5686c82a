// From a request to the function that answers it. docs/openapi.yaml says the same.
#include "common/base/text.h"
#include "server/host/admin/state.h"
#include "server/host/health.h"

#include <string.h>

enum { MAX_DRAIN_SECONDS = 7 * 86400 };

static void answer_status(pp_exchange *exchange, int status, const char *word)
{
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_text(&json, "status", word);
    pp_exchange_answer_json(exchange, status, &json);
}

static void health(const pp_admin_call *call)
{
    const int32_t stuck = pp_health_stuck_shard(call->admin->shards);
    if (stuck >= 0)
        pp_exchange_fail(call->exchange, 503, "shard %d has stopped ticking", stuck);
    else
        answer_status(call->exchange, 200, "ok");
}

static void readiness(const pp_admin_call *call)
{
    const char *reason = pp_health_why_unready(call->admin->shards);
    if (reason)
        pp_exchange_fail(call->exchange, 503, "%s", reason);
    else
        answer_status(call->exchange, 200, "ok");
}

static void drain(const pp_admin_call *call)
{
    const json_t *given = json_object_get(call->body, "seconds");
    const double seconds = json_number_value(given);
    if (given && (!json_is_number(given) || seconds < 0 || seconds > MAX_DRAIN_SECONDS)) {
        pp_exchange_fail(call->exchange, 400, "seconds: give a number from 0 to %d",
                         MAX_DRAIN_SECONDS);
        return;
    }
    pp_shards_drain(call->admin->shards,
                    given ? (int64_t)(seconds * 1000) : call->admin->def.drain_limit_ms);
    answer_status(call->exchange, 202, "draining");
}

typedef struct route {
    const char *method;
    /// A star stands for any text, slashes included.
    const char *path;
    void (*answer)(const pp_admin_call *call);
    /// Those that the body may have.
    const char *fields[4];
    bool open;
} route;

static const route routes[] = {
    {"GET", "/healthz", health, .open = true},
    {"GET", "/readyz", readiness, .open = true},
    {"GET", "/metrics", .answer = pp_admin_metrics},
    {"GET", "/v1/matches", .answer = pp_admin_list_matches},
    {"POST", "/v1/matches", pp_admin_create_match, .fields = {"name", "map", "rules"}},
    {"GET", "/v1/matches/*", .answer = pp_admin_inspect_match},
    {"DELETE", "/v1/matches/*", .answer = pp_admin_end_match},
    {"POST", "/v1/matches/*/kick", pp_admin_kick, .fields = {"player"}},
    {"POST", "/v1/drain", drain, .fields = {"seconds"}},
    {"GET", "/v1/replays", .answer = pp_admin_list_replays},
    {"GET", "/v1/replays/*", .answer = pp_admin_download_replay},
};

/// `name` has room for the whole path.
static bool fits(const char *pattern, const char *path, char *name)
{
    const char *star = strchr(pattern, '*');
    if (!star) return strcmp(pattern, path) == 0;
    const size_t head = (size_t)(star - pattern), tail = strlen(star + 1), length = strlen(path);
    if (length <= head + tail || strncmp(pattern, path, head) != 0 ||
        strcmp(path + length - tail, star + 1) != 0)
        return false;
    memcpy(name, path + head, length - head - tail);
    name[length - head - tail] = '\0';
    return true;
}

static void refuse_unrouted(pp_exchange *exchange)
{
    const pp_http_request *request = pp_exchange_request(exchange);
    char name[sizeof request->path], allowed[64] = "";
    for (size_t n = 0, at = 0; n < PP_COUNT_OF(routes); n++)
        if (fits(routes[n].path, request->path, name))
            at += (size_t)snprintf(allowed + at, sizeof allowed - at, "%s%s", at ? ", " : "",
                                   routes[n].method);
    if (!allowed[0]) {
        pp_exchange_fail(exchange, 404, "there is nothing at %s", request->path);
        return;
    }
    pp_exchange_set_header(exchange, "allow:", allowed);
    pp_exchange_fail(exchange, 405, "%s takes only %s", request->path, allowed);
}

/// A page can post a form or plain text anywhere, but JSON only where the server agrees to it.
static bool is_json_or_unsaid(const char *type)
{
    static const char json[] = "application/json";
    return !type[0] || (strcspn(type, "; ") == sizeof json - 1 &&
                        strncasecmp(type, json, sizeof json - 1) == 0);
}

static bool check_fields(json_t *body, const route *way, pp_error *error)
{
    if (!json_is_object(body)) return pp_fail(error, PP_INVALID, "the body must be a JSON object");
    for (void *at = json_object_iter(body); at; at = json_object_iter_next(body, at)) {
        const char *key = json_object_iter_key(at);
        const int found = pp_text_choose(way->fields, key);
        if (found < 0 || strcmp(way->fields[found], key) != 0)
            return pp_fail(error, PP_INVALID, "unknown field \"%s\"; this request takes %s",
                           pp_safe(key).text,
                           way->fields[0] ? pp_text_alternatives(way->fields).text : "none");
    }
    return true;
}

static void follow(const route *way, pp_admin_call *call)
{
    const pp_http_request *request = pp_exchange_request(call->exchange);
    json_error_t fault = {0};
    json_t *body = request->body_size == 0
                       ? json_object()
                       : json_loadb(request->body, request->body_size,
                                    JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    pp_error error;
    call->body = body;
    if (!is_json_or_unsaid(request->content_type))
        pp_exchange_fail(call->exchange, 415, "send Content-Type: application/json");
    else if (!body)
        pp_exchange_fail(call->exchange, 400, "the body is not JSON: %s", fault.text);
    else if (!check_fields(body, way, &error))
        pp_exchange_fail(call->exchange, 400, "%s", error.message);
    else
        way->answer(call);
    json_decref(body);
}

void pp_admin_route(pp_http_service *service, pp_exchange *exchange)
{
    const pp_http_request *request = pp_exchange_request(exchange);
    char name[sizeof request->path] = "";
    const route *way = NULL;
    for (size_t n = 0; n < PP_COUNT_OF(routes) && !way; n++)
        if (strcmp(routes[n].method, request->method) == 0 &&
            fits(routes[n].path, request->path, name))
            way = &routes[n];

    pp_admin_call call = {.admin = (pp_admin *)service, .exchange = exchange, .name = name};
    if (!pp_admin_admits(call.admin, exchange, way && way->open)) return;
    if (way)
        follow(way, &call);
    else
        refuse_unrouted(exchange);
}
