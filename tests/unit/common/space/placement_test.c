#include "common/space/placement.h"
#include "tests/scenes/checks.h"

#include <string.h>

TestSuite(placement, .timeout = 60);

static pp_stage *two_rooms(void)
{
    pp_stage *stage = pp_stage_create(20, 10);
    pp_stage_wall(stage, PP_AT(4, 0), PP_AT(4, 10))->id = "divider";
    pp_stage_tiles(stage, (pp_rect){10, 5, 1, 1}, 0)->kind = PP_TILE_BLOCKED;
    pp_stage_tiles(stage, (pp_rect){14, 4, 2, 2}, 0)->kind = PP_TILE_VOID;
    pp_stage_open(stage);
    return stage;
}

Test(placement, a_bad_spawn_is_named_with_its_cause)
{
    const struct {
        pp_vec2 at;
        const char *cause;
    } spawns[] = {{PP_AT(4.1, 5), "inside wall \"divider\""},
                  {PP_AT(10.5, 5.5), "blocked tile [10, 5]"},
                  {PP_AT(15, 5), "over the void"},
                  {PP_AT(0.1, 5), "edge"},
                  {PP_AT(25, 5), "off the map"}};
    pp_stage *stage = two_rooms();
    for (size_t n = 0; n < PP_COUNT_OF(spawns); n++) {
        pp_spawn listed[] = {{0, {.at = PP_AT(2, 2)}}, {0, {.at = spawns[n].at}}};
        stage->map.spawns = listed;
        stage->map.spawn_count = 2;
        pp_error error;
        cr_assert_not(pp_level_check_places(&stage->world->scene, &error));
        cr_assert(strstr(error.message, "spawns[1].at") && strstr(error.message, spawns[n].cause),
                  "%s", error.message);
    }
    pp_stage_destroy(stage);
}

Test(placement, chosen_places_are_far_apart_in_the_largest_region)
{
    pp_stage *stage = two_rooms();
    pp_place places[4];
    const pp_mover mover = {&stage->world->scene, stage->rules.units, PP_NONE};
    cr_assert_eq(pp_places_far_apart(&mover, true, places, 4, &stage->arena), 4);
    for (int n = 0; n < 4; n++) {
        cr_assert_gt(places[n].at.x, 4 * PP_ONE);
        for (int k = 0; k < n; k++)
            cr_assert_geq(pp_length2(pp_sub2(places[n].at, places[k].at)), 7 * PP_ONE);
    }
    pp_stage_destroy(stage);
}

Test(placement, a_taken_place_gives_way_to_one_on_the_same_side_of_a_wall)
{
    pp_stage *stage = two_rooms();
    const pp_mover mover = {&stage->world->scene, stage->rules.units, PP_NONE};
    pp_vec3 at;
    int placed = 0;
    for (; pp_place_near(&mover, (pp_place){.at = PP_AT(3.5, 5.5)}, &at); placed++) {
        cr_assert_lt(at.x, 4 * PP_ONE);
        cr_assert_not_null(pp_stage_spawn_at(stage, 0, 0, at));
    }
    cr_assert_eq(placed, 40);
    pp_stage_destroy(stage);
}

Test(placement, too_many_storeys_and_runaway_slopes_are_refused)
{
    pp_stage *stage = pp_stage_create(100, 4);
    pp_error error;
    for (int n = 1; n <= PP_MAX_STOREYS; n++)
        pp_stage_platform(stage, (pp_rect){1, 2, 1, 1}, 2 * n * PP_ONE, 2 * n * PP_ONE);
    cr_assert(pp_level_build(&stage->level, &stage->map, &stage->rules, &stage->arena, &error));
    pp_stage_platform(stage, (pp_rect){0, 0, 4, 4}, PP_ONE, PP_ONE);
    cr_assert_not(pp_level_build(&stage->level, &stage->map, &stage->rules, &stage->arena, &error));
    cr_assert(strstr(error.message, "platforms[8]: tile [1, 2] passes the limit of 8"), "%s",
              error.message);
    pp_stage_tiles(stage, (pp_rect){0, 0, 100, 1}, 0)->slope.x = 201 * PP_ONE;
    cr_assert_not(pp_level_build(&stage->level, &stage->map, &stage->rules, &stage->arena, &error));
    cr_assert(strstr(error.message, "tiles[0].slope"), "%s", error.message);
    pp_stage_destroy(stage);
}

Test(placement, the_crowds_grid_finds_each_near_body_once)
{
    PP_FOR_SEEDS(30) {
        pp_random random = {seed};
        pp_arena arena = {0};
        const pp_map map = pp_default_map(200, 200);
        pp_crowd crowd;
        cr_assert(pp_crowd_create(&crowd, 300, &arena));
        for (int n = 0; n < 1000; n++) {
            const int32_t slot = pp_random_between(&random, 0, 299);
            pp_crowd_put(&crowd, slot,
                         (pp_cylinder){pp_at_height(pp_random_point(&random, &map), 0), slot * 500,
                                       PP_ONE, true});
            if (n % 5 == 0) pp_crowd_remove(&crowd, pp_random_between(&random, 0, 299));
            const pp_vec2 centre = pp_random_point(&random, &map);
            const pp_box box = pp_box_around(centre, centre, 100 * PP_ONE >> n % 8);
            int visits[300] = {0};
            pp_crowd_query near = pp_crowd_near(&crowd, box);
            for (int32_t found; (found = pp_crowd_next(&near)) >= 0;) visits[found]++;
            for (int k = 0; k < 300; k++) {
                const pp_cylinder *body = &crowd.members[k].shape;
                const pp_box bounds =
                    pp_box_around(pp_plan(body->at), pp_plan(body->at), body->radius);
                PP_CHECK(visits[k] == (crowd.members[k].present && pp_boxes_meet(box, bounds)));
            }
        }
        pp_arena_free(&arena);
    }
}
