// The codec on what the real simulation produces.
#include "protocol/delta/reckoning.h"
#include "tests/scenes/busy.h"
#include "tests/wire/standard_bytes.h"
#include "tests/wire/watch.h"
#include "tests/wire/wire.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(match_deltas, .timeout = 120);

Test(match_deltas, the_standard_match_keeps_to_its_bytes)
{
    static const double most[PP_ENCODING_COUNT] = {82, 36.85};
    for (pp_encoding encoding = 0; encoding < PP_ENCODING_COUNT; encoding++) {
        const pp_standard_cost cost = pp_standard_cost_of(encoding, 6, PP_STANDARD_TURN);
        cr_assert(cost.faithful);
        cr_assert_float_eq(cost.shots_per_second, 20, 1.5);
        cr_assert_float_eq(cost.ricochets_per_shot, 0.9, 0.1);
        cr_assert_float_eq(cost.seconds_per_shot, 0.9, 0.2);
        cr_expect_leq(cost.bytes_per_delta, most[encoding]);
    }
}

static bool near(pp_vec3 a, pp_vec3 b, pp_fixed tolerance)
{
    return pp_abs(a.x - b.x) <= tolerance && pp_abs(a.y - b.y) <= tolerance &&
           pp_abs(a.z - b.z) <= tolerance;
}

static void assert_near_truth(const pp_test_watch *watch)
{
    const pp_rules *rules = &watch->stage->rules;
    const pp_view *truth = pp_vision_view(watch->vision), *told = pp_stream_view(watch->stream);
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        cr_assert_eq(told->tables[table].count, truth->tables[table].count);
    for (int32_t n = 0; n < truth->own.count; n++)
        cr_assert_arr_eq(&told->own.rows[n], &truth->own.rows[n], sizeof(pp_view_own));
    for (int32_t n = 0; n < truth->bodies.count; n++)
        cr_assert(near(told->bodies.rows[n].at, truth->bodies.rows[n].at, PP_BODY_TOLERANCE));
    for (int32_t n = 0; n < truth->shots.count; n++) {
        const pp_view_shot *shot = &told->shots.rows[n];
        const pp_vec3 at =
            pp_weapon_flies(rules, shot->weapon) ? pp_view_shot_at(shot, rules) : shot->at;
        cr_assert(near(at, truth->shots.rows[n].at, PP_BULLET_TOLERANCE));
    }
    const pp_view_events happened = pp_vision_events(watch->vision),
                         sent = pp_stream_events(watch->stream);
    cr_assert_eq(sent.count, happened.count);
    for (int32_t n = 0; n < sent.count; n++)
        cr_assert(near(sent.items[n].at, happened.items[n].at, PP_EVENT_TOLERANCE));
}

Test(match_deltas, every_mechanic_arrives_within_the_stated_bounds)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 4; seed < end; seed++) {
        pp_test_watch watch = pp_test_watch_of(pp_busy_create(seed, PP_MOVEMENT_FREE),
                                               seed / 2 % 2 ? 0 : PP_NONE, UINT32_MAX - 200);
        pp_stage *stage = watch.stage;
        pp_test_wire *wire =
            pp_test_wire_create(watch.stream, &stage->map, &stage->rules, 0, seed % 2);
        wire->loss_percent = 20;
        wire->batch_delay_ticks = 9;
        for (int32_t tick = 0; tick < 500; tick++) {
            pp_busy_step(stage);
            pp_test_watch_publish(&watch);
            assert_near_truth(&watch);
            cr_assert(pp_test_wire_tick(wire), "%s; PP_SEED=%" PRIu64, wire->fault.message, seed);
        }
        cr_assert_gt(wire->receiver.event_count, 100);
        cr_assert_eq(wire->receiver.event_gaps, 0);
        pp_test_wire_destroy(wire);
        pp_test_watch_free(&watch);
    }
}

Test(match_deltas, a_rewound_bullet_needs_nothing_but_its_events)
{
    pp_stage *stage = pp_stage_create(40, 40);
    pp_stage_wall(stage, PP_AT(8, 0), PP_AT(8, 40))->traits.surface = PP_SURFACE_SMOOTH;
    pp_stage_weapon(stage, PP_WEAPON_BULLET);
    pp_stage_open(stage);
    const pp_body *body = pp_stage_spawn(stage, 0, 0, PP_AT(5, 5));
    pp_stage_run(stage, 20);
    // Away from the wall, and at it so that it ricochets while it catches up.
    const pp_angle aims[] = {PP_DEGREES(90), PP_DEGREES(60)};
    pp_test_watch watch = pp_test_watch_of(stage, PP_NONE, 0);
    for (size_t n = 0; n < PP_COUNT_OF(aims); n++) {
        pp_order *order = pp_stage_order(stage, body, PP_ORDER_AIM | PP_ORDER_FIRE);
        order->aim = aims[n];
        order->weapon = 0;
        order->rewind_ticks = 12;
        pp_stage_step(stage);
        pp_test_watch_publish(&watch);
        assert_near_truth(&watch);
        const pp_view_events events = pp_stream_events(watch.stream);
        const pp_view_event *last = &events.items[events.count - 1];
        cr_assert(last->kind == (n ? PP_EVENT_RICOCHET : PP_EVENT_FIRE) && last->rewind_ticks > 0);
        const pp_view_shot *shot =
            pp_view_find(pp_stream_view(watch.stream), PP_TABLE_SHOTS, last->shot);
        cr_assert(shot->flight > PP_PHASES && near(shot->at, last->at, 0));
        pp_stage_run(stage, 120);
    }
    pp_test_watch_free(&watch);
}
