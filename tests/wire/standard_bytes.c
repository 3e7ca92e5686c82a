#include "tests/wire/standard_bytes.h"

#include "tests/wire/wire.h"

enum { WARM_UP = PP_STANDARD_WARM_UP, TICKS = 3600 };

pp_standard_cost pp_standard_cost_of(pp_encoding encoding, int32_t age_ticks, pp_angle most_turn)
{
    return pp_standard_cost_watched(encoding, age_ticks, most_turn, (pp_standard_watcher){0});
}

pp_standard_cost pp_standard_cost_watched(pp_encoding encoding, int32_t age_ticks,
                                          pp_angle most_turn, pp_standard_watcher watcher)
{
    pp_test_watch watch = pp_test_watch_of(pp_standard_create(1), 0, 0);
    pp_stage *stage = watch.stage;
    pp_test_wire *wire = pp_test_wire_create(watch.stream, &stage->map, &stage->rules, 0, encoding);
    wire->delay_ticks = age_ticks;
    pp_random random = {1};
    int64_t shot_ticks = 0;
    bool right = true;
    for (int32_t tick = -WARM_UP; right && tick < TICKS; tick++) {
        if (tick == 0) wire->delta_bytes = wire->batches = 0;
        pp_standard_step(stage, &random, most_turn);
        pp_test_watch_publish(&watch);
        right = pp_test_wire_tick(wire);
        if (right && watcher.see) watcher.see(watcher.context, &watch, pp_test_wire_view(wire));
        shot_ticks += stage->world->bullet_count;
    }
    const double fired = (double)stage->seen[PP_EVENT_FIRE];
    const pp_standard_cost cost = {
        .bytes_per_delta = (double)wire->delta_bytes / TICKS,
        .faithful = right && wire->batches == 0,
        .shots_per_second = fired * 60 / (WARM_UP + TICKS),
        .ricochets_per_shot = (double)stage->seen[PP_EVENT_RICOCHET] / fired,
        .seconds_per_shot = (double)shot_ticks / 60 / fired,
    };
    pp_test_wire_destroy(wire);
    pp_test_watch_free(&watch);
    return cost;
}
