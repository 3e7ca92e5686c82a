#include "common/base/fixed.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    bool (*run)(void);
} benchmarks[] = {
    {"rays", pp_bench_rays},       {"ticks", pp_bench_ticks},       {"deltas", pp_bench_deltas},
    {"replays", pp_bench_replays}, {"meshes", pp_bench_meshes},     {"servers", pp_bench_servers},
    {"matches", pp_bench_matches}, {"lateness", pp_bench_lateness},
};

enum { COUNT = PP_COUNT_OF(benchmarks) };

static int usage(void)
{
    fputs("usage: ./dev bench [--json FILE] [NAME...]\nA NAME is one of:", stderr);
    for (size_t n = 0; n < COUNT; n++) fprintf(stderr, " %s", benchmarks[n].name);
    fputc('\n', stderr);
    return 2;
}

static bool choose(bool *chosen, const char *name)
{
    for (size_t n = 0; n < COUNT; n++)
        if (strcmp(name, benchmarks[n].name) == 0) return chosen[n] = true;
    return false;
}

int main(int argc, char **argv)
{
    const char *json = argc > 2 && strcmp(argv[1], "--json") == 0 ? argv[2] : NULL;
    const int first_name = json ? 3 : 1;
    bool chosen[COUNT] = {0}, sound = true;
    for (int n = first_name; n < argc; n++)
        if (!choose(chosen, argv[n])) return usage();
    for (size_t n = 0; n < COUNT; n++) {
        if (argc > first_name && !chosen[n]) continue;
        printf("== %s\n", benchmarks[n].name);
        fflush(stdout);
        if (benchmarks[n].run()) continue;
        fprintf(stderr, "%s: the work gave a wrong answer\n", benchmarks[n].name);
        sound = false;
    }
    pp_report_print();
    if (json && !pp_report_save(json)) {
        fprintf(stderr, "%s: the comparisons could not be written\n", json);
        return 1;
    }
    return !sound;
}
