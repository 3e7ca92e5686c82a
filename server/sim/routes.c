#include "server/sim/routes.h"

#include "common/space/passage.h"
#include "common/space/stride.h"
#include "server/sim/traffic.h"
#include "server/sim/turns.h"

enum { GIVE_UP_SECONDS = 3 };

void pp_route_end(pp_world *world, pp_body *body)
{
    pp_route *route = pp_route_of(world, body);
    if (route->stage == PP_ROUTE_IDLE) return;
    route->stage = PP_ROUTE_IDLE;
    pp_long_search *long_search = pp_lane_of(world, body);
    if (long_search->slot == pp_slot_of(world, body)) long_search->slot = PP_NONE;
    // On a grid, a step once begun is finished.
    if (world->rules->movement == PP_MOVEMENT_FREE) body->motion.stride = PP_NO_STRIDE;
}

void pp_route_fail(pp_world *world, pp_body *body, pp_refusal reason)
{
    pp_route_end(world, body);
    pp_refuse(world, body, reason);
}

/// In turns a unit keeps to the path that it was priced for, or stops.
static void ask_for_path(pp_world *world, pp_route *route, bool detour)
{
    if (world->rules->has_turns) {
        pp_route_fail(world, &world->bodies[route - world->routes], PP_REFUSED_BLOCKED);
        return;
    }
    route->stage = PP_ROUTE_ASKED;
    route->asked_tick = world->tick;
    route->detour = detour;
}

int32_t pp_route_goal_of(const pp_world *world, const pp_order *order)
{
    const pp_terrain *terrain = &world->def.level->terrain;
    const pp_fixed z = order->parts & PP_ORDER_GOTO_Z ? order->goal_z : PP_NO_BOTTOM;
    const pp_solid *goal = pp_terrain_storey(terrain, order->goal_i, order->goal_j, z);
    return goal ? (int32_t)(goal - terrain->solids) : PP_NONE;
}

void pp_route_begin(pp_world *world, pp_body *body, const pp_order *order)
{
    const int32_t node = pp_route_goal_of(world, order);
    body->move = (pp_vec2){0, 0};
    if (node == PP_NONE) {
        pp_route_fail(world, body, PP_REFUSED_NO_PATH);
        return;
    }
    pp_route *route = pp_route_of(world, body);
    // A held mouse button repeats the order, which must not start a long search over.
    if (route->stage != PP_ROUTE_IDLE && route->goal == node) return;
    pp_route_end(world, body);
    *route = (pp_route){.goal = node, .last = node, .least_steps_left = INT32_MAX};
    ask_for_path(world, route, false);
}

/// It is not where its path says, or the path has closed. That counts against it, so that it
/// cannot go on for ever.
static void start_over(pp_world *world, pp_route *route)
{
    route->stalled_ticks += world->rules->tick_rate / 4;
    ask_for_path(world, route, false);
}

static void reach_node(pp_world *world, pp_body *body, pp_route *route, int32_t node)
{
    route->last = node;
    if (route->next_node++ >= 0) {
        route->steps = pp_min(route->steps, INT32_MAX - 1) + 1;
        route->steps_left = pp_max(route->steps_left - 1, 0);
        if (world->rules->has_turns) pp_actions_note_step(world, body, node);
    }
    if (route->steps_left < route->least_steps_left) {
        route->least_steps_left = route->steps_left;
        route->stalled_ticks = 0;
    }
    if (node == route->goal) {
        pp_event event = pp_body_event(world, PP_EVENT_ARRIVE, body);
        event.steps = route->steps;
        pp_emit(world, event);
        pp_route_end(world, body);
    } else if (route->next_node == route->node_count) {
        ask_for_path(world, route, false);
    }
}

static int32_t node_ahead(const pp_route *route)
{
    return route->next_node < 0 ? route->last : route->nodes[route->next_node];
}

static void note_arrival(pp_world *world, pp_body *body, pp_route *route)
{
    const pp_terrain *terrain = &world->def.level->terrain;
    const pp_solid *ahead = &terrain->solids[node_ahead(route)];
    if (!pp_equal2(pp_plan(body->motion.at), pp_solid_centre(ahead))) return;
    if (pp_terrain_storey(terrain, ahead->i, ahead->j, body->motion.at.z) == ahead)
        reach_node(world, body, route, node_ahead(route));
    else
        start_over(world, route);
}

