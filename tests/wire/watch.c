#include "tests/wire/watch.h"

#include <stdlib.h>

pp_test_watch pp_test_watch_of(pp_stage *stage, int32_t team, uint32_t first_tick)
{
    pp_test_watch watch = {.stage = stage, .tick = first_tick};
    watch.vision = pp_vision_create(stage->world, team);
    watch.stream = pp_stream_create(&stage->map, &stage->rules);
    if (!watch.vision || !watch.stream) abort();
    return watch;
}

void pp_test_watch_free(pp_test_watch *watch)
{
    pp_stream_destroy(watch->stream);
    pp_vision_destroy(watch->vision);
    pp_stage_destroy(watch->stage);
}

void pp_test_watch_publish(pp_test_watch *watch)
{
    if (!pp_vision_update(watch->vision, watch->stage->world, &watch->stage->events,
                          watch->tick++) ||
        !pp_stream_publish(watch->stream, pp_vision_view(watch->vision),
                           pp_vision_events(watch->vision)))
        abort();
}
