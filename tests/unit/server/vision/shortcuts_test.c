// Clearings, the crowd's counts and a team's grids only save time.
#include "server/sim/state.h"
#include "server/sim/workings.h"
#include "server/vision/eyes.h"
#include "server/vision/vision.h"
#include "tests/scenes/checks.h"
#include "tests/scenes/standard.h"
#include "tests/support/views.h"

#include <string.h>

TestSuite(shortcuts, .timeout = 120);

static void lay_out(pp_stage *stage, pp_random *random)
{
    stage->map.ground = pp_random_between(random, -2, 2) * PP_HALF;
    stage->map.modifiers[stage->map.modifier_count++] = (pp_modifier){"mud", PP_HALF, 0, 0};
    pp_stage_tiles(stage, (pp_rect){8, 8, 4, 4}, stage->map.ground)->modifier = 0;
    pp_add_random_terrain(stage, random, 8, true);
    pp_add_random_walls(stage, random, 12);
}

static void arm(pp_stage *stage, pp_random *random)
{
    pp_unit_type *scout = pp_stage_unit_type(stage);
    scout->radius = pp_random_between(random, PP_SMALLEST, PP_HALF);
    scout->speed = pp_random_between(random, PP_ONE, 20 * PP_ONE);
    scout->sight = pp_random_between(random, 0, 20 * PP_ONE);
    scout->solid = pp_random_chance(random, 70);
    scout->fov = pp_random_chance(random, 50) ? 100 * PP_ONE : 360 * PP_ONE;
    scout->jump_curve = pp_random_chance(random, 30) ? PP_JUMP_EASE : scout->jump_curve;
    pp_weapon *rifle = pp_stage_weapon(stage, PP_WEAPON_BULLET);
    rifle->damage = 8;
    rifle->impulse = pp_random_between(random, 0, 1) * 100 * PP_ONE;
    rifle->ballistics.speed = pp_random_between(random, 5 * PP_ONE, 60 * PP_ONE);
    rifle->ballistics.range = pp_random_between(random, 5 * PP_ONE, 40 * PP_ONE);
    stage->rules.friendly_fire = pp_random_chance(random, 50);
}

/// Mostly open ground. Every other seed has teams that count as large.
static pp_stage *create_match(uint64_t seed)
{
    pp_random random = {seed};
    const int32_t side = seed % 5 == 0 ? 140 : 36;
    pp_stage *stage = pp_stage_create(side, side);
    lay_out(stage, &random);
    arm(stage, &random);
    stage->def.max_bodies = seed % 2 ? 12 : 80;
    pp_stage_open(stage);
    pp_vec3 at;
    for (int32_t n = 0; n < stage->def.max_bodies; n++)
        if (pp_stage_find_room(stage, &random, n / 2 % 2, &at))
            pp_stage_spawn_at(stage, n / 2 % 2, n % 2, at);
    return stage;
}

static void step(pp_stage *stage, pp_random *random)
{
    for (int32_t slot = 0; slot < stage->world->body_extent; slot++) {
        pp_standard_order(stage, &stage->world->bodies[slot], random, PP_STANDARD_TURN, 30);
        pp_order *order = &stage->orders[stage->order_count - 1];
        order->parts |= PP_ORDER_PITCH | (pp_random_chance(random, 2) ? PP_ORDER_JUMP : 0);
        order->pitch = PP_DEGREES(4) * (pp_angle)pp_random_between(random, -1, 1);
    }
    pp_stage_step(stage);
}

static void bar_shortcuts(pp_stage *stage)
{
    stage->level.clearings = (pp_clearings){0};
    stage->world->workings->crowd.widest_radius = 3 * PP_ONE;
}

static bool is_in_order(const pp_view *view)
{
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        for (int32_t n = 1; n < view->tables[table].count; n++)
            if (pp_row_id(pp_view_row(view, table, n - 1)) >=
                pp_row_id(pp_view_row(view, table, n)))
                return false;
    return true;
}

static bool is_of_a_bullet(const pp_view_shot *row, const pp_world *world)
{
    for (const pp_bullet *it = world->bullets; it < world->bullets + world->bullet_count; it++) {
        if (!pp_equal2(pp_plan(it->at), pp_plan(row->at))) continue;
        const pp_view_shot due = {.id = row->id,
                                  .unit = row->unit,
                                  .at = it->at,
                                  .heading = pp_angle_of(pp_plan(it->velocity)),
                                  .speed = (pp_fixed)pp_length2(pp_plan(it->velocity)),
                                  .climb = it->velocity.z};
        if (memcmp(&due, row, sizeof due) == 0) return true;
    }
    return false;
}

