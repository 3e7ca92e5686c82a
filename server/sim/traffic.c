#include "server/sim/traffic.h"

#include "common/space/sight.h"
#include "common/space/stance.h"
#include "common/space/stride.h"
#include "server/sim/beliefs.h"
#include "server/sim/routes.h"

enum { NEAR = 2 * PP_ONE, FAR = 10 * PP_ONE, MOST_LOOKS = 32, PASSING_PLACE_NODES = 64 };

bool pp_node_is_claimed(const pp_world *world, const pp_body *body, int32_t node)
{
    const pp_mover mover = pp_mover_of(world, body);
    const pp_vec2 centre = pp_solid_centre(&world->def.level->terrain.solids[node]);
    pp_crowd_query near = pp_blockers_near(&mover, pp_box_around(centre, centre, NEAR));
    for (int32_t slot; (slot = pp_next_blocker(&mover, &near)) != PP_NONE;)
        if (world->bodies[slot].motion.stride.node == node) return true;
    return false;
}

static bool is_bystander(const pp_world *world, const pp_body *body, const pp_body *other)
{
    const pp_vec2 apart = pp_sub2(pp_plan(other->motion.at), pp_plan(body->motion.at));
    const pp_fixed distance = pp_max(pp_abs(apart.x), pp_abs(apart.y));
    return distance > NEAR && distance <= FAR && pp_body_is_alive(other) &&
           pp_body_type(world, other)->solid && pp_is_zero2(pp_plan(other->moved)) &&
           pp_route_of(world, other)->stage == PP_ROUTE_IDLE;
}

void pp_avoid_bystanders(const pp_world *world, const pp_body *body, pp_search_def *def)
{
    const pp_terrain *terrain = &world->def.level->terrain;
    const pp_looker viewer = pp_body_looker(world, body);
    int32_t looks = pp_min(MOST_LOOKS, PP_MAX_AVOIDED - 1 - def->avoided_count);
    for (int32_t slot = 0; slot < world->body_extent && looks > 0; slot++) {
        if (!is_bystander(world, body, &world->bodies[slot])) continue;
        looks--;
        const pp_looker other = pp_body_looker(world, &world->bodies[slot]);
        const pp_solid *storey =
            pp_terrain_storey(terrain, pp_floor(other.at.x), pp_floor(other.at.y), other.at.z);
        if (storey && storey != &terrain->solids[def->to] &&
            pp_sees(&world->scene, &viewer, &other))
            def->avoided[def->avoided_count++] = (int32_t)(storey - terrain->solids);
    }
}

/// Whether the node is still to be walked to.
static bool leads_through(const pp_route *route, int32_t node)
{
    if (route->stage == PP_ROUTE_IDLE || (route->stage != PP_ROUTE_WALKING && !route->detour))
        return false;
    for (int32_t n = pp_max(route->next_node, 0); n < route->node_count; n++)
        if (route->nodes[n] == node) return true;
    return false;
}

const pp_route *pp_oncoming_route(const pp_world *world, const pp_body *body)
{
    const pp_mover mover = pp_mover_of(world, body);
    const pp_route *own = pp_route_of(world, body);
    const pp_vec2 at = pp_plan(body->motion.at);
    const pp_body *oldest = NULL;
    pp_crowd_query near =
        pp_blockers_near(&mover, pp_box_around(at, at, (int64_t)mover.type->radius + NEAR));
    for (int32_t slot; (slot = pp_next_blocker(&mover, &near)) != PP_NONE;) {
        const pp_route *other = &world->routes[slot];
        if (leads_through(other, own->last) && leads_through(own, other->last) &&
            (!oldest || world->bodies[slot].birth < oldest->birth))
            oldest = &world->bodies[slot];
    }
    return oldest ? pp_route_of(world, oldest) : NULL;
}

/// The storey straight on from the end of a path, or NULL.
static const pp_solid *storey_beyond(const pp_terrain *terrain, const pp_route *route)
{
    const int32_t last = route->node_count - 1;
    const pp_solid *end = &terrain->solids[route->nodes[last]];
    const pp_solid *before =
        &terrain->solids[last > pp_max(route->next_node, 0) ? route->nodes[last - 1] : route->last];
    return pp_terrain_storey(terrain, 2 * end->i - before->i, 2 * end->j - before->j, end->top);
}

int32_t pp_find_passing_place(pp_world *world, const pp_body *body, const pp_route *oncoming,
                              pp_search_def def)
{
    const pp_terrain *terrain = &world->def.level->terrain;
    const pp_mover mover = pp_mover_of(world, body);
    pp_search *search = world->workings->quick_search;
    // To back up a corridor past the other's goal would be to end up shut in behind it.
    const pp_solid *beyond = storey_beyond(terrain, oncoming);
    if (beyond && def.avoided_count < PP_MAX_AVOIDED)
        def.avoided[def.avoided_count++] = (int32_t)(beyond - terrain->solids);
    def.to = PP_NONE;
    pp_search_begin(search, pp_walls_known_to(world, body), &def);
    pp_search_run(search, PASSING_PLACE_NODES);
    for (int32_t n = 1; n < pp_search_visited_count(search); n++) {
        const int32_t node = pp_search_visited(search, n);
        if (node != oncoming->last && !leads_through(oncoming, node) &&
            !pp_node_is_taken(&mover, node))
            return node;
    }
    return PP_NONE;
}
