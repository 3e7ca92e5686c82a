#include "tests/bench/skirmish.h"

#include "common/content/content.h"
#include "tests/bench/bench.h"
#include "tests/scenes/random_maps.h"
#include "tests/scenes/standard.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SQUAD = 25, TILES_PER_BODY = 64 };

/// Too many orders for a branch predictor to learn, and time for the air to fill with bullets.
enum { LEAST_ORDERS = 40000, LEAST_TICKS = 150 };

static void look(pp_skirmish *match)
{
    const pp_world *world = match->stage->world;
    for (int32_t team = 0; team < 2; team++)
        if (!pp_vision_update(match->visions[team], world, &match->stage->events, world->tick - 1))
            abort();
}

/// `heap_before` is from before the stage opened.
static pp_skirmish rehearse(pp_stage *stage, int32_t trigger_ticks, size_t heap_before)
{
    const int32_t count = stage->world->body_extent;
    pp_skirmish match = {.stage = stage, .order_ticks = pp_max(LEAST_ORDERS / count, LEAST_TICKS)};
    stage->rules.fog = true;
    for (int32_t team = 0; team < 2; team++)
        match.visions[team] = pp_vision_create(stage->world, team);
    const size_t order_count = (size_t)count * (size_t)match.order_ticks;
    match.orders = PP_ARENA_NEW(&stage->arena, pp_order, 2 * order_count);
    assert(match.visions[0] && match.visions[1] && match.orders);
    pp_random random = {1};
    for (int32_t tick = 0; tick < match.order_ticks; tick++) {
        for (int32_t slot = 0; slot < count; slot++)
            pp_standard_order(stage, &stage->world->bodies[slot], &random, PP_STANDARD_TURN,
                              trigger_ticks);
        memcpy(&match.orders[tick * count], stage->orders, (size_t)count * sizeof(pp_order));
        pp_stage_step(stage);
        look(&match);
    }
    for (size_t n = 0; n < order_count; n++) {
        match.orders[order_count + n] = match.orders[n];
        match.orders[n].move = pp_negate2(match.orders[n].move);
    }
    match.order_ticks *= 2;
    match.heap_bytes = pp_bench_heap_bytes() - heap_before - 2 * order_count * sizeof(pp_order);
    return match;
}

pp_skirmish pp_skirmish_standard(void)
{
    const size_t heap_before = pp_bench_heap_bytes();
    return rehearse(pp_standard_create(1), PP_STANDARD_TRIGGER_TICKS, heap_before);
}

static void add_body(pp_stage *stage, pp_random *random, int32_t player, int32_t place)
{
    pp_vec3 at;
    while (!pp_stage_find_room(stage, random, 0, &at)) continue;
    if (place == 0) {
        pp_ruling *join = pp_stage_ruling(stage, PP_RULING_JOIN);
        join->player = player;
        join->team = player % 2;
    }
    *pp_stage_ruling(stage, PP_RULING_SPAWN) = (pp_ruling){.kind = PP_RULING_SPAWN,
                                                           .player = player,
                                                           .team = player % 2,
                                                           .squad_place = place,
                                                           .at = at,
                                                           .aim = (pp_angle)pp_random_next(random)};
    pp_stage_step(stage);
}

static pp_skirmish populate(pp_stage *stage, int32_t bodies, int32_t squad, int32_t trigger_ticks)
{
    pp_random random = {2};
    pp_standard_arm(stage);
    stage->rules.squad_size = squad;
    stage->def.max_bodies = bodies;
    stage->def.max_shots = 8 * bodies;
    const size_t heap_before = pp_bench_heap_bytes();
    pp_stage_open(stage);
    for (int32_t n = 0; n < bodies; n++) add_body(stage, &random, n / squad, n % squad);
    return rehearse(stage, trigger_ticks, heap_before);
}

pp_skirmish pp_skirmish_on_real_map(void)
{
    pp_stage *stage = pp_stage_create(1, 1);
    pp_error error;
    if (!pp_map_load(pp_map_source(NULL), &stage->arena, &stage->map, &error)) abort();
    return populate(stage, PP_STANDARD_PLAYERS, 1, PP_STANDARD_TRIGGER_TICKS);
}

pp_skirmish pp_skirmish_of_crowd(int32_t bodies, int32_t walls, int32_t trigger_ticks)
{
    pp_random random = {3};
    const int32_t side = (int32_t)pp_sqrt((uint64_t)bodies * TILES_PER_BODY);
    pp_stage *stage = pp_stage_create(side, side);
    const pp_fixed far = side * PP_ONE - PP_HALF;
    const pp_vec2 corners[] = {{PP_HALF, PP_HALF}, {far, PP_HALF}, {far, far}, {PP_HALF, far}};
    for (int32_t n = 0; n < 4; n++) pp_stage_wall(stage, corners[n], corners[(n + 1) % 4]);
    for (int32_t n = 4; n < walls; n++) {
        const pp_fixed x = pp_random_between(&random, 3 * PP_ONE, far - 3 * PP_ONE);
        const pp_vec2 at = {x, pp_random_between(&random, 3 * PP_ONE, far - 3 * PP_ONE)};
        const pp_dir2 along = pp_direction_of(pp_random_heading(&random));
        // Too thin to hold a body, which the peers' solid circles could not.
        if (n % 4 == 0)
            pp_stage_circle(stage, at, PP_ONE / 4);
        else
            pp_stage_wall(stage, at, pp_add2(at, pp_along2(along, PP_TILES(2.25))));
    }
    for (int32_t n = 0; n < walls; n++) stage->map.walls[n].traits.surface = PP_SURFACE_SMOOTH;
    return populate(stage, bodies, SQUAD, trigger_ticks);
}

void pp_skirmish_free(pp_skirmish *match)
{
    for (int32_t team = 0; team < 2; team++) pp_vision_destroy(match->visions[team]);
    pp_stage_destroy(match->stage);
}

const pp_order *pp_skirmish_orders(const pp_skirmish *match, int32_t tick)
{
    return &match->orders[tick % match->order_ticks * match->stage->world->body_extent];
}

void pp_skirmish_tick(pp_skirmish *match)
{
    pp_world *world = match->stage->world;
    const pp_input input = {.orders = pp_skirmish_orders(match, match->ticks_played++),
                            .order_count = world->body_extent};
    pp_world_step(world, &input, &match->stage->events);
    match->bullet_ticks += world->bullet_count;
    look(match);
}
