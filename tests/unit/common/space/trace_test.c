#include "common/space/ray_tests.h"
#include "common/space/sieve.h"
#include "tests/scenes/checks.h"

TestSuite(trace, .timeout = 120);

static pp_contact brute_force(const pp_scene *scene, const pp_ray *ray)
{
    const pp_level *level = scene->level;
    pp_contact first = PP_NO_CONTACT;
    // Backwards, since the order must not matter either.
    for (int32_t n = level->terrain.solid_count - 1; n >= 0; n--)
        if (level->terrain.solids[n].kind != PP_TILE_VOID)
            pp_ray_test_solid(ray, &level->terrain.solids[n], &first);
    for (int32_t n = level->index.segment_count - 1; n >= 0; n--)
        pp_ray_test_segment(scene, ray, &level->index.segments[n], &first);
    for (int32_t n = level->map->wall_count - 1; n >= 0; n--)
        if (level->map->walls[n].point_count == 0) pp_ray_test_circle(scene, ray, n, &first);
    pp_ray_test_edge(&level->terrain, ray, &first);
    return first;
}

static bool are_equal(const pp_ray *ray, pp_contact a, pp_contact b)
{
    if (ray->kind == PP_RAY_SIGHT) return (a.part == PP_NEVER) == (b.part == PP_NEVER);
    return a.part == b.part && a.wall == b.wall && a.partial == b.partial &&
           pp_equal2(pp_plan(a.normal), pp_plan(b.normal)) && a.normal.z == b.normal.z;
}

static pp_contact trace_portably(pp_stage *stage, const pp_ray *ray)
{
    pp_sieve *sieves = stage->level.index.sieves;
    stage->level.index.sieves = NULL;
    const pp_contact contact = pp_trace(&stage->world->scene, ray);
    stage->level.index.sieves = sieves;
    return contact;
}

static pp_ray random_ray(pp_random *random, const pp_map *map)
{
    pp_ray ray = {.kind = (pp_ray_kind)pp_random_between(random, 0, 2)};
    ray.origin = pp_random_point(random, map);
    ray.from = pp_at_height(ray.origin, pp_random_between(random, 1, 12) * (PP_ONE / 4));
    const pp_dir2 heading = pp_direction_of(pp_random_heading(random));
    const pp_vec2 far =
        pp_add2(ray.origin, pp_along2(heading, 60 * PP_ONE >> pp_random_between(random, 0, 8)));
    const pp_vec2 to = pp_random_chance(random, 50) ? far : pp_random_point(random, map);
    ray.to = pp_at_height(to, pp_random_chance(random, 60)
                                  ? ray.from.z
                                  : pp_random_between(random, -PP_ONE, 4 * PP_ONE));
    return ray;
}

Test(trace, the_index_finds_what_brute_force_finds_with_and_without_avx2)
{
    int walls = 0, terrain = 0, clear = 0;
    PP_FOR_SEEDS(150) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(22, 17);
        pp_add_random_terrain(stage, &random, pp_random_between(&random, 0, 15), true);
        pp_add_random_walls(stage, &random, pp_random_between(&random, 0, 80));
        pp_stage_open(stage);
        for (int n = 0; n < 400; n++) {
            const pp_ray ray = random_ray(&random, &stage->map);
            const pp_contact expected = brute_force(&stage->world->scene, &ray);
            PP_CHECK(are_equal(&ray, trace_portably(stage, &ray), expected));
            PP_CHECK(are_equal(&ray, pp_trace(&stage->world->scene, &ray), expected));
            ++*(expected.part == PP_NEVER ? &clear : expected.wall == PP_NONE ? &terrain : &walls);
        }
        pp_stage_destroy(stage);
    }
    cr_assert(walls > 5000 && terrain > 5000 && clear > 5000);
}

Test(trace, very_long_walls_get_larger_cells_and_are_still_found)
{
    pp_random random = {pp_test_seed()};
    pp_stage *stage = pp_stage_create(PP_MAX_MAP_SIDE, PP_MAX_MAP_SIDE);
    static pp_vec2 zigzag[20000];
    for (int n = 0; n < 20000; n++) zigzag[n] = (pp_vec2){n % 2 * 1024 * PP_ONE, n * 3000};
    pp_stage_polyline(stage, zigzag, 20000);
    pp_stage_open(stage);
    cr_assert_gt(stage->level.index.cell_bits, 18);
    for (int n = 0; n < 3; n++) {
        const pp_ray ray = random_ray(&random, &stage->map);
        cr_assert(are_equal(&ray, pp_trace(&stage->world->scene, &ray),
                            brute_force(&stage->world->scene, &ray)));
    }
    pp_stage_destroy(stage);
}

static pp_contact shoot(const pp_stage *stage, pp_vec2 from, pp_vec2 to)
{
    const pp_ray ray = {
        .from = pp_at_height(from, PP_ONE), .to = pp_at_height(to, PP_ONE), .origin = from};
    return pp_trace(&stage->world->scene, &ray);
}

Test(trace, a_wall_behind_a_junction_is_hidden_by_the_one_in_front)
{
    pp_stage *stage = pp_stage_create(10, 10);
    pp_stage_wall(stage, PP_AT(5, 5), PP_AT(9, 5));
    pp_stage_wall(stage, PP_AT(5, 5), PP_AT(5, 9));
    pp_stage_wall(stage, PP_AT(5, 1), PP_AT(5, 5));
    pp_stage_open(stage);
    cr_assert_eq(shoot(stage, PP_AT(3, 3), PP_AT(7, 7)).wall, 2);
    cr_assert_eq(shoot(stage, PP_AT(3, 7), PP_AT(7, 3)).wall, 1);
    cr_assert_eq(shoot(stage, PP_AT(3, 5), PP_AT(7, 5)).normal.x, -PP_UNIT);
    pp_stage_destroy(stage);
}

