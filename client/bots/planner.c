#include "client/bots/planner.h"

#include "client/bots/doors.h"
#include "client/bots/footwork.h"
#include "client/bots/haunts.h"
#include "common/base/hash.h"

enum {
    SEARCH_NODES = 2048,
    /// Keeps the server's own search for a leg short.
    LONGEST_LEG = 40,
    /// A door further along than this may have been shut since it was seen.
    TRUSTED_STEPS = 3,
    /// In tiles: a way that gains less is no way.
    LEAST_GAIN = 3,
    /// Seconds before a door off the grid is worth trying again.
    DOORWAY_REST = 10,
};

typedef struct planning {
    pp_thought *thought;
    pp_search *search;
    const pp_solid *solids;
    pp_scene opened;
    int32_t from, to;
} planning;

static int32_t steps_between(const pp_solid *a, const pp_solid *b)
{
    return pp_abs(a->i - b->i) + pp_abs(a->j - b->j);
}

/// The view has a row for each wall that differs from the map.
static void patch_breaches(const pp_thought *thought, bool known)
{
    const pp_map *map = thought->scene.level->map;
    for (int32_t n = 0; n < thought->view->walls.count; n++) {
        const pp_view_wall *row = &thought->view->walls.rows[n];
        const pp_wall *wall = &map->walls[row->id];
        thought->bot->piece->walls[row->id] =
            pp_wall_state_of(wall, known ? row->strength : wall->traits.strength, true);
    }
}

/// Where there is no storey, the floor's solid still gives the search its direction.
static int32_t node_near(const pp_thought *thought, pp_vec3 at)
{
    const pp_terrain *terrain = &thought->scene.level->terrain;
    const int32_t i = pp_clamp(pp_floor(at.x), 0, terrain->width - 1);
    const int32_t j = pp_clamp(pp_floor(at.y), 0, terrain->height - 1);
    const pp_solid *storey = pp_terrain_storey(terrain, i, j, at.z);
    if (!storey) return j * terrain->width + i;
    if (i != pp_floor(at.x) || j != pp_floor(at.y)) return (int32_t)(storey - terrain->solids);
    // A tile's centre can be across a wall from the point.
    const pp_mover mover = pp_thought_mover(thought);
    const pp_vec3 feet = pp_at_height(pp_plan(at), pp_solid_top(storey, pp_plan(at)));
    const int32_t node = pp_search_start(&mover, feet);
    return node != PP_NONE ? node : (int32_t)(storey - terrain->solids);
}

/// `arrived` says whether the leg gets all the way to `node`.
static pp_leg leg_towards(const planning *plan, int32_t node, bool *arrived)
{
    int32_t path[LONGEST_LEG];
    const int32_t steps = pp_search_path(plan->search, node, path, LONGEST_LEG);
    pp_leg leg = {.node = plan->from, .door = PP_NONE};
    for (int32_t n = 0; n < pp_min(steps, LONGEST_LEG); n++) {
        const pp_solid *here = &plan->solids[leg.node], *next = &plan->solids[path[n]];
        leg.door = pp_bot_door_between(plan->thought, here, next, n < TRUSTED_STEPS);
        leg.front = pp_solid_centre(here);
        leg.back = pp_solid_centre(next);
        if (leg.door != PP_NONE) break;
        leg.node = path[n];
    }
    *arrived = leg.node == node;
    return leg;
}

static bool was_visited(const planning *plan, int32_t node)
{
    for (int32_t n = pp_search_visited_count(plan->search) - 1; n >= 0; n--)
        if (pp_search_visited(plan->search, n) == node) return true;
    return false;
}

