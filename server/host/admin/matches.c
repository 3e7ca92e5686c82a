// /v1/matches: passes requests to the shards, and their answers back as JSON.
#include "server/host/admin/state.h"

#include <string.h>

static void write_match(pp_json *json, const pp_hosted_match *match)
{
    const pp_match_summary *summary = &match->summary;
    pp_json_text(json, "name", summary->name);
    pp_json_text(json, "map", summary->map);
    pp_json_text(json, "rules", summary->rules);
    pp_json_int(json, "shard", match->shard);
    pp_json_int(json, "port", match->port);
    pp_json_int(json, "tick", summary->tick);
    pp_json_int(json, "tick_rate", summary->tick_rate);
    pp_json_int(json, "players", summary->players);
    pp_json_int(json, "max_players", summary->max_players);
    pp_json_int(json, "spectators", summary->spectators);
}

static void write_player(pp_json *json, const pp_player_summary *player)
{
    pp_json_begin_object(json, NULL);
    pp_json_int(json, "player", player->player);
    pp_json_text(json, "name", player->name);
    pp_json_int(json, "team", player->team);
    pp_json_int(json, "kills", player->kills);
    pp_json_int(json, "deaths", player->deaths);
    pp_json_bool(json, "bot", player->bot);
    pp_json_bool(json, "connected", player->connected);
    pp_json_text(json, "address", player->address);
    pp_json_int(json, "round_trip_ms", player->round_trip_ms);
    pp_json_end_object(json);
}

/// Answers the request itself unless it was done.
static bool was_done(pp_exchange *exchange, const pp_answer *answer)
{
    static const int statuses[] = {[PP_OUTCOME_NOT_FOUND] = 404,
                                   [PP_OUTCOME_EXISTS] = 409,
                                   [PP_OUTCOME_INVALID] = 400,
                                   [PP_OUTCOME_REFUSED] = 503,
                                   [PP_OUTCOME_NO_ANSWER] = 504};
    if (answer->outcome == PP_OUTCOME_DONE) return true;
    pp_exchange_fail(exchange, statuses[answer->outcome], "%s", answer->reason);
    return false;
}

static void take_list(void *exchange, const pp_answer *answer)
{
    if (!was_done(exchange, answer)) return;
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_begin_array(&json, "matches");
    for (int32_t n = 0; n < answer->match_count; n++) {
        pp_json_begin_object(&json, NULL);
        write_match(&json, &answer->matches[n]);
        pp_json_end_object(&json);
    }
    pp_json_end_array(&json);
    pp_exchange_answer_json(exchange, 200, &json);
}

static void answer_match(pp_exchange *exchange, int status, const pp_answer *answer)
{
    if (!was_done(exchange, answer)) return;
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    write_match(&json, &answer->matches[0]);
    pp_json_begin_array(&json, "roster");
    for (int32_t n = 0; n < answer->player_count; n++) write_player(&json, &answer->players[n]);
    pp_json_end_array(&json);
    pp_exchange_answer_json(exchange, status, &json);
}

static void take_created(void *exchange, const pp_answer *answer)
{
    answer_match(exchange, 201, answer);
}

static void take_inspected(void *exchange, const pp_answer *answer)
{
    answer_match(exchange, 200, answer);
}

static void take_done(void *exchange, const pp_answer *answer)
{
    if (!was_done(exchange, answer)) return;
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_text(&json, "status", "done");
    pp_exchange_answer_json(exchange, 200, &json);
}

static void fail_unless(bool asked, const pp_admin_call *call)
{
    if (!asked) pp_exchange_fail(call->exchange, 503, "the server is stopping, or out of memory");
}

typedef struct match_name {
    char text[sizeof((pp_http_request *)NULL)->path];
} match_name;

/// Clients choose names, and a URL cannot carry ".." or, past libwebsockets, a line break. False,
/// with the request answered, on failure.
static bool read_name(const pp_admin_call *call, match_name *name)
{
    const char *hex = pp_exchange_query(call->exchange, "hex");
    size_t size = 0;
    *name = (match_name){0};
    if (!hex)
        size = (size_t)snprintf(name->text, sizeof name->text, "%s", call->name);
    else if (sodium_hex2bin((uint8_t *)name->text, sizeof name->text - 1, hex, strlen(hex), NULL,
                            &size, NULL) != 0)
        size = 0;
    if (size > 0 && size <= PP_MAX_MATCH_NAME && size == strlen(name->text)) return true;
    pp_exchange_fail(call->exchange, 400, "a match's name is 1 to %d bytes%s", PP_MAX_MATCH_NAME,
                     hex ? "; give two hexadecimal digits for each" : "");
    return false;
}

void pp_admin_list_matches(const pp_admin_call *call)
{
    fail_unless(pp_shards_list(call->admin->shards, (pp_reply){take_list, call->exchange}), call);
}

/// NULL, with the request answered, unless it is text of a fitting size. Absent is empty.
static const char *text_field(const pp_admin_call *call, const char *key, size_t least, size_t most)
{
    const json_t *value = json_object_get(call->body, key);
    const char *text = value ? json_string_value(value) : "";
    if (text && strlen(text) >= least && strlen(text) <= most) return text;
    pp_exchange_fail(call->exchange, 400, "%s: give text of %zu to %zu bytes", key, least, most);
    return NULL;
}

void pp_admin_create_match(const pp_admin_call *call)
{
    const char *name = text_field(call, "name", 1, PP_MAX_MATCH_NAME);
    const char *map = name ? text_field(call, "map", 0, PP_MAX_CONTENT_NAME) : NULL;
    const char *rules = map ? text_field(call, "rules", 0, PP_MAX_CONTENT_NAME) : NULL;
    if (!rules) return;
    const pp_reply reply = {take_created, call->exchange};
    fail_unless(pp_shards_create(call->admin->shards, name, map, rules, reply), call);
}

void pp_admin_inspect_match(const pp_admin_call *call)
{
    match_name name;
    if (!read_name(call, &name)) return;
    const pp_reply reply = {take_inspected, call->exchange};
    fail_unless(pp_shards_inspect(call->admin->shards, name.text, reply), call);
}

void pp_admin_end_match(const pp_admin_call *call)
{
    match_name name;
    if (!read_name(call, &name)) return;
    const pp_reply reply = {take_done, call->exchange};
    fail_unless(pp_shards_end(call->admin->shards, name.text, reply), call);
}

void pp_admin_kick(const pp_admin_call *call)
{
    match_name name;
    if (!read_name(call, &name)) return;
    const json_t *value = json_object_get(call->body, "player");
    const json_int_t player = json_is_integer(value) ? json_integer_value(value) : -1;
    if (player < 0 || player > INT32_MAX) {
        pp_exchange_fail(call->exchange, 400, "player: give a number from the match's roster");
        return;
    }
    const pp_reply reply = {take_done, call->exchange};
    fail_unless(pp_shards_kick(call->admin->shards, name.text, (int32_t)player, reply), call);
}
