#include "common/space/passage.h"
#include "common/space/placement.h"
#include "tests/scenes/checks.h"

TestSuite(search, .timeout = 120);

enum { SIDE = 12, MOST_NODES = SIDE * SIDE * (PP_MAX_STOREYS + 1) };

/// With no heap and no estimate. INT64_MAX where there is no path.
static void dijkstra(const pp_mover *mover, int32_t from, int64_t *costs)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    bool done[MOST_NODES] = {0};
    for (int32_t node = 0; node < terrain->solid_count; node++)
        costs[node] = node == from ? 0 : INT64_MAX;
    for (int32_t node = from; node != PP_NONE;) {
        const pp_solid *here = &terrain->solids[node];
        const int64_t so_far = costs[node];
        done[node] = true;
        node = PP_NONE;
        for (int32_t next = 0; next < terrain->solid_count; next++) {
            const pp_solid *to = &terrain->solids[next];
            if (pp_abs(to->i - here->i) + pp_abs(to->j - here->j) == 1 &&
                pp_passage_between(mover, here, to) != PP_PASSAGE_NONE)
                costs[next] = pp_min64(costs[next], so_far + to->cost);
            if (!done[next] && costs[next] < (node == PP_NONE ? INT64_MAX : costs[node]))
                node = next;
        }
    }
}

static pp_stage *random_stage(pp_random *random)
{
    static const int32_t tick_rates[] = {10, 30, 60, 120};
    pp_stage *stage = pp_stage_create(SIDE, SIDE);
    stage->rules.tick_rate = tick_rates[pp_random_between(random, 0, 3)];
    stage->rules.movement = (pp_movement)pp_random_chance(random, 25);
    pp_unit_type *type = stage->rules.units;
    if (pp_random_chance(random, 40)) type->radius = pp_random_between(random, 1, 8) * PP_ONE / 10;
    type->jump_curve = (pp_jump_curve)pp_random_chance(random, 25);
    pp_add_random_terrain(stage, random, 18, true);
    pp_add_random_walls(stage, random, 7);
    pp_stage_open(stage);
    return stage;
}

static bool walks_to(pp_stage *stage, const pp_body *body, const pp_solid *goal, int32_t steps)
{
    pp_order *order = pp_stage_order(stage, body, PP_ORDER_GOTO | PP_ORDER_GOTO_Z);
    order->goal_i = goal->i;
    order->goal_j = goal->j;
    order->goal_z = goal->top;
    for (int32_t ticks = (2 * steps + 2) * stage->rules.tick_rate; ticks > 0; ticks--) {
        pp_stage_step(stage);
        const pp_event *arrival = pp_stage_event(stage, PP_EVENT_ARRIVE);
        if (arrival)
            return arrival->steps == steps &&
                   pp_equal2(pp_plan(arrival->at), pp_solid_centre(goal));
    }
    return false;
}

Test(search, a_path_costs_what_dijkstra_finds_and_can_be_walked)
{
    int found = 0, hopeless = 0;
    int64_t jumps = 0;
    PP_FOR_SEEDS(400) {
        pp_random random = {seed};
        pp_stage *stage = random_stage(&random);
        const pp_terrain *terrain = &stage->level.terrain;
        const pp_mover mover = {&stage->world->scene, stage->rules.units, 0};
        pp_search *search = pp_search_create(&stage->level, &stage->arena);
        pp_vec3 at;
        const pp_body *body =
            pp_stage_find_room(stage, &random, 0, &at) ? pp_stage_spawn_at(stage, 0, 0, at) : NULL;
        for (int trip = 0; body && body->motion.grounded && trip < 8; trip++) {
            const pp_search_def def = {.type = mover.type,
                                       .from = pp_search_start(&mover, body->motion.at),
                                       .to =
                                           pp_random_between(&random, 0, terrain->solid_count - 1)};
            if (def.from == PP_NONE) break;
            int64_t costs[MOST_NODES];
            dijkstra(&mover, def.from, costs);
            pp_search_begin(search, stage->world->walls, &def);
            while (pp_search_run(search, 7) == PP_SEARCHING) continue;
            const bool has_path = pp_search_run(search, 1) == PP_PATH_FOUND;
            PP_CHECK(has_path == (costs[def.to] != INT64_MAX));
            ++*(has_path ? &found : &hopeless);
            if (!has_path) continue;
            PP_CHECK(pp_search_cost(search, def.to) == costs[def.to]);
            PP_CHECK(walks_to(stage, body, &terrain->solids[def.to],
                              pp_search_path(search, def.to, NULL, 0)));
        }
        jumps += stage->seen[PP_EVENT_JUMP];
        pp_stage_destroy(stage);
    }
    cr_assert(found > 600 && hopeless > 600 && jumps > 200);
}

Test(search, without_a_goal_it_visits_exactly_what_is_within_the_cost)
{
    PP_FOR_SEEDS(50) {
        pp_random random = {seed};
        pp_stage *stage = random_stage(&random);
        const pp_mover mover = {&stage->world->scene, stage->rules.units, PP_NONE};
        pp_vec3 at;
        pp_stage_find_room(stage, &random, 0, &at);
        const pp_search_def def = {.type = mover.type,
                                   .from = pp_search_start(&mover, at),
                                   .to = PP_NONE,
                                   .max_cost = 6 * PP_ONE};
        if (def.from != PP_NONE) {
            int64_t costs[MOST_NODES] = {0};
            dijkstra(&mover, def.from, costs);
            pp_search *search = pp_search_create(&stage->level, &stage->arena);
            pp_search_begin(search, stage->world->walls, &def);
            PP_CHECK(pp_search_run(search, MOST_NODES) == PP_NO_PATH);
            int32_t within = 0;
            for (int32_t node = 0; node < stage->level.terrain.solid_count; node++)
                within += costs[node] <= def.max_cost;
            PP_CHECK(pp_search_visited_count(search) == within);
            for (int32_t n = 0; n < within; n++)
                PP_CHECK(pp_search_cost(search, pp_search_visited(search, n)) ==
                         costs[pp_search_visited(search, n)]);
        }
        pp_stage_destroy(stage);
    }
}
