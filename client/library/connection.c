// A client's life: its options, its link, polling and its end.
#include "client/library/handle.h"
#include "protocol/link/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(PARAPET_VERSION == PP_RELEASE, "parapet.h has the project's version");

int32_t parapet_version(void)
{
    return PARAPET_VERSION;
}

void parapet_default_options(parapet_options *options, size_t size)
{
    const pp_client_def def = pp_default_client_def();
    const parapet_options defaults = {.host = def.host,
                                      .port = def.port,
                                      .timeout_ms = def.timeout_ms,
                                      .team = def.session.team,
                                      .predict = def.session.predict};
    PP_HAND_OVER(options, size, defaults);
}

static bool check_version(int32_t theirs, pp_error *error)
{
    if (theirs >= 0 && theirs / 100 <= PARAPET_VERSION / 100) return true;
    return pp_fail(error, PP_WRONG_VERSION,
                   "the program was built for libparapet %d.%d.%d and has loaded %d.%d.%d; update "
                   "the library",
                   theirs / 10000, theirs / 100 % 100, theirs % 100, PARAPET_VERSION / 10000,
                   PARAPET_VERSION / 100 % 100, PARAPET_VERSION % 100);
}

/// Those that the caller's header lacks keep their defaults.
static bool read_options(parapet_options *ours, const void *theirs, size_t size, pp_error *error)
{
    parapet_default_options(ours, sizeof *ours);
    if (!theirs) return true;
    if (size < offsetof(parapet_options, port))
        return pp_fail(error, PP_INVALID, "the options' size is %zu; pass their sizeof", size);
    memcpy(ours, theirs, size < sizeof *ours ? size : sizeof *ours);
    for (size_t n = sizeof *ours; n < size; n++)
        if (((const char *)theirs)[n] != 0)
            return pp_fail(error, PP_INVALID,
                           "an option is set that this library does not have; update the library");
    return true;
}

static pp_session_def session_def_of(const parapet_options *options)
{
    pp_session_def def = pp_default_session_def();
    def.match = options->match;
    def.name = options->name;
    def.token = options->token;
    def.map = options->map;
    def.rules = options->rules;
    def.resume_key = options->resume_key;
    def.team = options->team;
    def.spectate = options->spectate;
    def.bot = options->bot;
    def.predict = options->predict;
    def.send_rate = options->send_rate;
    def.input_rate = options->input_rate;
    return def;
}

static bool begin_with_socket(parapet_client *client, const parapet_options *options,
                              pp_error *error)
{
    if (options->timeout_ms < 1)
        return pp_fail(error, PP_INVALID, "timeout_ms is %d; start from the default options",
                       options->timeout_ms);
    const pp_client_def def = {.host = options->host ? options->host : pp_default_client_def().host,
                               .port = options->port,
                               .timeout_ms = options->timeout_ms,
                               .session = session_def_of(options)};
    client->connection = pp_client_connect(&def, error);
    if (client->connection) client->session = pp_client_session(client->connection);
    return client->session != NULL;
}

static bool begin_without_socket(parapet_client *client, const parapet_options *options,
                                 pp_error *error)
{
    const pp_session_def def = session_def_of(options);
    client->session = pp_session_create(&def, error);
    return client->session != NULL;
}

static const char *end_code_of(pp_code code)
{
    if (code == PP_WRONG_VERSION) return "version";
    return code == PP_NO_MEMORY || code == PP_SYSTEM ? "failed" : "options";
}

static parapet_client *open_client(int32_t version, const parapet_options *theirs, size_t size,
                                   bool (*begin)(parapet_client *, const parapet_options *,
                                                 pp_error *))
{
    parapet_client *client = calloc(1, sizeof *client);
    parapet_options options;
    pp_error error;
    if (!client ||
        (check_version(version, &error) && read_options(&options, theirs, size, &error) &&
         begin(client, &options, &error)))
        return client;
    snprintf(client->failure.code, sizeof client->failure.code, "%s", end_code_of(error.code));
    snprintf(client->failure.reason, sizeof client->failure.reason, "%s", error.message);
    return client;
}

parapet_client *parapet_connect(int32_t version, const parapet_options *options, size_t size)
{
    return open_client(version, options, size, begin_with_socket);
}

parapet_client *parapet_create(int32_t version, const parapet_options *options, size_t size)
{
    return open_client(version, options, size, begin_without_socket);
}

void parapet_leave(parapet_client *client)
{
    if (client && client->session) pp_session_end(client->session, "left", "the player left");
}

