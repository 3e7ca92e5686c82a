// Searches take turns on a budget of nodes. Most end at once, as quick searches; the rest queue to
// be the long search, so that a hopeless one holds up neither the tick nor short orders. Each team
// has a lane with a budget and a long search of its own, so that it can neither delay another's
// orders nor learn of them from the wait.
#include "server/sim/beliefs.h"
#include "server/sim/phases.h"
#include "server/sim/routes.h"

enum {
    /// For each of one or two lanes. More lanes divide what two would have.
    NODES_PER_SECOND = 240000,
    /// Setting a search up costs about as much as visiting this many nodes.
    SETUP_NODES = 64,
};

static pp_body *longest_waiting(pp_world *world, const pp_long_search *lane, pp_route_stage stage)
{
    pp_body *first = NULL;
    uint32_t longest = 0;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_route *route = &world->routes[slot];
        if (route->stage != stage || pp_lane_of(world, &world->bodies[slot]) != lane) continue;
        if (first && world->tick - route->asked_tick <= longest) continue;
        first = &world->bodies[slot];
        longest = world->tick - route->asked_tick;
    }
    return first;
}

void pp_long_search_begin(const pp_world *world, pp_long_search *running)
{
    const pp_body *body = &world->bodies[running->slot];
    const pp_search_def def = {.type = pp_body_type(world, body),
                               .from = running->from,
                               .to = pp_route_of(world, body)->goal};
    pp_search_begin(running->search, running->walls, &def);
}

static void start_long_search(pp_world *world, pp_long_search *running, pp_body *body)
{
    running->from = pp_route_start_node(world, body);
    if (running->from == PP_NONE) {
        pp_route_fail(world, body, PP_REFUSED_NO_PATH);
        return;
    }
    running->slot = pp_slot_of(world, body);
    pp_wall_states_copy(world->def.level, running->walls, pp_walls_known_to(world, body));
    pp_long_search_begin(world, running);
}

static void search_long(pp_world *world, pp_long_search *running, int32_t budget)
{
    while (budget > 0) {
        if (running->slot == PP_NONE) {
            pp_body *next = longest_waiting(world, running, PP_ROUTE_QUEUED);
            if (!next) return;
            start_long_search(world, running, next);
            budget -= SETUP_NODES;
            continue;
        }
        pp_body *body = &world->bodies[running->slot];
        const int32_t visited = pp_search_visited_count(running->search);
        const pp_search_status status = pp_search_run(running->search, budget);
        budget -= pp_search_visited_count(running->search) - visited;
        if (status == PP_SEARCHING) return;
        running->slot = PP_NONE;
        if (status == PP_PATH_FOUND)
            pp_route_follow(world, body, running->search, running->from,
                            pp_route_of(world, body)->goal);
        else
            pp_route_fail(world, body, PP_REFUSED_NO_PATH);
    }
}

static bool is_any_waiting(const pp_world *world)
{
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        if (world->routes[slot].stage == PP_ROUTE_ASKED ||
            world->routes[slot].stage == PP_ROUTE_QUEUED)
            return true;
    return false;
}

void pp_routes_search(pp_world *world)
{
    if (!is_any_waiting(world)) return;
    const pp_workings *workings = world->workings;
    const int32_t half =
        NODES_PER_SECOND / pp_max(workings->lane_count, 2) / world->rules->tick_rate;
    for (int32_t n = 0; n < workings->lane_count; n++) {
        pp_long_search *lane = &workings->long_searches[n];
        int32_t budget = half;
        for (pp_body *body; budget > 0 && (body = longest_waiting(world, lane, PP_ROUTE_ASKED));)
            budget -= SETUP_NODES + pp_route_search_quickly(world, body);
        search_long(world, lane, half + pp_max(budget, 0));
    }
}
