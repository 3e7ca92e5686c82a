// What whole servers cost under ten-player matches on loopback. Rivals take turns, round by round.
#include "tests/bench/bench.h"
#include "tests/bench/hosting/lateness.h"
#include "tests/bench/hosting/served.h"
#include "tests/bench/peers/bare.h"
#include "tests/bench/peers/colyseus.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { FEW_MATCHES = 10, MATCHES = 50, MANY_MATCHES = 100 };

typedef struct setting {
    pp_catalog *catalog;
    const pp_game *game;
    const char *folder;
} setting;

static void print_costs(const char *name, pp_costs *costs)
{
    printf("%-22s %6.2f us a client a tick, at %4.1f updates and %4.1f inputs a second", name,
           pp_costs_cpu_us(costs).median, costs->update_rate, costs->input_rate);
    if (costs->update_bytes > 0)
        printf(" of %.0f and %.0f bytes", costs->update_bytes, costs->input_bytes);
    if (costs->round_count > 0) printf("; %.0f KB a match", pp_costs_memory_kb(costs).median);
    putchar('\n');
    if (costs->update_rate < 0.97 * PP_THRONG_TICK_RATE)
        puts("  It fell behind: it needs more than a core, or the machine is not idle.");
}

static bool compare_servers(const setting *with)
{
    pp_costs ours = {0}, bare = {0}, colyseus = {0};
    for (int round = 0; round < PP_COST_ROUNDS; round++)
        if (!pp_served_measure(&ours, with->game, MATCHES, with->folder) ||
            !pp_bare_measure(&bare, MATCHES * PP_THRONG_MATCH_SIZE, &ours) ||
            !pp_colyseus_measure(&colyseus, MATCHES))
            return false;
    print_costs("Parapet", &ours);
    print_costs("sendmmsg and recvmmsg", &bare);
    print_costs("Colyseus", &colyseus);
    const char *const cpu = "Server CPU per client per tick, 500 clients";
    pp_report_add(&(pp_comparison){cpu, "us", "sendmmsg and recvmmsg", pp_costs_cpu_us(&ours),
                                   pp_costs_cpu_us(&bare), .at_most = 1.6});
    pp_report_add(&(pp_comparison){cpu, "us", "Colyseus", pp_costs_cpu_us(&ours),
                                   pp_costs_cpu_us(&colyseus), .times_less = 4});
    pp_report_add(&(pp_comparison){"Memory per ten-player match", "KB", "Colyseus",
                                   pp_costs_memory_kb(&ours), pp_costs_memory_kb(&colyseus),
                                   .times_less = 4});
    return true;
}

static bool compare_sizes(const setting *with)
{
    pp_costs few = {0}, many = {0};
    for (int round = 0; round < PP_COST_ROUNDS; round++)
        if (!pp_served_measure(&few, with->game, FEW_MATCHES, with->folder) ||
            !pp_served_measure(&many, with->game, MANY_MATCHES, with->folder))
            return false;
    print_costs("10 matches", &few);
    print_costs("100 matches", &many);
    const double scale = PP_THRONG_MATCH_SIZE / 1e3;
    pp_report_add(&(pp_comparison){"Server CPU per tick, 100 matches", "ms", "10 matches",
                                   pp_figure_scaled(pp_costs_cpu_us(&many), MANY_MATCHES * scale),
                                   pp_figure_scaled(pp_costs_cpu_us(&few), FEW_MATCHES * scale),
                                   .at_most = 12});
    pp_report_add(&(pp_comparison){"Memory of 100 matches", "MB", "10 matches",
                                   pp_figure_scaled(pp_costs_memory_kb(&many), MANY_MATCHES / 1e3),
                                   pp_figure_scaled(pp_costs_memory_kb(&few), FEW_MATCHES / 1e3),
                                   .at_most = 12});
    return true;
}

static bool time_ticks(const setting *with)
{
    pp_lateness late;
    if (!pp_lateness_measure(&late, with->catalog, with->game, MANY_MATCHES, with->folder))
        return false;
    printf("Ticks begin late by %.2f ms at the median, %.2f at p99 and %.2f at worst.\n",
           late.median_ms, late.p99_ms.median, late.worst_ms);
    pp_report_add(&(pp_comparison){"Tick lateness p99, 100 matches on one shard",
                                   "ms",
                                   "the tick's length",
                                   late.p99_ms,
                                   {1e3 / PP_THRONG_TICK_RATE, 0},
                                   .at_most = 0.25});
    return true;
}

static bool run(bool (*benchmark)(const setting *))
{
    // Each client has a socket.
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    char folder[] = "/tmp/parapet-bench-XXXXXX";
    pp_error error;
    pp_catalog *catalog = pp_catalog_open(&(pp_catalog_def){0}, &error);
    if (!catalog) return false;
    const pp_game_source games = pp_catalog_source(catalog);
    const pp_game *game = games.find(games.context, "", "", &error);
    const pp_rules *rules = game->level.rules;
    const bool sound = rules->fog && rules->tick_rate == PP_THRONG_TICK_RATE &&
                       sodium_init() >= 0 && mkdtemp(folder) &&
                       benchmark(&(setting){catalog, game, folder});
    rmdir(folder);
    games.give_back(game);
    pp_catalog_close(catalog);
    return sound;
}

bool pp_bench_servers(void)
{
    return run(compare_servers);
}

bool pp_bench_matches(void)
{
    return run(compare_sizes);
}

bool pp_bench_lateness(void)
{
    return run(time_ticks);
}
