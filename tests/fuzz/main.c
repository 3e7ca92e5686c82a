// fuzz-corpus [NAME]: runs the seeds and the corpus of each target, or of one, without libFuzzer.
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <time.h>

/// False if no input got deep: the target would then only ever test the first refusal.
static bool replay(const pp_fuzz_target *target)
{
    const clock_t start = clock();
    printf("%-14s", target->name);
    fflush(stdout);
    pp_fuzz_seeds seeds = pp_fuzz_open(target);
    size_t deep = 0;
    for (size_t n = 0; n < seeds.count; n++) deep += target->run(pp_buffer_bytes(&seeds.items[n]));
    printf("%4zu inputs, %4zu accepted, %5.2f s\n", seeds.count, deep,
           (double)(clock() - start) / CLOCKS_PER_SEC);
    pp_fuzz_close(target, &seeds);
    return deep > 0;
}

int main(int argc, char **argv)
{
    if (argc > 1) return !replay(pp_fuzz_find(argv[1]));
    bool sound = true;
    for (size_t n = 0; pp_fuzz_targets[n]; n++) sound &= replay(pp_fuzz_targets[n]);
    return !sound;
}
