// A stage as one team sees it, published to a stream.
#pragma once

#include "protocol/stream.h"
#include "server/vision/vision.h"
#include "tests/scenes/stage.h"

typedef struct pp_test_watch {
    pp_stage *stage;
    pp_vision *vision;
    pp_stream *stream;
    uint32_t tick;
} pp_test_watch;

/// Takes the stage over. These abort when out of memory.
pp_test_watch pp_test_watch_of(pp_stage *stage, int32_t team, uint32_t first_tick);
void pp_test_watch_free(pp_test_watch *watch);

/// Call after each step.
void pp_test_watch_publish(pp_test_watch *watch);
