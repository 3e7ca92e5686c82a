// The exact areas against dense sampling, in floating point and from the rules alone.
#include "server/sim/slash_box.h"
#include "tests/scenes/checks.h"

#include <math.h>

TestSuite(melee, .timeout = 120);

static double radians(double degrees)
{
    return degrees * M_PI / 180;
}

/// In the swinger's frame, with the aim along +x.
static bool swing_covers(const pp_swing *swing, double x, double y)
{
    const double inner = pp_real(swing->inner), reach = pp_real(swing->reach),
                 half = radians(pp_real(swing->angle)) / 2;
    y = fabs(y);
    if (hypot(x, y) <= inner) return true;
    if (hypot(x, y) > reach) return false;
    if (atan2(y, x) <= half) return true;
    const double tangent = half + acos(inner / reach);
    return atan2(y, x) <= tangent && x * cos(tangent) + y * sin(tangent) <= inner;
}

static bool swing_touches(const pp_swing *swing, double x, double y, double radius)
{
    if (hypot(x, y) <= radius) return true;
    for (int n = 0; n < 1500; n++)
        if (swing_covers(swing, x + radius * cos(n * M_PI / 750), y + radius * sin(n * M_PI / 750)))
            return true;
    return false;
}

Test(melee, the_exact_sector_agrees_with_dense_sampling)
{
    int hits = 0, misses = 0;
    PP_FOR_SEEDS(3000) {
        pp_random random = {seed};
        pp_swing swing = {.inner = pp_random_between(&random, PP_ONE / 8, 2 * PP_ONE)};
        swing.reach = pp_random_between(&random, PP_ONE, 4 * PP_ONE);
        swing.angle = pp_random_between(&random, 0, 18) * 20 * PP_ONE;
        const pp_angle aim = pp_random_heading(&random), bearing = pp_random_heading(&random);
        const pp_fixed distance = pp_random_between(&random, 0, 4 * PP_ONE),
                       radius = pp_random_between(&random, PP_ONE / 20, PP_ONE);
        const pp_vec2 local = pp_along2(pp_direction_of(bearing), distance);
        const pp_vec2 centre =
            pp_add2(PP_AT(10, 10), pp_along2(pp_direction_of(aim + bearing), distance));
        pp_area area;
        pp_vec2 at;
        pp_area_of_swing(&area, &swing, PP_AT(10, 10), aim);
        const bool hit = pp_area_touches_disc(&area, centre, radius, &at);
        PP_CHECK(hit == swing_touches(&swing, pp_real(local.x), pp_real(local.y),
                                      pp_real(radius) + (hit ? 0.01 : -0.01)));
        PP_CHECK(!hit || pp_length2(pp_sub2(at, centre)) <= radius + 8);
        ++*(hit ? &hits : &misses);
    }
    cr_assert(hits > 500 && misses > 500);
}

typedef struct target {
    double x, y, z, radius, height;
} target;

/// How near the box comes to a cylinder at one age, for an attacker at the origin that aims along
/// +x.
static double slash_gap(const pp_blade *blade, double pitch, double age, target body)
{
    const pp_vec3 a = blade->ends[0], b = blade->ends[1];
    const double drag = pp_real(blade->drag), turn = radians(pp_real(blade->spin)) * age;
    const double flown = pp_real(blade->speed) * (drag > 0 ? (1 - exp(-drag * age)) / drag : age);
    const double scale = 1 + (pp_real(blade->grow) - 1) * age / ((double)blade->lifetime_us / 1e6);
    const double span[] = {pp_real(b.x - a.x), pp_real(b.y - a.y), pp_real(b.z - a.z)},
                 across = hypot(span[1], span[2]);
    const double x = body.x * cos(turn) + body.y * sin(turn),
                 y = body.y * cos(turn) - body.x * sin(turn);
    double least = INFINITY;
    for (int n = 0; n < 121 * 9 * 9; n++) {
        const int layer = n / 121 % 9, sheet = n / 121 / 9;
        const double along = (n % 121 / 120.0 - 0.5) * scale,
                     deep = (layer / 8.0 - 0.5) * pp_real(blade->depth);
        const double thick = (sheet / 8.0 - 0.5) * pp_real(blade->thickness) / across;
        const double dx = pp_real(a.x + b.x) / 2 + flown * cos(pitch) + along * span[0] + deep - x;
        const double dy = pp_real(a.y + b.y) / 2 + along * span[1] + thick * span[2] - y;
        const double z =
            pp_real(a.z + b.z) / 2 + flown * sin(pitch) + along * span[2] - thick * span[1];
        least = fmin(least, fmax(sqrt(dx * dx + dy * dy) - body.radius,
                                 fmax(body.z - z, z - body.z - body.height)));
        if (least > 8) break;
    }
    return least;
}

