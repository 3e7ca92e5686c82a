#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/online/loop.h"
#include "tools/online/options.h"
#include "tools/output.h"
#include "tools/proxy/relay.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_DELAY_MS = 10000, HELD_BYTES = 32 * 1024 * 1024, TURN_MS = 100 };

typedef struct settings {
    const char *connect, *bind;
    int32_t port, max_clients;
    double delay, jitter, loss, duplicate, reorder, seconds;
    uint64_t seed;
    bool json;
} settings;

#define MILLISECONDS .placeholder = "MS", .max = LONGEST_DELAY_MS
#define PERCENTAGE .placeholder = "PERCENT", .max = 100

static const pp_option options[] = {
    {PP_CONNECT_OPTION(settings)},
    {PP_OPTION("bind", TEXT, settings, bind), .placeholder = "ADDR", .fallback = "127.0.0.1",
     .help = "the address to listen at"},
    {PP_OPTION("port", INT, settings, port), .max = 65535, .fallback = "7778",
     .help = "the port to listen at; 0 picks a free one"},
    {PP_OPTION("delay", REAL, settings, delay), MILLISECONDS,
     .help = "added each way, so twice to the round trip"},
    {PP_OPTION("jitter", REAL, settings, jitter), MILLISECONDS,
     .help = "how far the delay varies, up and down"},
    {PP_OPTION("loss", REAL, settings, loss), PERCENTAGE, .help = "datagrams lost, each way"},
    {PP_OPTION("duplicate", REAL, settings, duplicate), PERCENTAGE,
     .help = "datagrams that come twice"},
    {PP_OPTION("reorder", REAL, settings, reorder), PERCENTAGE,
     .help = "datagrams that are held back by 20 to 60 ms more"},
    {PP_OPTION("seed", UINT64, settings, seed), .fallback = "1",
     .help = "decides each datagram's fate"},
    {PP_OPTION("max-clients", INT, settings, max_clients), .min = 1, .max = PP_LINK_MAX_PEERS,
     .fallback = "1024", .help = "clients at once; a silent one keeps its place for a minute"},
    {PP_SECONDS_OPTION(settings), .help = "stop after this long, and not only at Ctrl-C"},
    {PP_OPTION("json", FLAG, settings, json), .help = "print the summary as one JSON object"},
};

static const struct {
    const char *name;
    size_t offset;
} columns[] = {
    {"received", offsetof(pp_relay_traffic, received)},
    {"lost", offsetof(pp_relay_traffic, lost)},
    {"duplicated", offsetof(pp_relay_traffic, duplicated)},
    {"reordered", offsetof(pp_relay_traffic, reordered)},
    {"overflowed", offsetof(pp_relay_traffic, overflowed)},
    {"delivered", offsetof(pp_relay_traffic, delivered)},
    {"bytes", offsetof(pp_relay_traffic, bytes)},
};

static int64_t figure(const pp_relay_traffic *traffic, size_t column)
{
    return *(const int64_t *)((const char *)traffic + columns[column].offset);
}

static void print_table(const pp_relay_stats *stats)
{
    printf("%-12s%12" PRId64 "\n", "clients", stats->clients);
    if (stats->turned_away > 0)
        printf("%-12s%12" PRId64 " datagrams\n", "turned away", stats->turned_away);
    printf("%-12s%12s%12s\n", "", "to server", "to clients");
    for (size_t n = 0; n < PP_COUNT_OF(columns); n++)
        printf("%-12s%12" PRId64 "%12" PRId64 "\n", columns[n].name,
               figure(&stats->ways[PP_TO_SERVER], n), figure(&stats->ways[PP_TO_CLIENTS], n));
}

static int print_json(const pp_relay_stats *stats)
{
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_int(&json, "clients", stats->clients);
    pp_json_int(&json, "turned_away", stats->turned_away);
    for (pp_relay_way way = 0; way < PP_RELAY_WAYS; way++) {
        pp_json_begin_object(&json, way == PP_TO_SERVER ? "to_server" : "to_clients");
        for (size_t n = 0; n < PP_COUNT_OF(columns); n++)
            pp_json_int(&json, columns[n].name, figure(&stats->ways[way], n));
        pp_json_end_object(&json);
    }
    pp_json_end_line(&json);
    return pp_print_result(&json);
}

typedef struct watch {
    pp_relay *relay;
    int64_t end_us;
} watch;

static bool take_turn(void *context, int64_t now_us)
{
    const watch *on = context;
    pp_relay_expire(on->relay, now_us);
    return now_us < on->end_us;
}

static int relay_until_stopped(pp_loop *loop, const pp_relay_def *def, const settings *given)
{
    pp_error error;
    watch on = {pp_relay_open(&loop->uv, def, &error), pp_deadline_us(pp_now_us(), given->seconds)};
    if (!on.relay) return pp_cli_fail(&error);
    fprintf(stderr, "listening on %s, relaying to %s\n",
            pp_address_format(pp_relay_address(on.relay)).text,
            pp_address_format(def->server).text);
    pp_loop_run(loop, TURN_MS, take_turn, &on);
    const pp_relay_stats stats = pp_relay_stats_of(on.relay);
    pp_relay_close(on.relay);
    if (given->json) return print_json(&stats);
    print_table(&stats);
    return PP_EXIT_SUCCESS;
}

static bool is_wildcard(pp_address address)
{
    return memcmp(address.host, (uint8_t[4]){0}, sizeof address.host) == 0;
}

static bool feeds_itself(const pp_relay_def *def)
{
    return def->listen.port == def->server.port &&
           (memcmp(def->listen.host, def->server.host, sizeof def->listen.host) == 0 ||
            is_wildcard(def->server) || (is_wildcard(def->listen) && def->server.host[0] == 127));
}

static pp_share share_of(double percent)
{
    return (pp_share)(percent * PP_WHOLE / 100 + 0.5);
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    pp_relay_def def = {.network = {(int64_t)(given->delay * 1000), (int64_t)(given->jitter * 1000),
                                    share_of(given->loss), share_of(given->duplicate),
                                    share_of(given->reorder)},
                        .seed = given->seed,
                        .max_clients = given->max_clients,
                        .max_held_bytes = HELD_BYTES};
    pp_error error;
    int status = pp_read_server_address(call, given->connect, &def.server);
    if (status != PP_EXIT_SUCCESS) return status;
    if (!pp_address_resolve(given->bind, (uint16_t)given->port, &def.listen, &error))
        return pp_cli_misuse(call, "--bind: %s", pp_safe(error.message).text);
    if (feeds_itself(&def))
        return pp_cli_misuse(call, "--connect names the proxy itself; choose another --port");

    pp_loop loop;
    if (!pp_loop_open(&loop, &error)) return pp_cli_fail(&error);
    pp_allow_sockets(def.max_clients);
    status = relay_until_stopped(&loop, &def, given);
    pp_loop_close(&loop);
    return status;
}

const pp_cli_command pp_proxy_command = {
    .name = "proxy",
    .summary = "relay UDP to a server through a bad network",
    .details = "Point clients at the proxy in place of the server. It knows nothing of what it "
               "carries, and prints what it did when it stops.",
    .example = "parapet proxy --connect 127.0.0.1:7777 --delay 75 --jitter 10 --loss 5",
    PP_OPTIONS(options, settings),
    .run = run,
};
