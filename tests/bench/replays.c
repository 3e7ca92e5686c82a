#include "tests/bench/bench.h"
#include "tests/bench/replay_lengths.h"
#include "tests/replays/takes.h"
#include "tests/scenes/standard.h"

#include <stdio.h>

enum { TICK_RATE = 60, MINUTE = 60 * TICK_RATE, HOUR = 60 * MINUTE, BATCH = 1200, SEEKS = 8 };

typedef struct match {
    pp_stage *stage;
    pp_random random;
    /// NULL for the match that is not recorded.
    pp_recorder *recorder;
} match;

typedef struct reading {
    pp_bytes minute;
    pp_replay hour;
    pp_random random;
    bool right;
} reading;

static int64_t play(void *context)
{
    match *self = context;
    for (int n = 0; n < BATCH; n++) {
        pp_standard_step(self->stage, &self->random, PP_STANDARD_TURN);
        if (self->recorder) pp_take_add(self->recorder, self->stage);
    }
    return BATCH;
}

static void discard(void *context, const pp_chunk *chunk)
{
    (void)context;
    (void)chunk;
}

static int64_t verify(void *context)
{
    reading *self = context;
    const pp_verdict verdict = pp_take_verify(self->minute);
    if (!verdict.sound) fprintf(stderr, "%s\n", verdict.error.message);
    self->right &= verdict.sound && verdict.checked_ticks == MINUTE;
    return MINUTE;
}

static int64_t seek(void *context)
{
    reading *self = context;
    for (int n = 0; n < SEEKS; n++) {
        const uint32_t ticks = (uint32_t)pp_random_between(&self->random, 1, HOUR);
        pp_replay_seek(&self->hour, ticks);
        self->right &= self->hour.frame.ticks == ticks;
    }
    return SEEKS;
}

static void time_writing(void)
{
    pp_tape tape = {0};
    match matches[3];
    pp_timed rivals[3];
    for (int n = 0; n < 3; n++) {
        matches[n] = (match){pp_standard_create(1), {1}, NULL};
        rivals[n] = (pp_timed){.run = play, .context = &matches[n]};
    }
    matches[1].recorder = pp_take_start(matches[1].stage, (pp_chunk_sink){discard, NULL});
    matches[2].recorder = pp_take_start(matches[2].stage, pp_tape_sink(&tape));
    pp_bench_time(rivals, 3);
    printf("%-40s %8.1f us\n", "a step", rivals[0].ns.median / 1000);
    printf("%-40s %8.1f us\n", "recording it, in the tick",
           (rivals[1].ns.median - rivals[0].ns.median) / 1000);
    printf("%-40s %8.1f us\n", "compressing it, on the writer's thread",
           (rivals[2].ns.median - rivals[1].ns.median) / 1000);
    for (int n = 0; n < 3; n++) {
        if (matches[n].recorder) pp_recorder_finish(matches[n].recorder);
        pp_stage_destroy(matches[n].stage);
    }
    pp_tape_free(&tape);
}

bool pp_bench_replays(void)
{
    puts("Replays of the standard match");
    pp_tape minute = pp_take_standard(1, MINUTE), hour = pp_take_standard(1, HOUR);
    reading self = {.minute = pp_buffer_bytes(&minute.bytes), .random = {1}};
    pp_error error;
    self.right =
        pp_replay_open(&self.hour, pp_replay_in_memory(pp_buffer_bytes(&hour.bytes)), &error);
    pp_timed rivals[] = {{.run = verify, .context = &self}, {.run = seek, .context = &self}};
    if (self.right) pp_bench_time(rivals, 2);
    printf("%-40s %8.1f KB (at most 250)\n", "a minute, averaged over an hour",
           (double)hour.bytes.size / 60000);
    printf("%-40s %8.0f times real time (at least 1000)\n", "verifying",
           1e9 / TICK_RATE / rivals[0].ns.median);
    printf("%-40s %8.2f ms\n", "a seek within the hour", rivals[1].ns.median / 1e6);
    time_writing();
    pp_replay_close(&self.hour);
    pp_tape_free(&minute);
    pp_tape_free(&hour);
    return pp_compare_replay_lengths() && self.right;
}
