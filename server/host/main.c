#include "common/cli/cli.h"
#include "server/host/admin/admin.h"
#include "server/host/heap.h"
#include "server/host/serve.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef pp_server_settings settings;

static const char *const formats[] = {"text", "json", NULL};

static const pp_option options[] = {
    {PP_OPTION("map", PATH, settings, map), .help = "the map; without one, the built-in arena"},
    {PP_OPTION("rules", PATH, settings, rules),
     .help = "the rules; without them, the built-in ones"},
    {PP_OPTION("content-dir", PATH, settings, content_dir), .placeholder = "DIR",
     .help = "offer DIR/maps/NAME.json and DIR/rules/NAME.json, and follow edits to them"},
    {PP_OPTION("bind", TEXT, settings, bind), .placeholder = "ADDR", .fallback = "127.0.0.1",
     .help = "the IPv4 address to listen on; 0.0.0.0 lets other machines join"},
    {PP_OPTION("token-key-file", PATH, settings, token_key_file),
     .help = "admit only those with a token that this key has signed"},
    {PP_OPTION("port", INT, settings, port), .max = 65535, .fallback = "7777",
     .help = "the UDP port; 0 picks a free one and logs it"},
    {PP_OPTION("shards", INT, settings, shards), .min = 1, .max = PP_MAX_SHARDS, .fallback = "1",
     .help = "threads that host matches, on --port and the ports after it"},
    {PP_OPTION("advertise-ports", TEXT, settings, advertise_ports), .placeholder = "P,Q,...",
     .help = "each shard's port as clients reach it, behind a port mapping"},
    {PP_OPTION("seed", UINT64, settings, seed),
     .help = "makes rolls repeatable; without it they are secret"},
    {PP_OPTION("bots", INT, settings, bots), .max = 1024, .fallback = "0",
     .help = "bots that play in the match \"default\""},
    {PP_OPTION("web", TEXT, settings, web), .placeholder = "ADDR:PORT",
     .help = "serve the viewer and take WebSocket clients, such as at 127.0.0.1:7778"},
    {PP_OPTION("web-origin", LIST, settings, web_policy.origins), .placeholder = "ORIGIN",
     .help =
         "let pages from this site connect too, such as https://play.example.com, or * for all"},
    {PP_OPTION("web-proxy", LIST, settings, web_policy.proxies), .placeholder = "ADDR",
     .help = "take clients' addresses from the X-Forwarded-For of the proxy at this address"},
    {PP_OPTION("admin", TEXT, settings, admin), .placeholder = "ADDR:PORT",
     .help = "serve health, metrics and the admin API over HTTP, such as at 127.0.0.1:7780"},
    {PP_OPTION("admin-token-file", PATH, settings, admin_token_file),
     .help = "holds the bearer token of the admin API, which is needed off loopback"},
    {PP_OPTION("probe", FLAG, settings, probe),
     .help = "host nothing; exit with 0 if the server at --admin is healthy"},
    {PP_OPTION("agones-port", INT, settings, agones_port), .max = 65535,
     .help = "the Agones sidecar's HTTP port, or 0 for none; otherwise $AGONES_SDK_HTTP_PORT"},
    {PP_OPTION("log", CHOICE, settings, log), .choices = formats, .fallback = "text",
     .help = "the format of the log, on standard error"},
    {PP_OPTION("log-level", CHOICE, settings, log_level), .choices = pp_log_level_names,
     .help = "the least that is logged: info, or with --bots detail, which adds each kill"},
    {PP_OPTION("replay-dir", PATH, settings, replay_dir), .placeholder = "DIR",
     .help = "record every match in this folder"},
    {PP_OPTION("resume", FLAG, settings, resume),
     .help = "carry on the matches that were left unfinished in --replay-dir"},
    {PP_OPTION("replay-max-mb", REAL, settings, replay_max_mb), .placeholder = "MB", .max = 1e9,
     .help = "delete the oldest replays while the folder holds more than this"},
    {PP_OPTION("replay-max-days", REAL, settings, replay_max_days), .placeholder = "DAYS",
     .max = 1e6, .help = "delete replays that are older than this"},
    {PP_OPTION("grace", REAL, settings, grace), .placeholder = "SECONDS", .max = 86400,
     .fallback = "30", .help = "how long a player who lost the connection may come back"},
    {PP_OPTION("spectator-delay", REAL, settings, spectator_delay), .placeholder = "SECONDS",
     .max = 600, .fallback = "30",
     .help = "how far spectators lag; unless given, it waits until there is a player to scout"},
    {PP_OPTION("drain-seconds", REAL, settings, drain_seconds), .placeholder = "SECONDS",
     .max = 604800, .fallback = "0",
     .help = "how long matches may go on after SIGTERM, before they are saved"},
    {PP_OPTION("empty-seconds", REAL, settings, empty_seconds), .placeholder = "SECONDS",
     .max = 86400, .fallback = "60",
     .help = "how long a match that was created ahead waits for its first client"},
    {PP_OPTION("overload-ms", REAL, settings, overload_ms), .placeholder = "MS", .max = 60000,
     .fallback = "50",
     .help = "refuse new matches while ticks are this late on average; 0 never does"},
    {PP_OPTION("join-seconds", REAL, settings, join_seconds), .placeholder = "SECONDS", .min = 0.01,
     .max = 3600, .fallback = "10",
     .help = "how long a client may take from connecting to its hello"},
    {PP_OPTION("max-clients", INT, settings, max_clients), .min = 1, .max = 4000,
     .fallback = "1024", .help = "the most connections to a shard"},
    {PP_OPTION("max-per-address", INT, settings, max_per_address), .min = 1, .max = 4000,
     .fallback = "256",
     .help = "the most of them from one address; unless given, loopback is exempt"},
    {PP_OPTION("max-half-open", INT, settings, max_half_open), .min = 1, .max = 4000,
     .fallback = "512", .help = "the most handshakes under way at a shard"},
    {PP_OPTION("max-message-bytes", INT, settings, max_message_bytes), .min = 64,
     .max = PP_MAX_MESSAGE, .fallback = "1150", .help = "the largest message from a client"},
    {PP_OPTION("max-message-rate", INT, settings, max_message_rate), .min = 1, .max = 100000,
     .fallback = "1000", .help = "the most messages a second from a client"},
    {PP_OPTION("max-queued-bytes", INT, settings, max_queued_bytes), .min = 4096, .max = 1 << 30,
     .fallback = "262144",
     .help = "the most unacknowledged data for a client, before it is dropped"},
    {PP_OPTION("max-players", INT, settings, max_players), .min = 1, .max = 100000,
     .fallback = "4096", .help = "the most players on a shard, present or away"},
    {PP_OPTION("max-spectators", INT, settings, max_spectators), .max = 4000, .fallback = "256",
     .help = "the most spectators of a match"},
    {PP_OPTION("max-matches", INT, settings, max_matches), .min = 1, .max = 4000,
     .fallback = "1024", .help = "the most matches on a shard"},
};

