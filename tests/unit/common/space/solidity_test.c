// No body ever ends a tick inside anything. The checks use floating point, and none of our
// geometry.
#include "tests/scenes/checks.h"
#include "tests/scenes/closed_room.h"

#include <math.h>

TestSuite(solidity, .timeout = 120);

static const double tolerance = 0.001;

typedef struct shape {
    double x, y, feet, head, radius, step;
} shape;

static shape shape_of(const pp_world *world, const pp_body *body)
{
    const pp_unit_type *type = pp_body_type(world, body);
    const pp_vec3 at = body->motion.at;
    return (shape){pp_real(at.x),         pp_real(at.y),
                   pp_real(at.z),         pp_real(at.z + type->height),
                   pp_real(type->radius), pp_real(type->step)};
}

static double distance_to_wall(const pp_wall *wall, shape body)
{
    if (wall->point_count == 0)
        return fabs(hypot(body.x - pp_real(wall->centre.x), body.y - pp_real(wall->centre.y)) -
                    pp_real(wall->radius));
    double least = INFINITY;
    for (int32_t n = 0; n + 1 < wall->point_count; n++) {
        const double x = body.x - pp_real(wall->points[n].x),
                     y = body.y - pp_real(wall->points[n].y);
        const double dx = pp_real(wall->points[n + 1].x - wall->points[n].x);
        const double dy = pp_real(wall->points[n + 1].y - wall->points[n].y);
        const double along = fmin(fmax((x * dx + y * dy) / (dx * dx + dy * dy + 1e-30), 0), 1);
        const double distance = hypot(x - along * dx, y - along * dy);
        if (dx != 0 || dy != 0) least = fmin(least, distance);
    }
    return least;
}

static bool is_in_wall(const pp_world *world, shape body)
{
    for (int32_t n = 0; n < world->def.level->map->wall_count; n++) {
        const pp_wall *wall = &world->def.level->map->walls[n];
        if (!(world->walls[n].blocks & PP_BLOCKS_BODIES)) continue;
        if (pp_real(wall->traits.top) < body.feet + body.step + tolerance) continue;
        if (pp_real(wall->traits.bottom) > body.head - tolerance) continue;
        if (distance_to_wall(wall, body) < body.radius - tolerance) return true;
    }
    return false;
}

/// On a slope the uphill side of a body is in the ground by design, so there only its axis counts.
static bool is_in_terrain(const pp_terrain *terrain, shape body, bool slopes)
{
    if (fmin(fmin(body.x, terrain->width - body.x), fmin(body.y, terrain->height - body.y)) <
        body.radius - tolerance)
        return true;
    for (const pp_solid *solid = terrain->solids; solid < terrain->solids + terrain->solid_count;
         solid++) {
        if (solid->kind == PP_TILE_VOID || fabs(solid->i - body.x) > 3 ||
            fabs(solid->j - body.y) > 3)
            continue;
        const double x = fmin(fmax(body.x, solid->i), solid->i + 1),
                     y = fmin(fmax(body.y, solid->j), solid->j + 1);
        const double distance = hypot(x - body.x, y - body.y);
        if (distance > body.radius - tolerance) continue;
        const double tilt = pp_real(solid->slope.x) * (x - solid->i - 0.5) +
                            pp_real(solid->slope.y) * (y - solid->j - 0.5);
        const double allowance = pp_real(PP_SEAM) * 3 + (slopes ? 1.6 * 1.42 * distance : 0);
        if (pp_real(solid->top) + tilt > body.feet + allowance &&
            pp_real(solid->bottom) + tilt < body.head - tolerance)
            return true;
    }
    return false;
}

static bool is_in_body(const pp_world *world, const pp_body *body)
{
    const shape a = shape_of(world, body);
    for (const pp_body *other = world->bodies; other < body; other++) {
        const shape b = shape_of(world, other);
        if (other->hp > 0 &&
            fmin(a.head, b.head) - fmax(a.feet, b.feet) > pp_real(PP_SEAM) + tolerance &&
            hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius - tolerance)
            return true;
    }
    return false;
}

static void populate(pp_stage *stage, pp_random *random)
{
    for (int n = 0; n < 3; n++) {
        pp_unit_type *type = pp_stage_unit_type(stage);
        type->radius = pp_random_between(random, PP_TILES(0.05), PP_TILES(0.9));
        type->height = type->eye = pp_random_between(random, 1, 8) * (PP_ONE / 4);
        type->speed = pp_random_between(random, 1, 25) * PP_ONE;
        type->jump = pp_random_between(random, 1, 6) * PP_HALF;
        type->jump_curve = n == 0 ? PP_JUMP_EASE : PP_JUMP_PARABOLA;
        type->bounce = pp_random_between(random, 0, 1) * PP_WHOLE;
    }
    pp_stage_open(stage);
    for (int32_t n = 0; n < 20; n++) {
        pp_ruling spawn = {.kind = PP_RULING_SPAWN, .type = n % 4, .player = PP_NONE};
        spawn.push = pp_along2(pp_direction_of(pp_random_heading(random)), n * n * PP_HALF);
        if (pp_stage_find_room(stage, random, spawn.type, &spawn.at))
            *pp_stage_ruling(stage, PP_RULING_SPAWN) = spawn;
        pp_stage_step(stage);
    }
}

Test(solidity, no_body_ever_ends_inside_a_solid)
{
    int64_t landings = 0;
    PP_FOR_SEEDS(120) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(12, 12);
        stage->rules.tick_rate = seed % 3 == 0 ? 10 : 60;
        pp_add_random_terrain(stage, &random, 14, seed % 2);
        pp_add_random_walls(stage, &random, 8);
        populate(stage, &random);
        const pp_world *world = stage->world;
        for (int tick = 0; tick < 300; tick++) {
            for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent;
                 body++) {
                if (body->hp == 0) continue;
                PP_CHECK(!is_in_wall(world, shape_of(world, body)));
                PP_CHECK(!is_in_terrain(&stage->level.terrain, shape_of(world, body), seed % 2));
                PP_CHECK(!is_in_body(world, body));
                if (!pp_random_chance(&random, 4)) continue;
                const uint32_t extra = pp_random_chance(&random, 50) ? PP_ORDER_JUMP : PP_ORDER_USE;
                pp_stage_order(stage, body, PP_ORDER_MOVE | extra)->move =
                    pp_direction_of(pp_random_heading(&random));
            }
            pp_stage_step(stage);
        }
        landings += stage->seen[PP_EVENT_LAND];
        pp_stage_destroy(stage);
    }
    cr_assert_gt(landings, 5000);
}

Test(solidity, no_body_leaves_a_closed_room)
{
    PP_FOR_SEEDS(60) PP_CHECK(pp_fling_in_room(seed, 200).leaks == 0);
}

Test(solidity, no_shot_leaves_a_closed_room)
{
    int64_t ricochets = 0;
    PP_FOR_SEEDS(150) {
        const pp_room_trial trial = pp_shoot_in_room(seed, 12);
        PP_CHECK(trial.leaks == 0);
        ricochets += trial.ricochets;
    }
    cr_assert_gt(ricochets, 500000);
}
