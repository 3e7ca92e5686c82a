#include "tests/bench/hosting/served.h"

#include "protocol/link/system.h"
#include "server/host/shard.h"
#include "tests/bench/hosting/players.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_US = 50000, MOST_POLLS = 200 };

/// A cap of one byte has it delete each replay once that is finished. 0 on failure.
static pid_t start_server(const char *folder, FILE *log)
{
    char *const arguments[] = {PP_SERVER,      "--port",        "0",    "--replay-dir",
                               (char *)folder, "--log",         "json", "--replay-max-mb",
                               "0.000001",     "--overload-ms", "0",    NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(log), STDERR_FILENO);
    pid_t pid;
    const int fault = posix_spawn(&pid, PP_SERVER, &actions, NULL, arguments, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    return fault == 0 ? pid : 0;
}

/// 0 if the log never names one.
static uint16_t await_port(FILE *log)
{
    static const char key[] = "\"port\":";
    for (int poll = 0; poll < MOST_POLLS; poll++) {
        char text[1024] = "";
        const char *at =
            pread(fileno(log), text, sizeof text - 1, 0) > 0 ? strstr(text, key) : NULL;
        pp_sleep_until(pp_steady_clock_us() + POLL_US);
        if (at) return (uint16_t)strtol(at + strlen(key), NULL, 10);
    }
    return 0;
}

static double resident_kb(pid_t pid)
{
    char path[64], text[128] = "0 0";
    snprintf(path, sizeof path, "/proc/%d/statm", (int)pid);
    FILE *file = fopen(path, "r");
    const bool read = file && fgets(text, sizeof text, file);
    if (file) fclose(file);
    return read ? strtod(strchr(text, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / 1e3 : 0;
}

/// Such as a refusal, a lost tick of a replay, or a match that fell behind.
static void repeat_warnings(FILE *log)
{
    rewind(log);
    for (char line[1024]; fgets(line, sizeof line, log);)
        if (!strstr(line, "\"info\"")) fputs(line, stderr);
}

static bool load(pp_costs *costs, pid_t pid, const pp_players_def *def)
{
    clockid_t clock;
    if (def->server.port == 0 || clock_getcpuclockid(pid, &clock) != 0) return false;
    const double idle_kb = resident_kb(pid);
    pp_throng *throng = pp_players_start(def);
    const bool sampled = pp_costs_sample(costs, throng, def->matches * PP_THRONG_MATCH_SIZE, clock);
    costs->memory_kb[costs->round_count++] = (resident_kb(pid) - idle_kb) / def->matches;
    return pp_throng_stop(throng) && sampled;
}

bool pp_served_measure(pp_costs *costs, const pp_game *game, int32_t matches, const char *folder)
{
    FILE *log = tmpfile();
    if (!log) return false;
    const pid_t pid = start_server(folder, log);
    const bool loaded =
        pid &&
        load(costs, pid, &(pp_players_def){{{127, 0, 0, 1}, await_port(log)}, game, matches});
    int status = 1;
    if (pid && kill(pid, SIGINT) == 0) waitpid(pid, &status, 0);
    repeat_warnings(log);
    fclose(log);
    return loaded && status == 0;
}
