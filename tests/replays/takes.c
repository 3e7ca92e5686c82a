#include "tests/replays/takes.h"

#include "protocol/content_pack.h"
#include "tests/scenes/busy.h"
#include "tests/scenes/standard.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool done, const pp_error *error)
{
    if (done) return;
    fprintf(stderr, "cannot record: %s\n", error->message);
    abort();
}

pp_recorder *pp_take_start(pp_stage *stage, pp_chunk_sink sink)
{
    // Rules from a file always have a squad.
    stage->rules.squad_size = pp_max(stage->rules.squad_size, 1);
    pp_replay_header header = pp_replay_header_of(
        stage->world, pp_content_pack(&stage->map, &stage->rules, &stage->arena));
    snprintf(header.match, sizeof header.match, "stage");
    pp_error error;
    pp_recorder *recorder =
        pp_recorder_start(&(pp_recorder_def){.world = stage->world, .sink = sink}, &header, &error);
    require(recorder != NULL, &error);
    return recorder;
}

void pp_take_add(pp_recorder *recorder, const pp_stage *stage)
{
    pp_error error;
    require(pp_recorder_add(recorder, &stage->input, &stage->events, &error), &error);
}

/// The standard match is the one with `random`.
static pp_tape take(pp_stage *stage, pp_random *random, int32_t ticks)
{
    pp_tape tape = {0};
    pp_recorder *recorder = pp_take_start(stage, pp_tape_sink(&tape));
    for (int32_t n = 0; n < ticks; n++) {
        if (random)
            pp_standard_step(stage, random, PP_STANDARD_TURN);
        else
            pp_busy_step(stage);
        pp_take_add(recorder, stage);
    }
    pp_recorder_finish(recorder);
    pp_stage_destroy(stage);
    return tape;
}

pp_tape pp_take_standard(uint64_t seed, int32_t ticks)
{
    return take(pp_standard_create(seed), &(pp_random){seed}, ticks);
}

pp_tape pp_take_busy(uint64_t seed, pp_movement movement, int32_t ticks)
{
    return take(pp_busy_create(seed, movement), NULL, ticks);
}

pp_tape pp_take_busy_in_turns(uint64_t seed, pp_turn_order order, int32_t ticks)
{
    return take(pp_busy_create_in_turns(seed, PP_MOVEMENT_FREE, order), NULL, ticks);
}

static pp_verdict verify(pp_bytes bytes, bool trusts_the_start)
{
    pp_verdict verdict = {0};
    pp_replay replay;
    pp_rerun rerun = {.replay = &replay, .trusts_the_start = trusts_the_start};
    if (pp_replay_open(&replay, pp_replay_in_memory(bytes), &verdict.error))
        rerun.world = pp_replay_create_world(&replay, &verdict.error);
    verdict.sound = rerun.world && pp_rerun_to_end(&rerun, &verdict.error);
    verdict.finished = replay.last_step == PP_REPLAY_FINISHED;
    verdict.checked_ticks = rerun.checked_ticks;
    verdict.missing_ticks = replay.missing_ticks;
    verdict.hash = replay.frame.hash;
    pp_rerun_free(&rerun);
    pp_replay_close(&replay);
    return verdict;
}

pp_verdict pp_take_verify(pp_bytes bytes)
{
    return verify(bytes, false);
}

pp_verdict pp_take_verify_from_its_start(pp_bytes bytes)
{
    return verify(bytes, true);
}

pp_chunk_sink pp_take_open(void *tape, pp_replay_header *header, const pp_log *log)
{
    (void)header;
    (void)log;
    ((pp_tape *)tape)->bytes.size = 0;
    return pp_tape_sink(tape);
}