static int report_failure(pp_logger *logger, const pp_error *error)
{
    if (logger->format == PP_LOG_AS_TEXT) return pp_cli_fail(error);
    const pp_log log = pp_logger_log(logger, PP_LOG_ERROR);
    pp_log_write(&log, PP_LOG_ERROR, "failure", PP_LOG_NO_FIELDS, "%s", error->message);
    return PP_EXIT_FAILURE;
}

static bool read_advertised_ports(settings *chosen)
{
    const char *text = chosen->advertise_ports;
    for (int32_t shard = 0; shard < chosen->shards; shard++) {
        const size_t digits = strspn(text, "0123456789");
        const long port = digits <= 5 ? strtol(text, NULL, 10) : 0;
        if (port < 1 || port > UINT16_MAX ||
            text[digits] != (shard + 1 < chosen->shards ? ',' : '\0'))
            return false;
        chosen->advertised_ports[shard] = (uint16_t)port;
        text += digits + 1;
    }
    return true;
}

static bool read_agones_port(settings *chosen)
{
    const char *text = getenv("AGONES_SDK_HTTP_PORT");
    if (!text || !text[0]) return true;
    char *end;
    const long port = strtol(text, &end, 10);
    chosen->agones_port = (int32_t)port;
    return !*end && port >= 1 && port <= UINT16_MAX;
}

