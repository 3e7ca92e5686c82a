#include "tests/bench/replay_lengths.h"

#include "tests/bench/bench.h"
#include "tests/replays/takes.h"
#include "tests/scenes/standard.h"

#include <stdio.h>

enum { SHORT_TICKS = 60 * 60, TIMES = 10, SEEKS = 8, OPENINGS = 50 };

typedef struct trial {
    int32_t ticks;
    pp_bytes file;
    bool right, weighs;
    size_t heap_bytes;
} trial;

/// Buffers only grow, so the heap is at its fullest just before they are freed.
static void weigh(trial *self)
{
    if (self->weighs) self->heap_bytes = pp_bench_heap_bytes();
}

/// The packed bytes are dropped, as if they had gone to a file.
static int64_t record(void *context)
{
    trial *self = context;
    pp_stage *stage = pp_standard_create(1);
    pp_random random = {1};
    pp_tape tape = {0};
    pp_recorder *recorder = pp_take_start(stage, pp_tape_sink(&tape));
    size_t size = 0;
    for (int32_t n = 0; n < self->ticks; n++) {
        pp_standard_step(stage, &random, PP_STANDARD_TURN);
        pp_take_add(recorder, stage);
        size += tape.bytes.size;
        tape.bytes.size = 0;
    }
    weigh(self);
    pp_recorder_finish(recorder);
    self->right &= size + tape.bytes.size == self->file.size;
    pp_stage_destroy(stage);
    pp_tape_free(&tape);
    return 1;
}

static bool open_file(trial *self, pp_replay *replay)
{
    pp_error error;
    return self->right &= pp_replay_open(replay, pp_replay_in_memory(self->file), &error);
}

static int64_t verify(void *context)
{
    trial *self = context;
    pp_replay replay;
    pp_error error;
    pp_rerun rerun = {.replay = &replay};
    if (open_file(self, &replay)) rerun.world = pp_replay_create_world(&replay, &error);
    self->right &= rerun.world && pp_rerun_to_end(&rerun, &error) &&
                   rerun.checked_ticks == (uint32_t)self->ticks;
    weigh(self);
    pp_rerun_free(&rerun);
    pp_replay_close(&replay);
    return 1;
}

/// Each is the first in a file that has just been opened, so it has to find the keyframes.
static int64_t seek(void *context)
{
    trial *self = context;
    pp_random random = {1};
    for (int n = 0; n < SEEKS; n++) {
        const uint32_t ticks =
            (uint32_t)(self->ticks - pp_random_between(&random, 0, SHORT_TICKS - 1));
        pp_replay replay;
        if (open_file(self, &replay)) pp_replay_seek(&replay, ticks);
        self->right &= replay.frame.ticks == ticks;
        weigh(self);
        pp_replay_close(&replay);
    }
    return SEEKS;
}

static int64_t open_at_start(void *context)
{
    trial *self = context;
    for (int n = 0; n < OPENINGS; n++) {
        pp_replay replay;
        self->right = open_file(self, &replay) && pp_replay_next(&replay) == PP_REPLAY_KEYFRAME;
        weigh(self);
        pp_replay_close(&replay);
    }
    return OPENINGS;
}

static pp_figure kilobytes_of(const pp_timed *work)
{
    trial *self = work->context;
    const size_t before = pp_bench_heap_bytes();
    self->weighs = true;
    work->run(self);
    self->weighs = false;
    return (pp_figure){(double)(self->heap_bytes - before) / 1000, 0};
}

static void compare(const char *what, int64_t (*run)(void *), trial *brief, trial *lengthy)
{
    pp_timed rivals[] = {{.run = run, .context = lengthy}, {.run = run, .context = brief}};
    pp_bench_time(rivals, 2);
    char measure[64];
    snprintf(measure, sizeof measure, "Ten times the replay: time to %s", what);
    pp_report_add(&(pp_comparison){measure, "ms", "a tenth as long",
                                   pp_figure_scaled(rivals[0].ns, 1e-6),
                                   pp_figure_scaled(rivals[1].ns, 1e-6), .at_most = 12});
    snprintf(measure, sizeof measure, "Ten times the replay: memory to %s", what);
    pp_report_add(&(pp_comparison){measure, "kB", "a tenth as long", kilobytes_of(&rivals[0]),
                                   kilobytes_of(&rivals[1]), .at_most = 12});
}

bool pp_compare_replay_lengths(void)
{
    pp_tape tapes[] = {pp_take_standard(1, SHORT_TICKS), pp_take_standard(1, TIMES * SHORT_TICKS)};
    trial brief = {SHORT_TICKS, pp_buffer_bytes(&tapes[0].bytes), .right = true};
    trial lengthy = {TIMES * SHORT_TICKS, pp_buffer_bytes(&tapes[1].bytes), .right = true};
    compare("record", record, &brief, &lengthy);
    compare("verify", verify, &brief, &lengthy);
    compare("seek", seek, &brief, &lengthy);
    compare("open", open_at_start, &brief, &lengthy);
    pp_tape_free(&tapes[0]);
    pp_tape_free(&tapes[1]);
    return brief.right && lengthy.right;
}
