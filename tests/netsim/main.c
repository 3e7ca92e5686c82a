// usage: netsim [COUNT]. Runs COUNT seeds, from PP_SEED on.
#include "tests/netsim/audit_replay.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// Fewer seeds than this may miss a situation by chance.
enum { SEEDS_THAT_REACH_ALL = 200 };

/// Written ahead, for a crash to print.
static char rerun[512];

static void report_crash(int number)
{
    if (write(STDERR_FILENO, rerun, strlen(rerun)) < 0) _exit(1);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/// A sanitizer has its own handler for a bad address, which ends in an abort.
static void catch_crashes(void)
{
    const int numbers[] = {SIGABRT, SIGSEGV, SIGFPE, SIGTERM, SIGINT};
    for (size_t n = 0; n < PP_COUNT_OF(numbers); n++) {
        struct sigaction old;
        if (sigaction(numbers[n], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            (void)signal(numbers[n], report_crash);
    }
}

static bool report(const pp_situations *reached, bool needs_all)
{
    bool reached_all = true;
    for (pp_situation situation = 0; situation < PP_SITUATION_COUNT; situation++) {
        const int64_t count = reached->counts[situation];
        printf("%12" PRId64 "  %s\n", count, pp_situation_name(situation));
        if (count > 0 || !needs_all) continue;
        fprintf(stderr, "the seeds had no %s\n", pp_situation_name(situation));
        reached_all = false;
    }
    return reached_all;
}

int main(int argc, char **argv)
{
    char *rest = NULL;
    const long count = argc > 1 ? strtol(argv[1], &rest, 10) : 1;
    if (argc > 2 || count < 1 || (rest && *rest)) {
        fputs("usage: [PP_SEED=FIRST] netsim [COUNT]\n", stderr);
        return 2;
    }
    catch_crashes();
    pp_replay_audit audit = {0};
    const pp_netsim_observer observer = pp_replay_audit_observer(&audit);
    pp_situations reached = {0};
    for (uint64_t seed = pp_test_seed(), end = seed + count; seed != end; seed++) {
        snprintf(rerun, sizeof rerun, "run this seed again with: PP_SEED=%" PRIu64 " %s\n", seed,
                 argv[0]);
        pp_error error;
        if (pp_netsim_run(seed, &observer, &reached, &error)) continue;
        fprintf(stderr, "seed %" PRIu64 ", %s\n%s", seed, error.message, rerun);
        return 1;
    }
    rerun[0] = '\0';
    printf("%ld seeds passed, with:\n", count);
    return report(&reached, count >= SEEDS_THAT_REACH_ALL) ? 0 : 1;
}