Test(trace, a_wall_drawn_on_terrain_is_met_before_it)
{
    pp_stage *stage = pp_stage_create(10, 10);
    pp_stage_tiles(stage, (pp_rect){5, 0, 1, 10}, 0)->kind = PP_TILE_BLOCKED;
    pp_stage_wall(stage, PP_AT(5, 0), PP_AT(5, 10));
    pp_stage_wall(stage, PP_AT(0, 0), PP_AT(0, 10));
    pp_stage_open(stage);
    cr_assert_eq(shoot(stage, PP_AT(3, 3), PP_AT(8.1, 4.3)).wall, 0);
    cr_assert_eq(shoot(stage, PP_AT(3, 3), PP_AT(-2.7, 4.3)).wall, 1);
    pp_stage_destroy(stage);
}

Test(trace, a_circle_of_partial_cover_is_met_on_the_way_out_only_from_inside)
{
    pp_stage *stage = pp_stage_create(20, 20);
    pp_stage_circle(stage, PP_AT(10, 10), 2 * PP_ONE)->traits.cover = PP_WHOLE / 2;
    pp_stage_open(stage);
    pp_ray ray = {.from = {10 * PP_ONE, 10 * PP_ONE, PP_ONE},
                  .to = {14 * PP_ONE, 10 * PP_ONE, PP_ONE},
                  .origin = PP_AT(10, 10)};
    cr_assert_eq(pp_trace(&stage->world->scene, &ray).part, PP_UNIT / 2);
    ray.origin = PP_AT(2, 10);
    cr_assert_eq(pp_trace(&stage->world->scene, &ray).part, PP_NEVER);
    pp_stage_destroy(stage);
}

/// From nothing to two tiles, with each order of size as likely as any other.
static pp_vec2 any_nudge(pp_random *random)
{
    const int32_t most = (1 << pp_random_between(random, 0, 17)) - 1;
    const pp_fixed x = pp_random_between(random, -most, most);
    return (pp_vec2){x, pp_random_between(random, -most, most)};
}

/// At or near a cell's corner, or a segment's end or middle.
static pp_vec2 awkward_point(pp_random *random, const pp_stage *stage)
{
    const pp_wall_index *index = &stage->level.index;
    pp_vec2 at = pp_random_point(random, &stage->map);
    if (pp_random_chance(random, 25)) {
        at = (pp_vec2){at.x >> PP_CELL_BITS << PP_CELL_BITS, at.y >> PP_CELL_BITS << PP_CELL_BITS};
    } else if (index->segment_count > 0) {
        const pp_segment *segment =
            &index->segments[pp_random_between(random, 0, index->segment_count - 1)];
        const pp_part part = pp_random_between(random, -PP_UNIT / 2, PP_UNIT / 2 * 3);
        at = pp_lerp2(segment->a, segment->b, pp_clamp(part, 0, PP_UNIT));
    }
    return pp_add2(at, any_nudge(random));
}

static pp_stage *awkward_stage(pp_random *random)
{
    const int32_t side = pp_random_chance(random, 10) ? 300 : pp_random_between(random, 3, 30);
    pp_stage *stage = pp_stage_create(side, pp_random_between(random, 3, side));
    for (int32_t left = pp_random_between(random, 1, 40); left > 0; left--) {
        const pp_vec2 a = awkward_point(random, stage);
        const pp_vec2 near = pp_add2(a, any_nudge(random));
        pp_wall *wall = pp_stage_wall(
            stage, a, pp_random_chance(random, 70) ? near : awkward_point(random, stage));
        if (pp_random_chance(random, 20))
            wall->traits.top = pp_random_between(random, 0, 3 * PP_ONE);
        if (pp_random_chance(random, 10)) wall->traits.bottom = pp_min(wall->traits.top, PP_ONE);
    }
    pp_stage_open(stage);
    return stage;
}

Test(trace, the_sieves_rounding_changes_no_grazing_ray)
{
    int stopped = 0, clear = 0;
    PP_FOR_SEEDS(300) {
        pp_random random = {seed};
        pp_stage *stage = awkward_stage(&random);
        for (int n = 0; n < 2000; n++) {
            pp_ray ray = {.kind = (pp_ray_kind)pp_random_between(&random, 0, 2)};
            const pp_vec2 from = awkward_point(&random, stage), aim = awkward_point(&random, stage);
            const pp_vec2 by = n % 4 == 0 ? any_nudge(&random) : pp_sub2(aim, from);
            const pp_vec2 to = pp_add2(from, pp_scale2(by, pp_random_between(&random, 1, 2), 1));
            ray.from = pp_at_height(from, PP_ONE + any_nudge(&random).x / 3);
            ray.to = pp_at_height(to, ray.from.z + pp_abs(any_nudge(&random).x));
            const pp_contact expected = trace_portably(stage, &ray);
            const pp_contact got = pp_trace(&stage->world->scene, &ray);
            PP_CHECK(are_equal(&ray, got, expected) && got.frontage == expected.frontage);
            ++*(expected.part == PP_NEVER ? &clear : &stopped);
        }
        pp_stage_destroy(stage);
    }
    cr_assert(stopped > 100000 && clear > 100000);
}
