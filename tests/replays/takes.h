// Replays in memory, for tests and benchmarks. It asserts on failure, and needs no test framework.
#pragma once

#include "server/core/log.h"
#include "server/record/rerun.h"
#include "server/record/tape.h"
#include "tests/scenes/stage.h"

/// Starts to record an open stage, as the match "stage".
pp_recorder *pp_take_start(pp_stage *stage, pp_chunk_sink sink);

/// Records the stage's last step.
void pp_take_add(pp_recorder *recorder, const pp_stage *stage);

/// Each records that many more steps of its scene. The caller frees the tape.
pp_tape pp_take_standard(uint64_t seed, int32_t ticks);
pp_tape pp_take_busy(uint64_t seed, pp_movement movement, int32_t ticks);
pp_tape pp_take_busy_in_turns(uint64_t seed, pp_turn_order order, int32_t ticks);

typedef struct pp_verdict {
    /// Whether it opened and no tick differed; otherwise `error` says why.
    bool sound;
    bool finished;
    uint32_t checked_ticks, missing_ticks;
    /// Of the world at its last frame.
    uint64_t hash;
    pp_error error;
} pp_verdict;

pp_verdict pp_take_verify(pp_bytes bytes);

/// For a world that was tampered with before its first tick.
pp_verdict pp_take_verify_from_its_start(pp_bytes bytes);

/// A store that records one match at a time, in place of the one before.
pp_chunk_sink pp_take_open(void *tape, pp_replay_header *header, const pp_log *log);
