#include "server/sim/state.h"
#include "server/sim/workings.h"
#include "tests/scenes/busy.h"
#include "tests/scenes/checks.h"

TestSuite(state, .timeout = 200);

enum { ROOM = 1 << 17 };

static bool copy_world(pp_stage *to, const pp_stage *from)
{
    static uint8_t bytes[ROOM];
    pp_error error;
    const size_t size = pp_world_save(from->world, bytes, sizeof bytes);
    return size <= sizeof bytes && pp_world_load(to->world, bytes, size, &error);
}

Test(state, saving_and_loading_at_every_tick_equals_never_stopping)
{
    int mid_search = 0, mid_slash = 0, mid_burst = 0;
    PP_FOR_SEEDS(2) {
        pp_stage *steady = pp_busy_create(seed, (pp_movement)(seed % 2));
        pp_stage *relay[] = {pp_busy_create(seed, (pp_movement)(seed % 2)),
                             pp_busy_create(seed, (pp_movement)(seed % 2))};
        for (int tick = 0; tick < 2700; tick++) {
            // The state hops between two worlds, so whatever is not saved is stale in the one
            // stepped.
            pp_stage *stepped = relay[tick % 2];
            pp_busy_step(steady);
            pp_busy_step(stepped);
            PP_CHECK(pp_world_hash(stepped->world) == pp_world_hash(steady->world));
            PP_CHECK(stepped->events.count == steady->events.count);
            PP_CHECK(copy_world(relay[1 - tick % 2], stepped));
            mid_search += steady->world->workings->long_searches->slot != PP_NONE;
            mid_slash += steady->world->slash_count > 0;
            mid_burst += steady->world->burst_count > 0;
        }
        pp_stage_destroy(steady);
        pp_stage_destroy(relay[0]);
        pp_stage_destroy(relay[1]);
    }
    cr_assert(mid_search > 0 && mid_slash > 0 && mid_burst > 0);
}

Test(state, two_matches_on_one_level_do_not_affect_each_other)
{
    pp_stage *alone = pp_busy_create(5, PP_MOVEMENT_FREE);
    for (int tick = 0; tick < 600; tick++) pp_busy_step(alone);

    pp_stage *first = pp_busy_create(5, PP_MOVEMENT_FREE),
             *second = pp_busy_create(5, PP_MOVEMENT_FREE);
    second->world = pp_world_create(&(pp_world_def){&first->level, 6, 64, 1024}, &second->arena);
    for (int tick = 0; tick < 600; tick++) {
        pp_busy_step(first);
        pp_busy_step(second);
    }
    cr_assert_eq(pp_world_hash(first->world), pp_world_hash(alone->world));
    cr_assert_neq(pp_world_hash(second->world), pp_world_hash(alone->world));
    pp_stage_destroy(alone);
    pp_stage_destroy(first);
    pp_stage_destroy(second);
}

Test(state, damaged_bytes_are_refused_or_give_a_world_that_steps)
{
    pp_stage *stage = pp_busy_create(7, PP_MOVEMENT_FREE);
    for (int tick = 0; tick < 300; tick++) pp_busy_step(stage);
    static uint8_t bytes[ROOM];
    const size_t size = pp_world_save(stage->world, bytes, sizeof bytes);
    const uint64_t hash = pp_world_hash(stage->world);
    pp_error error;
    for (size_t cut = 0; cut < size; cut += 7)
        cr_assert_not(pp_world_load(stage->world, bytes, cut, &error));
    int refused = 0, changed = 0;
    PP_FOR_SEEDS(1500) {
        pp_random random = {seed};
        const int32_t place = pp_random_between(&random, 0, (int32_t)size - 1);
        const uint8_t flip = (uint8_t)pp_random_between(&random, 1, 255);
        bytes[place] ^= flip;
        const bool loaded = pp_world_load(stage->world, bytes, size, &error);
        bytes[place] ^= flip;
        refused += !loaded;
        changed += loaded && pp_world_hash(stage->world) != hash;
        if (loaded) pp_stage_run(stage, 2);
    }
    cr_assert(refused > 100 && changed > 100);
    cr_assert(pp_world_load(stage->world, bytes, size, &error) &&
              pp_world_hash(stage->world) == hash);
    pp_stage_destroy(stage);
}
