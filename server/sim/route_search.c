// Finding a body a path, or a way round what holds it up, within one tick.
#include "common/space/passage.h"
#include "common/space/stride.h"
#include "server/sim/beliefs.h"
#include "server/sim/routes.h"
#include "server/sim/traffic.h"

enum {
    QUICK_NODES = 1024,
    /// Finding where a detour can start costs about as much as visiting this many nodes.
    DETOUR_SETUP_NODES = 256,
    /// A way round looks for other bodies this many tiles away.
    CROWD_RANGE = 2,
    /// If the goal is too far to aim at, it rejoins the old path after this many steps.
    REJOIN_STEPS = 8,
};

int32_t pp_route_start_node(const pp_world *world, const pp_body *body)
{
    if (body->motion.stride.node != PP_NONE) return body->motion.stride.node;
    const pp_mover mover = pp_mover_of(world, body);
    return pp_search_start(&mover, body->motion.at);
}

/// Whether the body is already on the line from one node's centre to the next.
static bool is_on_the_way(const pp_body *body, const pp_solid *from, const pp_solid *to)
{
    const pp_vec2 centre = pp_solid_centre(from);
    const pp_vec2 step = pp_sub2(pp_solid_centre(to), centre);
    const pp_vec2 offset = pp_sub2(pp_plan(body->motion.at), centre);
    return pp_cross2(step, offset) == 0 && pp_dot2(step, offset) > 0 &&
           pp_dot2(step, offset) < pp_dot2(step, step) / 2;
}

void pp_route_follow(pp_world *world, pp_body *body, const pp_search *search, int32_t from,
                     int32_t to)
{
    const pp_solid *solids = world->def.level->terrain.solids;
    pp_route *route = pp_route_of(world, body);
    route->stage = PP_ROUTE_WALKING;
    route->detour = false;
    route->last = from;
    route->steps_left = pp_search_path(search, to, route->nodes, PP_ROUTE_NODES);
    route->node_count = pp_min(route->steps_left, PP_ROUTE_NODES);
    const bool set_out =
        route->node_count > 0 && is_on_the_way(body, &solids[from], &solids[route->nodes[0]]);
    route->next_node = set_out ? 0 : -1;
    if (body->motion.stride.node != from) body->motion.stride = PP_NO_STRIDE;
}

/// Returns the nodes that it cost.
static int32_t search_quickly(pp_world *world, const pp_body *body, const pp_search_def *def,
                              pp_search_status *status)
{
    pp_search *search = world->workings->quick_search;
    pp_search_begin(search, pp_walls_known_to(world, body), def);
    *status = pp_search_run(search, QUICK_NODES);
    return pp_search_visited_count(search);
}

static int32_t find_path(pp_world *world, pp_body *body)
{
    pp_route *route = pp_route_of(world, body);
    const pp_search_def def = {.type = pp_body_type(world, body),
                               .from = pp_route_start_node(world, body),
                               .to = route->goal};
    pp_search_status status = PP_NO_PATH;
    const int32_t cost = def.from == PP_NONE ? 0 : search_quickly(world, body, &def, &status);
    if (status == PP_PATH_FOUND)
        pp_route_follow(world, body, world->workings->quick_search, def.from, def.to);
    else if (status == PP_NO_PATH)
        pp_route_fail(world, body, PP_REFUSED_NO_PATH);
    else
        route->stage = PP_ROUTE_QUEUED;
    return cost;
}

static void avoid_taken_nodes(const pp_world *world, const pp_body *body, pp_search_def *def)
{
    const pp_terrain *terrain = &world->def.level->terrain;
    const pp_mover mover = pp_mover_of(world, body);
    const pp_vec2 at = pp_plan(body->motion.at);
    pp_solids_query near = pp_solids_near(terrain, pp_box_around(at, at, CROWD_RANGE * PP_ONE));
    for (const pp_solid *solid; (solid = pp_solids_next(&near));) {
        const int32_t node = (int32_t)(solid - terrain->solids);
        if (def->avoided_count < PP_MAX_AVOIDED && node != def->to && pp_solid_is_storey(solid) &&
            pp_node_is_taken(&mover, node))
            def->avoided[def->avoided_count++] = node;
    }
    if (def->avoided_count > 0) pp_avoid_bystanders(world, body, def);
}

/// Steps out of the way of a traveller that it has met head on. Returns the nodes that it cost.
static int32_t give_way(pp_world *world, pp_body *body, pp_search_def def)
{
    pp_route *route = pp_route_of(world, body);
    const pp_route *oncoming = pp_oncoming_route(world, body);
    if (!oncoming) return 0;
    // The tile that it is still on is its own, although the other is making for it.
    const pp_mover mover = pp_mover_of(world, body);
    if (pp_search_start(&mover, body->motion.at) == route->last) def.from = route->last;
    const int32_t steps_left = route->steps_left;
    const int32_t place = pp_find_passing_place(world, body, oncoming, def);
    if (place != PP_NONE) {
        pp_route_follow(world, body, world->workings->quick_search, def.from, place);
        // It must come back as far, so none of these steps is progress.
        route->steps_left = 2 * route->steps_left + steps_left;
    }
    return pp_search_visited_count(world->workings->quick_search);
}

/// If there is no way round and nobody to give way to, the body goes on waiting on its old path.
static int32_t find_detour(pp_world *world, pp_body *body)
{
    pp_route *route = pp_route_of(world, body);
    const pp_mover mover = pp_mover_of(world, body);
    pp_search_def def = {.type = mover.type,
                         .from = pp_search_start_in_crowd(&mover, body->motion.at),
                         .to = route->goal};
    route->stage = PP_ROUTE_WALKING;
    route->detour = false;
    if (def.from == PP_NONE) return DETOUR_SETUP_NODES;
    avoid_taken_nodes(world, body, &def);
    // Its goal is the next step and is taken, so there is nothing to go round.
    if (route->steps_left == 1 && pp_node_is_taken(&mover, def.to))
        return DETOUR_SETUP_NODES + give_way(world, body, def);

    pp_search_status status;
    int32_t cost = DETOUR_SETUP_NODES + search_quickly(world, body, &def, &status),
            steps_beyond = 0;
    if (status == PP_NO_PATH && def.avoided_count == 0)
        pp_route_fail(world, body, PP_REFUSED_NO_PATH);
    if (status == PP_SEARCHING && def.avoided_count == 0) {
        // A door has shut on its stride, so it steps back and waits for a long search from there.
        route->stage = PP_ROUTE_QUEUED;
        body->motion.stride = (pp_stride){.node = def.from};
    }
    if (status == PP_SEARCHING && def.avoided_count > 0 && route->node_count > 0) {
        const int32_t rejoin = pp_min(route->next_node + REJOIN_STEPS, route->node_count - 1);
        def.to = route->nodes[rejoin];
        steps_beyond = pp_max(route->steps_left - (rejoin + 1 - pp_max(route->next_node, 0)), 0);
        cost += search_quickly(world, body, &def, &status);
    }
    if (status == PP_PATH_FOUND) {
        pp_route_follow(world, body, world->workings->quick_search, def.from, def.to);
        route->steps_left += steps_beyond;
    } else if (def.avoided_count > 0) {
        cost += give_way(world, body, def);
    }
    return cost;
}

int32_t pp_route_search_quickly(pp_world *world, pp_body *body)
{
    return pp_route_of(world, body)->detour ? find_detour(world, body) : find_path(world, body);
}
