// fuzzer [--target=NAME [--sow=FOLDER]] [libFuzzer's arguments]. Without a target it lists them.
#include "common/base/fixed.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/mutation.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static const pp_fuzz_target *target;
static pp_fuzz_seeds seeds;

/// Recent inputs that were accepted. libFuzzer's own corpus soon holds mostly refusals, whose
/// offspring are refused too; these let extreme values gather in inputs that are still sound.
static pp_buffer accepted[64];
static size_t accepted_count;

static const char *option(char **arguments, const char *prefix)
{
    for (; *arguments; arguments++)
        if (strncmp(*arguments, prefix, strlen(prefix)) == 0) return *arguments + strlen(prefix);
    return NULL;
}

static void write_seeds(const char *folder)
{
    for (size_t n = 0; n < seeds.count; n++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/seed-%zu", folder, n);
        FILE *file = fopen(path, "wb");
        PP_REQUIRE(file);
        fwrite(seeds.items[n].data, 1, seeds.items[n].size, file);
        PP_REQUIRE(fclose(file) == 0);
    }
}

static void close_target(void)
{
    pp_fuzz_close(target, &seeds);
}

/// assimp runs in a child process so that it may crash, which is then no finding.
static void let_child_crash(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    for (size_t n = 0; n < sizeof signals / sizeof *signals; n++) signal(signals[n], SIG_DFL);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    const char *name = option(*argv, "--target="), *folder = option(*argv, "--sow=");
    if (!name) {
        for (size_t n = 0; pp_fuzz_targets[n]; n++) puts(pp_fuzz_targets[n]->name);
        exit(0);
    }
    target = pp_fuzz_find(name);
    seeds = pp_fuzz_open(target);
    atexit(close_target);
    pthread_atfork(NULL, NULL, let_child_crash);
    if (folder) write_seeds(folder);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!target->run((pp_bytes){data, size})) return 0;
    pp_buffer *slot = &accepted[accepted_count++ % PP_COUNT_OF(accepted)];
    slot->size = 0;
    pp_buffer_add(slot, data, size);
    return 0;
}

static void start_from_sound_input(pp_mutant *mutant)
{
    const uint64_t pick = pp_random_next(&mutant->random);
    const pp_buffer *sound = pp_random_chance(&mutant->random, 10)
                                 ? &seeds.items[pick % seeds.count]
                                 : &accepted[pick % PP_COUNT_OF(accepted)];
    if (sound->size == 0 || sound->size > mutant->capacity) return;
    memcpy(mutant->data, sound->data, sound->size);
    mutant->size = sound->size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    pp_mutant mutant = {data, size, capacity, {seed}};
    if (pp_random_chance(&mutant.random, 30)) start_from_sound_input(&mutant);
    const bool mutated =
        pp_random_chance(&mutant.random, target->is_text ? 85 : 35) &&
        (target->is_text ? pp_mutate_text(&mutant, &seeds) : pp_mutate_packed(&mutant));
    return mutated ? mutant.size : LLVMFuzzerMutate(data, mutant.size, capacity);
}