Test(shortcuts, change_neither_the_world_nor_a_view)
{
    int64_t cruises = 0, rows = 0;
    PP_FOR_SEEDS(20) {
        pp_stage *twins[] = {create_match(seed), create_match(seed)};
        bar_shortcuts(twins[1]);
        pp_vision *visions[] = {pp_vision_create(twins[0]->world, 0),
                                pp_vision_create(twins[1]->world, 0)};
        const pp_world *world = twins[0]->world;
        const pp_view *view = pp_vision_view(visions[0]);
        pp_random randoms[] = {{seed}, {seed}};
        for (uint32_t tick = 0; tick < 250; tick++) {
            for (int n = 0; n < 2; n++) {
                step(twins[n], &randoms[n]);
                PP_CHECK(pp_vision_update(visions[n], twins[n]->world, &twins[n]->events, tick));
            }
            PP_CHECK(pp_world_hash(world) == pp_world_hash(twins[1]->world));
            PP_CHECK(twins[0]->events.count == twins[1]->events.count);
            PP_CHECK(pp_test_same_view(view, pp_vision_view(visions[1])) && is_in_order(view));
            PP_CHECK(
                pp_test_same_events(pp_vision_events(visions[0]), pp_vision_events(visions[1])));
            for (int32_t n = 0; n < view->shots.count; n++, rows++)
                PP_CHECK(is_of_a_bullet(&view->shots.rows[n], world));
            for (int32_t n = 0; n < world->bullet_count; n++)
                cruises += world->bullets[n].cruise.ticks > 0;
        }
        for (int n = 0; n < 2; n++) {
            pp_vision_destroy(visions[n]);
            pp_stage_destroy(twins[n]);
        }
    }
    cr_assert(cruises > 10000 && rows > 10000);
}

static bool is_shown(const pp_view *view, const pp_body *body)
{
    for (int32_t n = 0; n < view->bodies.count; n++)
        if (pp_equal2(pp_plan(view->bodies.rows[n].at), pp_plan(body->motion.at))) return true;
    return false;
}

static bool is_seen_by_any(const pp_world *world, int32_t team, const pp_body *body)
{
    for (const pp_body *it = world->bodies; it < world->bodies + world->body_extent; it++)
        if (it->team == team && pp_body_sees(world, it->id, body->id)) return true;
    return false;
}

Test(shortcuts, a_large_team_shows_an_enemy_for_just_as_long_as_any_unit_sees_it)
{
    int64_t kept = 0, lost = 0;
    PP_FOR_SEEDS(5) {
        pp_random random = {seed};
        pp_stage *stage = create_match(2 * seed);
        // So that nobody dies, and the team stays large.
        stage->rules.weapons[0].damage = 0;
        const pp_world *world = stage->world;
        pp_vision *vision = pp_vision_create(world, 0);
        bool was_shown[PP_MAX_BODIES] = {false};
        for (uint32_t tick = 0; tick < 250; tick++) {
            step(stage, &random);
            PP_CHECK(pp_vision_update(vision, world, &stage->events, tick));
            for (int32_t slot = 0; slot < world->body_extent; slot++) {
                const pp_body *body = &world->bodies[slot];
                if (body->team == 0 || !pp_body_is_alive(body)) continue;
                const bool shown = is_shown(pp_vision_view(vision), body);
                if (shown || was_shown[slot]) PP_CHECK(shown == is_seen_by_any(world, 0, body));
                kept += was_shown[slot] && shown;
                lost += was_shown[slot] && !shown;
                was_shown[slot] = shown;
            }
        }
        pp_vision_destroy(vision);
        pp_stage_destroy(stage);
    }
    cr_assert(kept > 10000 && lost > 10);
}

Test(shortcuts, the_grid_finds_the_nearest_eye)
{
    PP_FOR_SEEDS(5) {
        pp_random random = {seed};
        pp_stage *stage = create_match(2 * seed);
        pp_eyes eyes;
        pp_eyes_create(&eyes, stage->world, &stage->arena);
        PP_CHECK(pp_eyes_gather(&eyes, stage->world, 0, &stage->arena) &&
                 eyes.count > PP_SMALL_TEAM);
        for (int tries = 0; tries < 2000; tries++) {
            const pp_vec2 at = pp_random_point(&random, &stage->map);
            const int32_t nearest = pp_nearest_eye(&eyes, at);
            const int64_t least = pp_distance_squared(pp_plan(eyes.of_slot[nearest].at), at);
            for (const int16_t *slot = eyes.slots; slot < eyes.slots + eyes.count; slot++)
                PP_CHECK(pp_distance_squared(pp_plan(eyes.of_slot[*slot].at), at) >=
                         least + (*slot < nearest));
        }
        pp_stage_destroy(stage);
    }
}

Test(shortcuts, a_heap_of_bodies_too_many_to_count_is_never_taken_for_empty)
{
    enum { BODIES = 300 };
    pp_arena arena = {0};
    pp_crowd crowd;
    const pp_vec2 at = PP_AT(5.5, 5.5);
    cr_assert(pp_crowd_create(&crowd, BODIES, &arena));
    for (int32_t n = 0; n < 2 * BODIES - 1; n++) {
        if (n < BODIES)
            pp_crowd_put(&crowd, n, (pp_cylinder){pp_at_height(at, 0), PP_ONE / 4, PP_ONE, true});
        else
            pp_crowd_remove(&crowd, n - BODIES);
        cr_assert_not(pp_crowd_is_clear(&crowd, at, at, 0, PP_NONE));
    }
    cr_assert(pp_crowd_is_clear(&crowd, at, at, 0, BODIES - 1));
    pp_arena_free(&arena);
}
