// usage: compat-scenes results | replay
//
// Prints the simulation's version and digests of its results in the busy match, or writes a short
// replay of that match, to standard output.
#include "common/base/hash.h"
#include "protocol/replay/sheets.h"
#include "server/sim/version.h"
#include "tests/replays/takes.h"
#include "tests/scenes/busy.h"

#include <stdio.h>
#include <string.h>

enum { TICKS = 3000, TICKS_PER_LINE = 1000, REPLAY_TICKS = 150 };

/// The world's hash leaves out events, which are results too.
static uint64_t add_step(uint64_t digest, pp_frame *frame, const pp_stage *stage)
{
    pp_frame_capture(frame, stage->world, NULL, &stage->events);
    for (int32_t n = 0; n < frame->events.count * pp_sheets[PP_SHEET_EVENTS].width; n++)
        digest = pp_hash_add(digest, frame->sheets[PP_SHEET_EVENTS].rows[n]);
    return pp_hash_add(digest, frame->hash);
}

static void print_results(pp_movement movement, const char *name)
{
    pp_stage *stage = pp_busy_create_as_pinned(2 + (uint64_t)movement, movement);
    pp_frame frame = {0};
    uint64_t digest = PP_HASH_START;
    for (int tick = 1; tick <= TICKS; tick++) {
        pp_busy_step(stage);
        digest = add_step(digest, &frame, stage);
        if (tick % TICKS_PER_LINE == 0) printf("busy %s %d %016" PRIx64 "\n", name, tick, digest);
    }
    pp_frame_free(&frame);
    pp_stage_destroy(stage);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "results") == 0) {
        printf("version %d\n", PP_SIMULATION_VERSION);
        print_results(PP_MOVEMENT_FREE, "free");
        print_results(PP_MOVEMENT_GRID, "grid");
    } else if (argc == 2 && strcmp(argv[1], "replay") == 0) {
        pp_tape tape = pp_take_busy(2, PP_MOVEMENT_FREE, REPLAY_TICKS);
        fwrite(tape.bytes.data, 1, tape.bytes.size, stdout);
        pp_tape_free(&tape);
    } else {
        fputs("usage: compat-scenes results | replay\n", stderr);
        return 2;
    }
    return fflush(stdout) != 0;
}
