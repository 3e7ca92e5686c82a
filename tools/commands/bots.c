#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/online/loop.h"
#include "tools/online/options.h"
#include "tools/swarm/swarm.h"

#include <inttypes.h>
#include <string.h>

/// Twice in each tick at 60 Hz. A poll costs system calls for every bot.
enum { TURN_MS = 8 };

typedef struct settings {
    const char *connect, *match, *map, *rules, *key_file;
    int32_t count, matches;
    double seconds, timeout;
    pp_encoding encoding;
    uint64_t seed;
    bool json;
} settings;

static const pp_option options[] = {
    {PP_CONNECT_OPTION(settings)},
    {PP_OPTION("count", INT, settings, count), .min = 1, .max = PP_LINK_MAX_PEERS, .fallback = "4",
     .help = "how many bots in all"},
    {PP_OPTION("matches", INT, settings, matches), .placeholder = "M", .min = 1,
     .max = PP_LINK_MAX_PEERS, .fallback = "1",
     .help = "spread them over this many matches, named bots-1, bots-2 and so on"},
    {PP_OPTION("match", TEXT, settings, match), .placeholder = "NAME",
     .help = "the match to join or, with --matches, the first part of their names"},
    {PP_OPTION("token-key-file", PATH, settings, key_file),
     .help = "the server's key, if it needs tokens; each bot is issued its own"},
    {PP_SECONDS_OPTION(settings), .help = "play this long once all have joined; else until Ctrl-C"},
    {PP_MAP_NAME_OPTION(settings)},
    {PP_RULES_NAME_OPTION(settings)},
    {PP_ENCODING_OPTION(settings)},
    {PP_OPTION("seed", UINT64, settings, seed), .fallback = "1",
     .help = "decides the bots' skills and whims"},
    {PP_TIMEOUT_OPTION(settings)},
    {PP_OPTION("json", FLAG, settings, json), .help = "print the summary as one JSON object"},
};

typedef struct outing {
    const settings *given;
    pp_swarm *swarm;
    /// 0 while any bot is joining.
    int64_t end_us;
    int32_t ended;
    pp_goodbye last_goodbye;
} outing;

/// Bots tend to fail together, so a reason is told once.
static void tell_end(const char *bot, bool joined, const pp_goodbye *goodbye, void *context)
{
    outing *run = context;
    const bool repeated =
        run->ended++ > 0 && strcmp(goodbye->reason, run->last_goodbye.reason) == 0;
    run->last_goodbye = *goodbye;
    if (!repeated)
        fprintf(stderr, "%s %s: %s (%s)\n", bot, joined ? "was disconnected" : "could not join",
                pp_safe(goodbye->reason).text, pp_safe(goodbye->code).text);
}

static bool take_turn(void *context, int64_t now_us)
{
    outing *run = context;
    const pp_swarm_census census = pp_swarm_poll(run->swarm, now_us);
    if (run->end_us == 0 && census.joining == 0) {
        run->end_us = pp_deadline_us(now_us, run->given->seconds);
        if (census.playing > 0 && run->end_us == INT64_MAX)
            fprintf(stderr, "%d of %d bots are playing; Ctrl-C stops them\n", census.playing,
                    run->given->count);
    }
    return census.joining + census.playing > 0 && (run->end_us == 0 || now_us < run->end_us);
}

static int conclude(const outing *run, const pp_swarm_report *report)
{
    bool written = true;
    if (run->given->json)
        written = pp_swarm_print_json(report);
    else if (report->clients > 0 || run->ended == 0)
        pp_swarm_print_text(report);
    if (run->ended > 1)
        fprintf(stderr, "of %d bots, %d could not join and %d were disconnected\n", report->count,
                run->ended - report->disconnects, report->disconnects);
    if (report->stats.mismatches > 0)
        fprintf(stderr,
                "%" PRId64 " deltas failed their view check: the server and this client "
                "disagree on what they mean\n",
                report->stats.mismatches);
    const bool sound = written && run->ended == 0 && report->stats.mismatches == 0;
    return sound ? PP_EXIT_SUCCESS : PP_EXIT_FAILURE;
}

static int play(pp_loop *loop, const settings *given, pp_address server)
{
    outing run = {.given = given};
    pp_address_text host;
    pp_swarm_def def = {.client = pp_client_def_for(server, given->timeout, &host),
                        .count = given->count,
                        .matches = given->matches,
                        .match = given->match,
                        .seed = given->seed,
                        .on_end = tell_end,
                        .context = &run};
    def.client.session.map = given->map;
    def.client.session.rules = given->rules;
    def.client.session.encoding = given->encoding;
    pp_error error;
    pp_signing_key key;
    if (given->key_file && !pp_signing_key_load(given->key_file, &key, &error))
        return pp_cli_fail(&error);
    def.key = given->key_file ? &key : NULL;
    run.swarm = pp_swarm_create(&def, &error);
    if (!run.swarm) return pp_cli_fail(&error);
    pp_loop_run(loop, TURN_MS, take_turn, &run);
    const pp_swarm_report report = pp_swarm_report_of(run.swarm);
    const int status = conclude(&run, &report);
    fflush(stdout);
    pp_swarm_destroy(run.swarm);
    return status;
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    if (given->matches > given->count)
        return pp_cli_misuse(call, "%d bots cannot fill %d matches; raise --count", given->count,
                             given->matches);
    pp_address server;
    int status = pp_read_server_address(call, given->connect, &server);
    if (status != PP_EXIT_SUCCESS) return status;
    pp_loop loop;
    pp_error error;
    if (!pp_loop_open(&loop, &error)) return pp_cli_fail(&error);
    pp_allow_sockets(given->count);
    status = play(&loop, given, server);
    pp_loop_close(&loop);
    return status;
}

const pp_cli_command pp_bots_command = {
    .name = "bots",
    .summary = "join a server with bots, and report how it went",
    .details = "Each bot has a connection of its own and knows only what it is sent. The exit "
               "status is 1 if a bot could not join, was disconnected or failed a view check.",
    .example = "parapet bots --connect 127.0.0.1:7777 --count 10 --seconds 20 --json",
    PP_OPTIONS(options, settings),
    .run = run,
};
