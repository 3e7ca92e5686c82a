// What holds in any turn-based match. tests/scenarios/turns has the rules one by one.
#include "server/sim/reach.h"
#include "server/sim/state.h"
#include "server/sim/workings.h"
#include "tests/scenes/busy.h"
#include "tests/scenes/checks.h"
#include "tests/scenes/random_maps.h"

TestSuite(turns, .timeout = 200);

static uint8_t bytes[1 << 17];

static pp_stage *busy(uint64_t seed)
{
    return pp_busy_create_in_turns(seed, (pp_movement)(seed % 2), (pp_turn_order)(seed / 2 % 2));
}

Test(turns, saving_and_loading_at_every_tick_equals_never_stopping)
{
    int in_lobby = 0, halted = 0, queued = 0;
    PP_FOR_SEEDS(4) {
        pp_stage *steady = busy(seed), *relay[] = {busy(seed), busy(seed)};
        for (int tick = 0; tick < 1000; tick++) {
            pp_error error;
            pp_busy_step(steady);
            pp_busy_step(relay[tick % 2]);
            PP_CHECK(pp_world_hash(relay[tick % 2]->world) == pp_world_hash(steady->world));
            const size_t size = pp_world_save(relay[tick % 2]->world, bytes, sizeof bytes);
            PP_CHECK(pp_world_load(relay[1 - tick % 2]->world, bytes, size, &error));
            in_lobby += pp_world_in_lobby(steady->world);
            halted += steady->world->turn.halted;
            queued += steady->world->turn.waiting_count > 0;
        }
        pp_stage_destroy(steady);
        pp_stage_destroy(relay[0]);
        pp_stage_destroy(relay[1]);
    }
    cr_assert(in_lobby > 0 && halted > 0 && queued > 0);
}

static int32_t walkers(const pp_world *world)
{
    int32_t count = 0;
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        count += world->routes[slot].stage != PP_ROUTE_IDLE;
    return count;
}

Test(turns, one_unit_of_the_right_team_acts_at_a_time_and_turns_keep_coming)
{
    PP_FOR_SEEDS(4) {
        pp_stage *stage = busy(seed);
        const pp_world *world = stage->world;
        for (int tick = 0, turn_ticks = 0; tick < 2700; tick++) {
            const int32_t team = world->turn.team;
            const bool flying = world->bullet_count > 0 || world->slash_count > 0;
            pp_busy_step(stage);
            const pp_event *fire = pp_stage_event(stage, PP_EVENT_FIRE);
            const pp_body *attacker = fire ? pp_world_body(world, fire->unit) : NULL;
            const bool reacts = pp_stage_event(stage, PP_EVENT_REACTION) != NULL;
            PP_CHECK(walkers(world) <= 1);
            PP_CHECK(!fire || !flying || pp_stage_event(stage, PP_EVENT_ROUND_START));
            if (attacker && stage->rules.weapons[fire->weapon].kind != PP_WEAPON_HITSCAN)
                PP_CHECK((attacker->team != team) == reacts);
            turn_ticks = pp_stage_event(stage, PP_EVENT_TURN) ? 0 : turn_ticks + 1;
            PP_CHECK(turn_ticks < 30 * stage->rules.tick_rate);
        }
        PP_CHECK(stage->seen[PP_EVENT_TURN] > 10);
        pp_stage_destroy(stage);
    }
}

Test(turns, a_damaged_save_is_refused_or_safe_to_step)
{
    PP_FOR_SEEDS(2) {
        pp_random random = {seed};
        pp_stage *stage = busy(seed), *copy = busy(seed);
        while (stage->world->tick < 200 || stage->world->turn.waiting_count == 0)
            pp_busy_step(stage);
        int loaded = 0;
        for (int n = 0; n < 600; n++) {
            pp_error error;
            const int32_t size = (int32_t)pp_world_save(stage->world, bytes, sizeof bytes);
            bytes[pp_random_between(&random, size - 300, size - 1)] =
                (uint8_t)pp_random_between(&random, 0, 127);
            if (!pp_world_load(copy->world, bytes, (size_t)size, &error)) continue;
            loaded++;
            for (int tick = 0; tick < 5; tick++) pp_busy_step(copy);
        }
        PP_CHECK(loaded > 0 && loaded < 600);
        pp_stage_destroy(stage);
        pp_stage_destroy(copy);
    }
}

static pp_stage *rough_ground(pp_random *random, pp_movement movement)
{
    pp_stage *stage = pp_stage_create(16, 16);
    pp_add_random_terrain(stage, random, 10, true);
    pp_add_random_walls(stage, random, 10);
    stage->rules.has_turns = true;
    stage->rules.turns = (pp_turn_rules){.settle_us = 5000000};
    stage->rules.movement = movement;
    stage->rules.tick_rate = 20;
    stage->rules.units[0].move_points = 4 * PP_ONE;
    pp_stage_open(stage);
    for (int n = 0; n < 12; n++) {
        pp_vec3 at;
        if (!pp_stage_find_room(stage, random, 0, &at)) continue;
        const pp_mover mover = {&stage->world->scene, stage->rules.units, PP_NONE};
        const int32_t node = pp_search_start_in_crowd(&mover, at);
        const pp_solid *solids = stage->level.terrain.solids;
        if (node != PP_NONE)
            pp_stage_spawn_at(stage, 0, n % 2,
                              pp_at_height(pp_solid_centre(&solids[node]), solids[node].top));
    }
    return stage;
}

/// Returns whether it arrived, and leaves the world as it was.
static bool try_goto(pp_stage *stage, const pp_body *body, const pp_solid *goal, pp_fixed *paid)
{
    const size_t size = pp_world_save(stage->world, bytes, sizeof bytes);
    const int64_t arrivals = stage->seen[PP_EVENT_ARRIVE];
    pp_order *order = pp_stage_order(stage, body, PP_ORDER_GOTO | PP_ORDER_GOTO_Z);
    order->goal_i = goal->i, order->goal_j = goal->j, order->goal_z = goal->top;
    do pp_stage_step(stage);
    while (stage->world->turn.phase == PP_TURN_PLAYING_OUT);
    *paid = stage->rules.units[0].move_points - body->allowance.move;
    pp_error error;
    cr_assert(pp_world_load(stage->world, bytes, size, &error));
    return stage->seen[PP_EVENT_ARRIVE] > arrivals;
}

Test(turns, a_goto_arrives_at_exactly_the_tiles_in_reach_for_the_stated_cost)
{
    int reached = 0, refused = 0;
    PP_FOR_SEEDS(20) {
        pp_random random = {seed};
        pp_stage *stage = rough_ground(&random, (pp_movement)(seed % 2));
        const pp_terrain *terrain = &stage->level.terrain;
        const pp_body *body = stage->world->bodies;
        for (int32_t node = 0; node < terrain->solid_count && body->allowance.active; node++) {
            const pp_solid *goal = &terrain->solids[node];
            if (pp_terrain_storey(terrain, goal->i, goal->j, goal->top) != goal) continue;
            const pp_reach reach = pp_reach_survey(stage->world, body);
            const bool listed = pp_reach_includes(&reach, node);
            const int64_t cost = listed ? pp_search_cost(reach.search, node) : 0;
            pp_fixed paid;
            PP_CHECK(try_goto(stage, body, goal, &paid) == listed);
            PP_CHECK(paid == cost);
            reached += listed;
            refused += !listed;
        }
        pp_stage_destroy(stage);
    }
    cr_assert(reached > 100 && refused > 100);
}
