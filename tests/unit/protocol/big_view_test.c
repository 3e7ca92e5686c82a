#include "protocol/stream_state.h"
#include "tests/support/views.h"
#include "tests/wire/any.h"
#include "tests/wire/wire.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(big_view, .timeout = 200);

enum { BODIES = 1000, NEAR = 8 * PP_ONE, SPEED = 4 * PP_ONE / 60 };

/// A body every three tiles, with the player's in the middle.
static void fill(pp_any_match *match)
{
    for (int32_t n = 0; n < BODIES; n++) {
        // The order of the ids says nothing of distance.
        const int32_t cell = n * 377 % 1024;
        const pp_view_body body = {.id = n + 1,
                                   .player = PP_NONE,
                                   .hp = 100,
                                   .at = {cell % 32 * 3 * PP_ONE, cell / 32 * 3 * PP_ONE, 0}};
        cr_assert(pp_view_add(&match->view, PP_TABLE_BODIES, &body));
    }
    const pp_view_own own = {.id = 1, .at = {48 * PP_ONE, 48 * PP_ONE, 0}};
    cr_assert(pp_view_add(&match->view, PP_TABLE_OWN, &own));
}

/// As restless as in the standard match, or at rest.
static void stir(pp_any_match *match, bool restless)
{
    match->view.tick++;
    for (pp_view_body *body = match->view.bodies.rows; body < match->view.bodies.rows + BODIES;
         body++) {
        const pp_angle angle = (pp_angle)pp_random_next(&match->random);
        if (!restless) body->moved = (pp_vec2){0, 0};
        if (restless && angle % 30 == 0) body->moved = pp_along2(pp_direction_of(angle), SPEED);
        if (restless && angle % 2 == 0) body->aim += angle / 16 - PP_HALF_TURN / 16;
        body->at = pp_at_height(pp_add2(pp_plan(body->at), body->moved), 0);
    }
}

/// Returns how many near bodies there are.
static int32_t assert_current(const pp_view *held, const pp_view *whole, int64_t within)
{
    int32_t count = 0;
    for (const pp_view_body *body = whole->bodies.rows; body < whole->bodies.rows + BODIES;
         body++) {
        if (pp_distance_squared(pp_plan(body->at), pp_plan(whole->own.rows[0].at)) >
            within * within)
            continue;
        const void *row = pp_view_find(held, PP_TABLE_BODIES, body->id);
        if (!row || memcmp(row, body, sizeof *body) != 0)
            cr_assert_fail("body %d is stale at tick %u", body->id, whole->tick);
        count++;
    }
    return count;
}

static void tick(pp_any_match *match, pp_stream *stream, pp_test_wire *wire, bool restless)
{
    stir(match, restless);
    cr_assert(pp_stream_publish(stream, &match->view, (pp_view_events){0}));
    cr_assert(pp_test_wire_tick(wire), "%s", wire->fault.message);
}

Test(big_view, the_nearest_stay_current_under_loss_and_the_rest_converge)
{
    for (pp_encoding encoding = 0; encoding < PP_ENCODING_COUNT; encoding++) {
        pp_any_match *match = pp_any_match_create(1, UINT32_MAX - 100);
        pp_stream *stream = pp_stream_create(&match->map, &match->rules);
        pp_test_wire *wire = pp_test_wire_create(stream, &match->map, &match->rules, 0, encoding);
        wire->loss_percent = 10;
        wire->random.state = pp_test_seed();
        fill(match);
        int32_t known = 0, all_known_at = -1;
        for (int32_t n = 0; n < 420; n++) {
            tick(match, stream, wire, true);
            if (!wire->applied) continue;
            const pp_view *held = pp_test_wire_view(wire);
            if (n > 30) cr_assert_gt(assert_current(held, pp_stream_view(stream), NEAR), 10);
            cr_assert_geq(held->bodies.count, known, "bodies that it had seen were taken back");
            known = pp_max(known, held->bodies.count);
            if (known == BODIES && all_known_at < 0) all_known_at = n;
        }
        cr_assert_eq(known, BODIES);
        int32_t settled_at = 0;
        for (; settled_at < 300 &&
               !pp_test_same_view(pp_test_wire_view(wire), pp_stream_view(stream));
             settled_at++)
            tick(match, stream, wire, false);
        cr_assert_lt(settled_at, 300);
        cr_log_info("all known after %d ticks; converged %d ticks after they stopped", all_known_at,
                    settled_at);

        for (int32_t n = 0; n < 30; n++) tick(match, stream, wire, false);
        cr_assert_lt(wire->sent->delta.size, 12, "a view at rest costs its header");
        pp_test_wire_destroy(wire);
        pp_stream_destroy(stream);
        pp_any_match_destroy(match);
    }
}

Test(big_view, a_client_with_a_long_round_trip_converges_too)
{
    pp_any_match *match = pp_any_match_create(1, 0);
    pp_stream *stream = pp_stream_create(&match->map, &match->rules);
    pp_test_wire *wire =
        pp_test_wire_create(stream, &match->map, &match->rules, PP_NONE, PP_ENCODING_PACKED);
    wire->delay_ticks = 60;
    fill(match);
    for (int32_t n = 0;
         n < 1200 && !(wire->applied && pp_test_wire_view(wire)->bodies.count == BODIES); n++)
        tick(match, stream, wire, false);
    cr_assert_eq(pp_test_wire_view(wire)->bodies.count, BODIES);
    pp_test_wire_destroy(wire);
    pp_stream_destroy(stream);
    pp_any_match_destroy(match);
}
