#include "tests/scenes/checks.h"

TestSuite(sight, .timeout = 120);

Test(sight, equal_units_see_each_other_or_neither_does)
{
    int seen = 0, hidden = 0;
    PP_FOR_SEEDS(200) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(24, 24);
        pp_add_random_terrain(stage, &random, pp_random_between(&random, 0, 20), true);
        pp_add_random_walls(stage, &random, pp_random_between(&random, 0, 20));
        pp_stage_open(stage);
        for (int n = 0; n < 300; n++) {
            pp_looker pair[2];
            for (int k = 0; k < 2; k++) {
                const pp_vec2 at = pp_random_point(&random, &stage->map);
                pair[k] =
                    (pp_looker){stage->rules.units,
                                pp_at_height(at, pp_random_between(&random, 0, 4) * PP_HALF), 0};
            }
            const bool sees = pp_sees(&stage->world->scene, &pair[0], &pair[1]);
            PP_CHECK(sees == pp_sees(&stage->world->scene, &pair[1], &pair[0]));
            ++*(sees ? &seen : &hidden);
        }
        pp_stage_destroy(stage);
    }
    cr_assert(seen > 10000 && hidden > 10000);
}

Test(sight, nobody_sees_out_of_a_closed_room)
{
    PP_FOR_SEEDS(300) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(PP_ROOM_MAP_SIDE, PP_ROOM_MAP_SIDE);
        const pp_room room = pp_add_random_room(stage, &random);
        pp_stage_open(stage);
        for (int32_t n = 0; n < 100; n++) {
            pp_vec2 far = pp_random_point(&random, &stage->map);
            if (n < room.corner_count)
                far = pp_add2(room.corners[n], pp_sub2(room.corners[n], room.centre));
            if (pp_room_holds(&room, far)) continue;
            PP_CHECK(!pp_line_is_clear(&stage->world->scene, pp_at_height(room.centre, PP_ONE),
                                       pp_at_height(far, PP_ONE)));
        }
        pp_stage_destroy(stage);
    }
}

Test(sight, low_smoke_hides_only_what_is_deep_in_it)
{
    pp_stage *stage = pp_stage_create(20, 20);
    pp_wall *smoke = pp_stage_circle(stage, PP_AT(10, 10), 6 * PP_ONE);
    smoke->traits.filled = true;
    smoke->traits.top = 3 * PP_ONE;
    pp_stage_open(stage);
    const pp_vec3 above = {10 * PP_ONE, 10 * PP_ONE, 8 * PP_ONE};
    cr_assert(pp_line_is_clear(&stage->world->scene, above,
                               (pp_vec3){11 * PP_ONE, 10 * PP_ONE, 2 * PP_ONE}));
    cr_assert_not(
        pp_line_is_clear(&stage->world->scene, above, (pp_vec3){11 * PP_ONE, 10 * PP_ONE, PP_ONE}));
    pp_stage_destroy(stage);
}

Test(sight, a_door_is_seen_from_its_room_and_not_through_a_wall)
{
    pp_stage *stage = pp_stage_create(20, 20);
    pp_stage_wall(stage, PP_AT(10, 9), PP_AT(10, 10))->traits.door = true;
    pp_stage_wall(stage, PP_AT(5, 0), PP_AT(5, 20));
    pp_stage_open(stage);
    pp_looker viewer = {stage->rules.units, {7 * PP_ONE, 3 * PP_ONE, 0}, 0};
    cr_assert(pp_sees_wall(&stage->world->scene, &viewer, 0));
    viewer.at.x = 3 * PP_ONE;
    cr_assert_not(pp_sees_wall(&stage->world->scene, &viewer, 0));
    pp_stage_destroy(stage);
}