static bool check_web(settings *chosen, pp_error *error)
{
    const pp_web_policy *policy = &chosen->web_policy;
    if (chosen->web && !chosen->web[0]) chosen->web = NULL;
    if (!chosen->web && policy->origins.count + policy->proxies.count > 0)
        return pp_fail(error, PP_INVALID,
                       "--web-origin and --web-proxy need a web port; add --web ADDR:PORT");
    return pp_web_policy_check(policy, error);
}

static bool read_addresses(settings *chosen, pp_error *error)
{
    if (!pp_address_resolve(chosen->bind, (uint16_t)chosen->port, &chosen->address, error))
        return pp_fail_within(error, "--bind");
    if (chosen->web &&
        !pp_address_parse(chosen->web, PP_WEB_DEFAULT_PORT, &chosen->web_address, error))
        return pp_fail_within(error, "--web");
    chosen->web_policy.on_loopback = pp_address_is_loopback(chosen->web_address);
    return !chosen->admin || pp_address_parse(chosen->admin, 0, &(pp_address){0}, error) ||
           pp_fail_within(error, "--admin");
}

static int probe(const char *address)
{
    pp_error error;
    return pp_admin_probe(address, &error) ? PP_EXIT_SUCCESS : pp_cli_fail(&error);
}

static int run(const pp_cli_call *call)
{
    settings *chosen = call->settings;
    if (chosen->admin && !chosen->admin[0]) chosen->admin = NULL;
    if (!chosen->admin && (chosen->probe || chosen->admin_token_file))
        return pp_cli_misuse(
            call, "--probe and --admin-token-file need an address; add --admin ADDR:PORT");
    if (chosen->probe) return probe(chosen->admin);
    pp_error error;
    if (!check_web(chosen, &error) || !read_addresses(chosen, &error))
        return pp_cli_misuse(call, "%s", error.message);
    if (!pp_cli_given(call, "agones-port") && !read_agones_port(chosen))
        return pp_cli_misuse(call, "AGONES_SDK_HTTP_PORT: give a port from 1 to 65535");
    if (!chosen->replay_dir &&
        (chosen->resume || chosen->replay_max_mb > 0 || chosen->replay_max_days > 0))
        return pp_cli_misuse(
            call, "--resume and the caps on replays need a folder; add --replay-dir DIR");
    if (chosen->port + chosen->shards - 1 > UINT16_MAX)
        return pp_cli_misuse(call, "%d shards need the ports up to %d; lower --port",
                             chosen->shards, chosen->port + chosen->shards - 1);
    if (chosen->advertise_ports && !read_advertised_ports(chosen))
        return pp_cli_misuse(
            call, "--advertise-ports: give one port for each shard, %d in all, with commas between",
            chosen->shards);
    chosen->limit_loopback = pp_cli_given(call, "max-per-address");
    chosen->has_seed = pp_cli_given(call, "seed");
    chosen->always_delay = pp_cli_given(call, "spectator-delay");
    if (!pp_cli_given(call, "log-level"))
        chosen->log_level = chosen->bots > 0 ? PP_LOG_DETAIL : PP_LOG_INFO;

    pp_prefer_fresh_pages();
    pp_logger logger = {.format = chosen->log, .fd = fileno(stderr)};
    const int status =
        pp_serve(chosen, &logger, &error) ? PP_EXIT_SUCCESS : report_failure(&logger, &error);
    pp_logger_close(&logger);
    return status;
}

int main(int argc, char **argv)
{
    static const pp_cli_command command = {
        .name = "parapet-server",
        .summary = "host matches of a tactics or top-down action game",
        .details = "A match starts when its first client joins, and ends when its last has left.",
        .example =
            "parapet-server --bots 6\nparapet-server --map yard.json --bind 0.0.0.0 --log json",
        PP_OPTIONS(options, settings),
        .environment = true,
        .run = run,
    };
    return pp_cli_main(&command, argc, argv);
}