/// Paths run between tiles' centres, so a door that straddles two tiles is on none. This finds the
/// best one that leads out of what the search could reach.
static bool leg_through_doorway(const planning *plan, pp_leg *leg)
{
    const pp_thought *thought = plan->thought;
    pp_doorway doorways[PP_MOST_DOORWAYS];
    const int32_t count = pp_bot_find_doorways(thought, &plan->opened, doorways);
    const int32_t patience = pp_bot_draw(thought->bot, 0, 2 * DOORWAY_REST);
    int64_t least = INT64_MAX;
    for (const pp_doorway *doorway = doorways; doorway < doorways + count; doorway++) {
        const int near = was_visited(plan, doorway->nodes[0]) ? 0 : 1;
        if (!was_visited(plan, doorway->nodes[near]) || was_visited(plan, doorway->nodes[!near]))
            continue;
        const int32_t age =
            pp_trail_age(&thought->bot->memory, pp_trail_door(doorway->door), thought->now_ms);
        const int64_t cost =
            pp_search_cost(plan->search, doorway->nodes[near]) / PP_ONE +
            steps_between(&plan->solids[doorway->nodes[!near]], &plan->solids[plan->to]) - age / 4;
        if (age < patience || cost >= least) continue;
        least = cost;
        bool arrived;
        *leg = leg_towards(plan, doorway->nodes[near], &arrived);
        if (arrived)
            *leg = (pp_leg){leg->node, doorway->door, doorway->sides[near], doorway->sides[!near],
                            true,      false};
    }
    return least != INT64_MAX;
}

static int32_t nearest_visited(const planning *plan)
{
    const pp_solid *goal = &plan->solids[plan->to];
    int32_t best = plan->from;
    for (int32_t n = 0; n < pp_search_visited_count(plan->search); n++) {
        const int32_t node = pp_search_visited(plan->search, n);
        if (steps_between(&plan->solids[node], goal) < steps_between(&plan->solids[best], goal))
            best = node;
    }
    return best;
}

static int32_t stalest_visited(const planning *plan)
{
    const pp_thought *thought = plan->thought;
    const uint64_t salt = (uint64_t)pp_bot_draw(thought->bot, 0, INT32_MAX - 1);
    int32_t best = plan->from, most = -1;
    for (int32_t n = 1; n < pp_search_visited_count(plan->search); n++) {
        const int32_t node = pp_search_visited(plan->search, n);
        const pp_solid *solid = &plan->solids[node];
        const int32_t appeal = pp_trail_age(&thought->bot->memory,
                                            pp_trail_place(pp_place_on(solid)), thought->now_ms) +
                               (int32_t)(pp_hash_add(salt, (uint64_t)node) >> 59);
        if (appeal <= most || pp_modifier_harms(thought->scene.level->map, solid->modifier))
            continue;
        most = appeal;
        best = node;
    }
    return best;
}

static pp_way_plan search_way(const planning *plan, bool approach)
{
    const pp_search_def def = {.type = plan->thought->type, .from = plan->from, .to = plan->to};
    pp_search_begin(plan->search, plan->opened.walls, &def);
    const pp_search_status status = pp_search_run(plan->search, SEARCH_NODES);
    pp_way_plan result = {.outcome = PP_PLAN_MADE};
    bool arrived;
    if (status == PP_PATH_FOUND) {
        result.leg = leg_towards(plan, plan->to, &arrived);
        result.leg.last = arrived;
        return result;
    }
    const pp_solid *goal = &plan->solids[plan->to];
    const int32_t nearest = nearest_visited(plan);
    const bool gains = steps_between(&plan->solids[nearest], goal) + LEAST_GAIN <=
                       steps_between(&plan->solids[plan->from], goal);
    const bool on_course = gains && status == PP_SEARCHING;
    if (!on_course && leg_through_doorway(plan, &result.leg)) return result;
    if (on_course || (gains && approach)) {
        result.leg = leg_towards(plan, nearest, &arrived);
        return result;
    }
    return (pp_way_plan){PP_PLAN_NO_WAY,
                         .elsewhere = pp_place_on(&plan->solids[stalest_visited(plan)])};
}

pp_way_plan pp_bot_plan(pp_thought *thought, pp_vec3 goal, bool approach)
{
    const pp_mover mover = pp_thought_mover(thought);
    const planning plan = {.thought = thought,
                           .search = thought->bot->piece->search,
                           .solids = thought->scene.level->terrain.solids,
                           .opened = {thought->scene.level, thought->bot->piece->walls, NULL},
                           .from = pp_search_start(&mover, thought->own->at),
                           .to = node_near(thought, goal)};
    if (plan.from == PP_NONE) return (pp_way_plan){.outcome = PP_PLAN_LOST};
    patch_breaches(thought, true);
    const pp_way_plan result = search_way(&plan, approach);
    patch_breaches(thought, false);
    return result;
}