static void draw_blade(pp_random *random, pp_blade *blade)
{
    for (int n = 0; n < 2; n++) {
        blade->ends[n].x = pp_random_between(random, 0, PP_ONE);
        blade->ends[n].y = pp_random_between(random, PP_ONE / 8, PP_ONE) * (2 * n - 1);
        blade->ends[n].z = pp_random_between(random, PP_HALF, 2 * PP_ONE);
    }
    blade->speed = pp_random_between(random, 0, 8) * PP_ONE;
    blade->drag = pp_random_between(random, 0, 2) * 3 * PP_ONE;
    blade->spin = pp_random_between(random, -1, 1) * 200 * PP_ONE;
    blade->grow = pp_random_between(random, PP_HALF, 2 * PP_ONE);
}

Test(melee, a_slash_agrees_with_dense_sampling)
{
    int hits = 0, misses = 0;
    PP_FOR_SEEDS(200) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(20, 20);
        stage->rules.gravity = 0;
        stage->rules.tick_rate = seed % 2 ? 60 : 10;
        pp_blade *blade = &pp_stage_weapon(stage, PP_WEAPON_SLASH)->blade;
        draw_blade(&random, blade);
        pp_unit_type *type = pp_stage_unit_type(stage);
        type->radius = pp_random_between(&random, PP_ONE / 10, PP_HALF);
        type->height = pp_random_between(&random, PP_ONE / 4, PP_ONE);
        pp_stage_open(stage);
        const pp_angle aim = pp_random_heading(&random);
        const int32_t pitch = pp_random_between(&random, -10, 30);
        pp_vec3 local = {.x = pp_random_between(&random, 0, 2 * PP_ONE)};
        local.y = pp_random_between(&random, -PP_ONE, PP_ONE);
        local.z = pp_random_between(&random, 0, 2 * PP_ONE);
        const pp_vec2 offset = pp_add2(pp_along2(pp_direction_of(aim), local.x),
                                       pp_along2(pp_right_of(pp_direction_of(aim)), local.y));
        const pp_body *attacker = pp_stage_spawn(stage, 0, 0, PP_AT(10, 10));
        pp_stage_spawn_at(stage, 1, 1, pp_at_height(pp_add2(PP_AT(10, 10), offset), local.z));
        pp_stage_order(stage, attacker, PP_ORDER_PITCH)->pitch = PP_DEGREES(pitch);
        pp_stage_fire(stage, attacker, 0, aim);
        pp_stage_run(stage, 20);

        const target body = {pp_real(local.x), pp_real(local.y), pp_real(local.z),
                             pp_real(type->radius), pp_real(type->height)};
        double gap = INFINITY;
        for (int n = 0; n <= 80 && gap > -0.04; n++)
            gap = fmin(gap, slash_gap(blade, radians(pitch), 0.25 * n / 80, body));
        PP_CHECK(stage->seen[PP_EVENT_HIT] == 1 ? gap < 0.04
                                                : stage->seen[PP_EVENT_HIT] == 0 && gap > -0.04);
        ++*(stage->seen[PP_EVENT_HIT] ? &hits : &misses);
        pp_stage_destroy(stage);
    }
    cr_assert(hits > 40 && misses > 40, "%d hits, %d misses", hits, misses);
}

Test(melee, no_blow_lands_through_a_wall)
{
    int64_t hits = 0;
    PP_FOR_SEEDS(100) {
        pp_random random = {seed};
        pp_stage *stage = pp_stage_create(PP_ROOM_MAP_SIDE, PP_ROOM_MAP_SIDE);
        const pp_room room = pp_add_random_room(stage, &random);
        pp_stage_weapon(stage, PP_WEAPON_SECTOR)->swing =
            (pp_swing){8 * PP_ONE, 30 * PP_ONE, 200 * PP_ONE, (int32_t)seed % 2 * 50, 64, 0};
        pp_blade *blade = &pp_stage_weapon(stage, PP_WEAPON_SLASH)->blade;
        blade->speed = 15 * PP_ONE;
        blade->grow = 10 * PP_ONE;
        stage->rules.friendly_fire = true;
        pp_stage_open(stage);
        pp_vec3 at;
        while (stage->world->body_extent < 60)
            if (pp_stage_find_room(stage, &random, 0, &at)) pp_stage_spawn_at(stage, 0, 0, at);
        for (int32_t tick = 0; tick < 60; tick++) {
            pp_stage_fire(stage, &stage->world->bodies[tick], tick % 4 == 0,
                          pp_random_heading(&random));
            for (const pp_event *event = stage->events.items;
                 event < stage->events.items + stage->events.count; event++)
                PP_CHECK(
                    event->kind != PP_EVENT_HIT ||
                    pp_room_holds(&room,
                                  pp_plan(pp_world_body(stage->world, event->unit)->motion.at)) ==
                        pp_room_holds(
                            &room, pp_plan(pp_world_body(stage->world, event->target)->motion.at)));
        }
        hits += stage->seen[PP_EVENT_HIT];
        pp_stage_destroy(stage);
    }
    cr_assert_gt(hits, 10000);
}

