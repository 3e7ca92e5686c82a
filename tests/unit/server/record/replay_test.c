#include "protocol/content_pack.h"
#include "server/sim/state.h"
#include "server/vision/vision.h"
#include "tests/replays/takes.h"
#include "tests/scenes/busy.h"
#include "tests/support/views.h"

#include <criterion/criterion.h>
#include <string.h>

static pp_tape tape;
static pp_replay replay;
static pp_error error;

static void clear_up(void)
{
    pp_replay_close(&replay);
    pp_tape_free(&tape);
}

TestSuite(replay, .timeout = 200, .fini = clear_up);

static void open_tape(void)
{
    cr_assert(pp_replay_open(&replay, pp_replay_in_memory(pp_buffer_bytes(&tape.bytes)), &error),
              "%s", error.message);
}

Test(replay, the_busy_match_verifies_with_either_movement)
{
    for (pp_movement movement = PP_MOVEMENT_FREE; movement <= PP_MOVEMENT_GRID; movement++) {
        tape = pp_take_busy(pp_test_seed(), movement, 2500);
        const pp_verdict verdict = pp_take_verify(pp_buffer_bytes(&tape.bytes));
        cr_assert(verdict.sound, "%s; PP_SEED=%" PRIu64, verdict.error.message, pp_test_seed());
        cr_assert(verdict.finished && verdict.checked_ticks == 2500);
        pp_tape_free(&tape);
    }
}

Test(replay, a_minute_of_the_standard_match_is_within_250_kb)
{
    tape = pp_take_standard(pp_test_seed(), 3600);
    cr_assert_leq(tape.bytes.size, 250000, "%zu bytes", tape.bytes.size);
}

static void assert_same_sight(const pp_vision *live, const pp_vision *posed, uint32_t tick)
{
    const pp_view *a = pp_vision_view(live), *b = pp_vision_view(posed);
    // A spectator is never sent the rows that are for prediction.
    for (pp_table table = PP_TABLE_BODIES; table < PP_TABLE_COUNT; table++)
        cr_assert(pp_view_table_equal(a, b, table), "tick %u, table %d", tick, table);
    cr_assert(pp_test_same_events(pp_vision_events(live), pp_vision_events(posed)), "tick %u",
              tick);
}

/// `stage` is at the start of the match that the tape holds, and is destroyed.
static void compare_posed_with_live(pp_stage *stage)
{
    enum { VIEWPOINTS = 3 };
    open_tape();
    stage->rules.squad_size = replay.rules.squad_size;
    pp_world *puppet = pp_replay_create_world(&replay, &error);
    pp_vision *live[VIEWPOINTS], *posed[VIEWPOINTS];
    for (int n = 0; n < VIEWPOINTS; n++) {
        live[n] = pp_vision_create(stage->world, n - 1);
        posed[n] = pp_vision_create(puppet, n - 1);
    }
    while (pp_replay_next_tick(&replay)) {
        const uint32_t tick = replay.frame.ticks - 1;
        pp_busy_step(stage);
        pp_frame_pose(&replay.frame, puppet, tick + 1000);
        for (int n = 0; n < VIEWPOINTS; n++) {
            cr_assert(pp_vision_update(live[n], stage->world, &stage->events, tick));
            cr_assert(pp_vision_update(posed[n], puppet, &stage->events, tick));
            assert_same_sight(live[n], posed[n], tick);
        }
    }
    cr_assert_eq(replay.last_step, PP_REPLAY_FINISHED);
    for (int n = 0; n < VIEWPOINTS; n++) {
        pp_vision_destroy(live[n]);
        pp_vision_destroy(posed[n]);
    }
    pp_stage_destroy(stage);
}

Test(replay, a_posed_world_gives_each_team_what_it_saw_live)
{
    tape = pp_take_busy(pp_test_seed(), PP_MOVEMENT_FREE, 1200);
    compare_posed_with_live(pp_busy_create(pp_test_seed(), PP_MOVEMENT_FREE));
}

Test(replay, a_match_in_turns_verifies_and_is_posed_as_it_was_seen)
{
    tape = pp_take_busy_in_turns(pp_test_seed(), PP_TURNS_BY_INITIATIVE, 900);
    const pp_verdict verdict = pp_take_verify(pp_buffer_bytes(&tape.bytes));
    cr_assert(verdict.sound && verdict.checked_ticks == 900, "%s", verdict.error.message);
    compare_posed_with_live(
        pp_busy_create_in_turns(pp_test_seed(), PP_MOVEMENT_FREE, PP_TURNS_BY_INITIATIVE));
}