static pp_stride next_stride(void *context)
{
    pp_world *world = ((pp_follower *)context)->world;
    pp_body *body = ((pp_follower *)context)->body;
    pp_route *route = pp_route_of(world, body);
    if (route->stage == PP_ROUTE_WALKING) note_arrival(world, body, route);
    if (route->stage != PP_ROUTE_WALKING || world->turn.halted) return PP_NO_STRIDE;

    const pp_solid *solids = world->def.level->terrain.solids;
    const pp_mover mover = pp_mover_of(world, body);
    const int32_t node = node_ahead(route);
    const pp_passage passage =
        route->next_node < 0 ? PP_PASSAGE_WALK
                             : pp_passage_between(&mover, &solids[route->last], &solids[node]);
    const bool steps_in_turn = world->rules->has_turns && route->next_node >= 0;
    if (passage == PP_PASSAGE_NONE || (steps_in_turn && pp_node_is_taken(&mover, node))) {
        start_over(world, route);
        return PP_NO_STRIDE;
    }
    if (world->rules->movement == PP_MOVEMENT_GRID && pp_node_is_taken(&mover, node))
        return PP_NO_STRIDE;
    // Several that made for one tile at once would wedge each other round it.
    if (route->next_node >= 0 && pp_node_is_claimed(world, body, node)) return PP_NO_STRIDE;
    if (steps_in_turn) {
        body->aim = pp_angle_of(
            pp_sub2(pp_solid_centre(&solids[node]), pp_solid_centre(&solids[route->last])));
        body->pitch = 0;
    }
    return (pp_stride){node, passage == PP_PASSAGE_JUMP};
}

pp_guide pp_route_guide(pp_follower *follower)
{
    const bool idle = pp_route_of(follower->world, follower->body)->stage == PP_ROUTE_IDLE;
    return (pp_guide){idle ? NULL : next_stride, follower};
}

/// Of two travellers that meet, the younger gives way first, or both would step aside together.
static int32_t patience_ticks(const pp_world *world, const pp_body *body)
{
    const pp_vec2 at = pp_plan(body->motion.at);
    const int64_t reach = (int64_t)pp_body_type(world, body)->radius + 2 * PP_ONE;
    pp_crowd_query near = pp_crowd_near(world->scene.crowd, pp_box_around(at, at, reach));
    bool has_right_of_way = false;
    for (int32_t slot; (slot = pp_crowd_next(&near)) >= 0;)
        has_right_of_way |=
            world->bodies[slot].birth > body->birth && world->routes[slot].stage != PP_ROUTE_IDLE;
    return has_right_of_way ? world->rules->tick_rate / 2 : world->rules->tick_rate / 5;
}

void pp_route_watch_progress(pp_world *world, pp_body *body, const pp_motion_report *report)
{
    pp_route *route = pp_route_of(world, body);
    if (route->stage == PP_ROUTE_IDLE || world->turn.halted) return;
    const pp_mover mover = pp_mover_of(world, body);
    const bool under_way = route->stage == PP_ROUTE_WALKING || route->detour;
    const bool still = pp_is_zero2(pp_plan(body->moved)) && body->moved.z == 0;
    if (report->landed && body->motion.stride.jump && pp_stride_needs_jump(&mover, &body->motion)) {
        // Its jump came to nothing, although it was moving all the while.
        route->stalled_ticks += world->rules->tick_rate * 3 / 4;
        route->waiting_ticks = world->rules->tick_rate;
    } else if (under_way && (report->stalled || still)) {
        route->stalled_ticks++;
        route->waiting_ticks++;
    } else {
        route->waiting_ticks = 0;
    }
    if (route->stalled_ticks >= GIVE_UP_SECONDS * world->rules->tick_rate) {
        pp_route_fail(world, body, PP_REFUSED_BLOCKED);
    } else if (route->stage == PP_ROUTE_WALKING && route->waiting_ticks > 0 &&
               route->waiting_ticks >= patience_ticks(world, body)) {
        route->waiting_ticks = 0;
        ask_for_path(world, route, true);
    }
}