Test(melee, an_attack_wears_a_wall_once_and_not_the_one_behind)
{
    for (int kind = PP_WEAPON_SLASH; kind <= PP_WEAPON_SECTOR; kind++) {
        pp_stage *stage = pp_stage_create(20, 20);
        pp_stage_polyline(stage, (pp_vec2[]){PP_AT(8, 0), PP_AT(8, 8), PP_AT(8, 20)}, 3)
            ->traits.strength = 10;
        pp_stage_wall(stage, PP_AT(8.2, 0), PP_AT(8.2, 20))->traits.strength = 10;
        pp_weapon *weapon = pp_stage_weapon(stage, (pp_weapon_kind)kind);
        weapon->power = 3;
        weapon->count = 3;
        weapon->blade.speed = 8 * PP_ONE;
        pp_stage_open(stage);
        pp_stage_fire(stage, pp_stage_spawn(stage, 0, 0, PP_AT(7, 8)), 0, 0);
        pp_stage_run(stage, 30);
        cr_assert(stage->world->walls[0].strength == 7 && stage->world->walls[1].strength == 10);
        pp_stage_destroy(stage);
    }
}

Test(melee, recoil_is_off_a_cliff_or_the_edge_but_not_off_a_step_or_a_ramp)
{
    const struct {
        double height, slope, aim, push_x;
    } cases[] = {{2, 0, 30, -2}, {0.25, 0, 30, 0}, {2.5, 1, 0, 0}, {2, 0, 180, 2}};
    for (size_t n = 0; n < 2 * PP_COUNT_OF(cases); n++) {
        pp_stage *stage = pp_stage_create(20, 20);
        pp_stage_tiles(stage, (pp_rect){2, 0, 5, 20}, PP_TILES(cases[n / 2].height))->slope.x =
            PP_TILES(cases[n / 2].slope);
        stage->rules.units[0].friction = 0;
        pp_weapon *weapon = pp_stage_weapon(stage, n % 2 ? PP_WEAPON_SLASH : PP_WEAPON_SECTOR);
        weapon->impulse = 160 * PP_ONE;
        weapon->blade.speed = 8 * PP_ONE;
        pp_stage_open(stage);
        const pp_body *body = pp_stage_spawn(stage, 0, 0, PP_AT(1, 10));
        pp_stage_fire(stage, body, 0,
                      n % 2 && cases[n / 2].aim < 90 ? 0 : PP_DEGREES(cases[n / 2].aim));
        pp_stage_run(stage, 10);
        cr_assert_float_eq(pp_real(body->motion.push.x), cases[n / 2].push_x, 0.001, "case %zu", n);
        cr_assert_float_eq(pp_real(body->motion.push.y), 0, 0.001, "case %zu", n);
        pp_stage_destroy(stage);
    }
}

Test(melee, bodies_placed_alike_tie_and_the_older_is_hit)
{
    for (int n = 0; n < 4; n++) {
        pp_stage *stage = pp_stage_create(20, 20);
        pp_stage_weapon(stage, PP_WEAPON_SECTOR)->swing.sort =
            n & 2 ? PP_SORT_ANGLE : PP_SORT_DISTANCE;
        pp_stage_open(stage);
        const pp_body *older = pp_stage_spawn(stage, 0, 1, PP_AT(11.3, n & 1 ? 10.8 : 9.4));
        pp_stage_spawn(stage, 0, 1, PP_AT(11.3, n & 1 ? 9.4 : 10.8));
        pp_stage_fire(stage, pp_stage_spawn(stage, 0, 0, PP_AT(10, 10.1)), 0, 0);
        cr_assert_eq(pp_stage_event(stage, PP_EVENT_HIT)->target, older->id);
        pp_stage_destroy(stage);
    }
}

Test(melee, a_thrust_along_the_aim_has_width)
{
    pp_stage *stage = pp_stage_create(20, 20);
    pp_blade *spear = &pp_stage_weapon(stage, PP_WEAPON_SLASH)->blade;
    spear->ends[0] = (pp_vec3){0, 0, PP_ONE};
    spear->ends[1] = (pp_vec3){2 * PP_ONE, 0, PP_ONE};
    pp_stage_open(stage);
    const pp_body *grazed = pp_stage_spawn(stage, 0, 1, PP_AT(11, 10.39));
    pp_stage_spawn(stage, 0, 1, PP_AT(11, 9.59));
    pp_stage_fire(stage, pp_stage_spawn(stage, 0, 0, PP_AT(10, 10)), 0, 0);
    cr_assert(stage->seen[PP_EVENT_HIT] == 1 &&
              pp_stage_event(stage, PP_EVENT_HIT)->target == grazed->id);
    pp_stage_destroy(stage);
}
