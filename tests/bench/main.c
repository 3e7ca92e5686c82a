#include "common/base/fixed.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    bool (*run)(void);
} benchmarks[] = {
    {"rays", pp_bench_rays},
    {"ticks", pp_bench_ticks},
    {"deltas", pp_bench_deltas},
    {"replays", pp_bench_replays},
    {"meshes", pp_bench_meshes},
    // Last, since it tunes the heap as the server does.
    {"matches", pp_bench_matches},
};

static int usage(void)
{
    fputs("usage: ./dev bench [NAME]\nNAME is one of:", stderr);
    for (size_t n = 0; n < PP_COUNT_OF(benchmarks); n++) fprintf(stderr, " %s", benchmarks[n].name);
    fputc('\n', stderr);
    return 2;
}

int main(int argc, char **argv)
{
    int ran = 0, wrong = 0;
    for (size_t n = 0; n < PP_COUNT_OF(benchmarks) && argc <= 2; n++) {
        if (argc == 2 && strcmp(argv[1], benchmarks[n].name) != 0) continue;
        if (ran++ > 0) putchar('\n');
        if (benchmarks[n].run()) continue;
        fprintf(stderr, "%s: the work gave a wrong answer\n", benchmarks[n].name);
        wrong++;
    }
    return ran == 0 ? usage() : wrong > 0;
}