void parapet_close(parapet_client *client)
{
    if (!client) return;
    if (client->connection)
        pp_client_close(client->connection);
    else
        pp_session_destroy(client->session);
    pp_json_free(&client->map_json);
    pp_json_free(&client->rules_json);
    free(client->tiles);
    free(client);
}

/// After anything that may have changed the session.
static void refresh(parapet_client *client)
{
    client->drawn = NULL;
    const pp_welcome *welcome = pp_session_welcome(client->session);
    if (!welcome || strcmp(welcome->content_hash, client->content_hash) == 0) return;
    memcpy(client->content_hash, welcome->content_hash, sizeof client->content_hash);
    client->edition++;
    pp_json_clear(&client->map_json);
    pp_json_clear(&client->rules_json);
}

parapet_state parapet_poll(parapet_client *client)
{
    if (!client || !client->session) return PARAPET_ENDED;
    const int64_t now_us = pp_steady_clock_us();
    if (!client->connection) pp_session_update(client->session, now_us);
    const pp_session_state state = client->connection ? pp_client_poll(client->connection, now_us)
                                                      : pp_session_state_of(client->session);
    refresh(client);
    if (state == PP_SESSION_ENDED) return PARAPET_ENDED;
    return state == PP_SESSION_PLAYING ? PARAPET_PLAYING : PARAPET_JOINING;
}

static const pp_goodbye *end_of(parapet_client *client)
{
    static const pp_goodbye no_memory = {"failed", "out of memory"};
    if (!client) return &no_memory;
    const pp_goodbye *goodbye = client->session ? pp_session_goodbye(client->session) : NULL;
    return goodbye ? goodbye : &client->failure;
}

const char *parapet_end_code(parapet_client *client)
{
    return end_of(client)->code;
}

const char *parapet_end_reason(parapet_client *client)
{
    return end_of(client)->reason;
}

parapet_bool parapet_get_stats(parapet_client *client, parapet_stats *stats, size_t size)
{
    const pp_session_stats its =
        client && client->session ? pp_session_stats_of(client->session) : (pp_session_stats){0};
    const parapet_stats ours = {.bytes_in = its.bytes_in,
                                .bytes_out = its.bytes_out,
                                .views = its.deltas,
                                .mismatches = its.mismatches,
                                .event_gaps = its.event_gaps,
                                .corrections = its.corrections,
                                .reconnects = its.reconnects,
                                .round_trip_us = its.round_trip_us};
    return PP_HAND_OVER(stats, size, ours);
}

static parapet_result check_own_link(parapet_client *client)
{
    if (parapet_end_code(client)[0]) return pp_handle_check_playing(client);
    if (!client->connection) return PARAPET_OK;
    return pp_handle_fail(
        client, PARAPET_BAD_ARGUMENT,
        "the client has its own socket; use parapet_create to carry its messages");
}

parapet_result parapet_link_start(parapet_client *client)
{
    const parapet_result result = check_own_link(client);
    if (result == PARAPET_OK) pp_session_start(client->session, pp_steady_clock_us());
    return result;
}

static void end_at_redirect(parapet_client *client)
{
    const pp_redirect *redirect = pp_session_redirect(client->session);
    if (!redirect) return;
    client->redirect = *redirect;
    pp_session_end(client->session, "redirect",
                   "the match is at another address; connect again where the redirect says");
}

parapet_bool parapet_get_redirect(parapet_client *client, parapet_redirect *redirect, size_t size)
{
    if (!client || client->redirect.port == 0) return false;
    const pp_redirect *its = &client->redirect;
    const parapet_redirect ours = {
        .host = its->host, .match = its->match, .port = its->port, .same_host = !its->host[0]};
    return PP_HAND_OVER(redirect, size, ours);
}

parapet_result parapet_link_receive(parapet_client *client, const void *bytes, size_t size)
{
    const parapet_result result = check_own_link(client);
    if (result != PARAPET_OK) return result;
    if (!bytes) return pp_handle_fail(client, PARAPET_BAD_ARGUMENT, "the message is NULL");
    pp_session_receive(client->session, pp_steady_clock_us(), bytes, size);
    end_at_redirect(client);
    refresh(client);
    return PARAPET_OK;
}

parapet_bool parapet_link_next_packet(parapet_client *client, parapet_packet *packet, size_t size)
{
    if (!client || !client->session || client->connection || !packet) return false;
    bool reliable;
    const pp_packet *next = pp_session_next_packet(client->session, &reliable);
    if (!next) return false;
    const parapet_packet ours = {next->data, (int32_t)next->size, reliable};
    return PP_HAND_OVER(packet, size, ours);
}