/// One body walks for a time at the lowest tick rate. `meddle` is called before each step.
static void record_a_walk(uint32_t ticks, pp_chunk_sink sink, void (*meddle)(pp_stage *stage))
{
    pp_stage *stage = pp_stage_create(8, 8);
    stage->rules.tick_rate = PP_MIN_TICK_RATE;
    pp_stage_open(stage);
    pp_recorder *recorder = pp_take_start(stage, sink);
    const pp_body *body = pp_stage_spawn(stage, 0, 0, PP_AT(1, 1));
    pp_take_add(recorder, stage);
    while (stage->world->tick < ticks) {
        pp_stage_order(stage, body, PP_ORDER_AIM)->aim = stage->world->tick;
        if (meddle) meddle(stage);
        pp_stage_step(stage);
        pp_take_add(recorder, stage);
    }
    pp_recorder_finish(recorder);
    pp_stage_destroy(stage);
}

Test(replay, a_seek_within_an_hour_decodes_at_most_one_keyframe_interval)
{
    enum { HOUR = 3600 * PP_MIN_TICK_RATE, INTERVAL = PP_KEYFRAME_SECONDS * PP_MIN_TICK_RATE };
    record_a_walk(HOUR, pp_tape_sink(&tape), NULL);
    open_tape();
    pp_random random = {pp_test_seed()};
    for (int n = 0; n < 500; n++) {
        const uint32_t ticks = (uint32_t)pp_random_between(&random, 2, HOUR);
        const int64_t before = replay.frames_read;
        pp_replay_seek(&replay, ticks);
        cr_assert_eq(replay.frame.ticks, ticks);
        cr_assert_eq(replay.frame.bodies.rows[0].aim, ticks - 1);
        cr_assert_eq(replay.frame.orders.count, 1, "it is the tick's own frame, not a keyframe");
        cr_assert_leq(replay.frames_read - before, 1 + INTERVAL);
    }
    pp_replay_seek(&replay, UINT32_MAX);
    cr_assert(replay.frame.ticks == HOUR && replay.last_step == PP_REPLAY_FINISHED);
}

static void assert_unproved(const char *words)
{
    const pp_verdict verdict = pp_take_verify(pp_buffer_bytes(&tape.bytes));
    cr_assert_not(verdict.sound);
    cr_assert_not_null(strstr(verdict.error.message, words), "%s", verdict.error.message);
}

static void wound(pp_stage *stage)
{
    if (stage->world->tick == 137) stage->world->bodies[0].hp = 7;
}

Test(replay, verify_names_the_first_tick_body_and_field_that_differ)
{
    record_a_walk(300, pp_tape_sink(&tape), wound);
    assert_unproved("tick 137 differs: body 4096: hp is 7 in the file and 100 in the simulation");
}

static void miscount(pp_stage *stage)
{
    if (stage->world->tick == 42) stage->world->births++;
}

Test(replay, verify_finds_a_difference_that_only_the_hash_shows)
{
    record_a_walk(300, pp_tape_sink(&tape), miscount);
    assert_unproved("tick 42 differs: the hash is");
}

Test(replay, another_simulation_version_reads_but_does_not_verify)
{
    pp_stage *stage = pp_busy_create(1, PP_MOVEMENT_FREE);
    stage->rules.squad_size = 1;
    pp_replay_header header = pp_replay_header_of(
        stage->world, pp_content_pack(&stage->map, &stage->rules, &stage->arena));
    header.simulation = 9000;
    pp_recorder *recorder = pp_recorder_start(
        &(pp_recorder_def){.world = stage->world, .sink = pp_tape_sink(&tape)}, &header, &error);
    pp_busy_step(stage);
    pp_take_add(recorder, stage);
    pp_recorder_finish(recorder);
    assert_unproved("needs simulation version 9000");
    open_tape();
    cr_assert(pp_replay_next_tick(&replay));
    cr_assert_eq(replay.frame.hash, pp_world_hash(stage->world));
    pp_stage_destroy(stage);
}

static void lose_some(void *context, const pp_chunk *chunk)
{
    if (chunk->kind != PP_CHUNK_TICKS || chunk->tick < 128 || chunk->tick >= 200)
        pp_tape_sink(context).take(context, chunk);
}

Test(replay, reading_goes_on_at_the_keyframe_after_a_gap)
{
    record_a_walk(300, (pp_chunk_sink){lose_some, &tape}, NULL);
    const pp_verdict verdict = pp_take_verify(pp_buffer_bytes(&tape.bytes));
    cr_assert(verdict.sound && verdict.finished, "%s", verdict.error.message);
    cr_assert(verdict.missing_ticks == 72 && verdict.checked_ticks == 228);
    open_tape();
    pp_replay_seek(&replay, 150);
    cr_assert_eq(replay.frame.ticks, 200);
}
