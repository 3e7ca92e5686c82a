#include "client/bots/turn_ground.h"

#include "client/bots/doors.h"
#include "client/bots/footwork.h"
#include "client/bots/goals.h"
#include "client/bots/haunts.h"
#include "client/bots/turn_odds.h"
#include "common/space/trace.h"

/// Worth is in hundredths of a hit point.
enum {
    MOST_TILES = 256,
    WAY_STEPS = 96,
    SEARCH_NODES = 4096,
    ARRIVED = 2 * PP_ONE,
    /// Of one step along the way: with an enemy in sight, for each quiet cycle, and for a mode.
    STEP_WORTH = 60,
    BOLDNESS = 300,
    DUTY = 1500,
    HARM = 5000,
    /// It does not get up for less.
    INERTIA = 40,
    SHELTER_DISTANCE = PP_FIXED(9, 10),
};

typedef struct way {
    pp_vec3 goal;
    int64_t step_worth;
    /// From where the unit stands.
    int32_t nodes[WAY_STEPS + 1], count;
} way;

static const pp_solid *storey_at(const pp_thought *thought, int32_t i, int32_t j, pp_fixed z)
{
    return pp_terrain_storey(&thought->scene.level->terrain, i, j, z);
}

/// A lead is kept as the unit's haunt, since a turn can outlast a bot's memory of it.
static pp_vec3 find_quarry(pp_thought *thought, const pp_foes *foes)
{
    pp_unit_mind *mind = thought->mind;
    pp_lead *lead = pp_memory_best_lead(&thought->bot->memory, thought->own->at, thought->now_ms);
    if (lead && pp_thought_distance(thought, pp_plan(lead->at)) < ARRIVED) *lead = (pp_lead){0};
    if (foes->count > 0 || (lead && lead->noted_ms != 0))
        mind->haunt = foes->count > 0 ? foes->bodies[0]->at : lead->at;
    else if (mind->haunt_until_ms == 0 ||
             pp_thought_distance(thought, pp_plan(mind->haunt)) < ARRIVED)
        mind->haunt = pp_bot_choose_haunt(thought);
    mind->haunt_until_ms = INT64_MAX;
    return mind->haunt;
}

static int32_t nearest_visited(const pp_thought *thought, const pp_search *search, pp_vec3 goal)
{
    int32_t nearest = PP_NONE;
    int64_t least = INT64_MAX;
    for (int32_t n = 0; n < pp_search_visited_count(search); n++) {
        const int32_t node = pp_search_visited(search, n);
        const pp_vec2 centre = pp_solid_centre(&thought->scene.level->terrain.solids[node]);
        const int64_t distance = pp_distance_squared(centre, pp_plan(goal));
        if (distance < least) nearest = node;
        least = pp_min64(least, distance);
    }
    return nearest;
}

/// With every door taken as open.
static void trace_way(pp_thought *thought, const pp_solid *start, way *path)
{
    const pp_level_scratch *piece = thought->bot->piece;
    const pp_solid *solids = thought->scene.level->terrain.solids;
    const pp_solid *end =
        storey_at(thought, pp_floor(path->goal.x), pp_floor(path->goal.y), path->goal.z);
    const pp_search_def def = {.type = thought->type,
                               .from = (int32_t)(start - solids),
                               .to = end ? (int32_t)(end - solids) : PP_NONE};
    pp_search_begin(piece->search, piece->walls, &def);
    const bool found = pp_search_run(piece->search, SEARCH_NODES) == PP_PATH_FOUND;
    const int32_t last = found ? def.to : nearest_visited(thought, piece->search, path->goal);
    path->nodes[0] = def.from;
    path->count =
        1 + pp_min(pp_search_path(piece->search, last, path->nodes + 1, WAY_STEPS), WAY_STEPS);
    if (path->count == 1) thought->mind->haunt_until_ms = 0;
}

static way plan_way(pp_thought *thought, const pp_foes *foes, const pp_solid *start,
                    bool can_attack)
{
    const pp_goal goal = pp_bot_goal(thought);
    const int32_t quiet = thought->bot->turn.stand_off.quiet_cycles;
    way path = {.goal = find_quarry(thought, foes), .step_worth = STEP_WORTH + BOLDNESS * quiet};
    if (foes->count == 0) path.step_worth += BOLDNESS;
    if (foes->count > 0 && !can_attack)
        path.step_worth = thought->bot->turn.stand_off.attacked ? 0 : BOLDNESS * quiet;
    if (goal.kind == PP_GOAL_REACH || (goal.kind == PP_GOAL_GUARD && foes->count == 0))
        path = (way){.goal = goal.at, .step_worth = DUTY};
    trace_way(thought, start, &path);
    return path;
}

/// A tile beside the way counts as a step less than the one that it is reached from.
static int32_t progress_of(const way *path, int32_t node, int32_t progress_before)
{
    for (int32_t n = 0; n < path->count; n++)
        if (path->nodes[n] == node) return n;
    return progress_before - 1;
}

static bool is_sheltered_from(const pp_thought *thought, pp_vec3 at, pp_vec3 danger)
{
    const pp_vec2 ahead =
        pp_along2(pp_direction2(pp_sub2(pp_plan(danger), pp_plan(at))), SHELTER_DISTANCE);
    const pp_fixed chest = at.z + thought->type->height / 2;
    const pp_ray ray = {.kind = PP_RAY_SHOT,
                        .from = pp_at_height(pp_plan(at), chest),
                        .to = pp_at_height(pp_add2(pp_plan(at), ahead), chest),
                        .origin = pp_plan(at)};
    return pp_trace(&thought->scene, &ray).part != PP_NEVER;
}

typedef struct danger {
    /// From all of the foes, and from those on overwatch.
    int64_t all, watched;
} danger;

static danger danger_at(const pp_thought *thought, const pp_foes *foes, pp_vec3 at)
{
    danger sum = {0};
    for (int32_t n = 0; n < foes->count; n++) {
        const pp_view_points *points =
            pp_view_find(thought->view, PP_TABLE_POINTS, foes->bodies[n]->id);
        const int64_t threat = pp_bot_threat(thought, foes->bodies[n], at);
        sum.all += threat;
        if (points && points->overwatch != PP_NONE) sum.watched += threat;
    }
    return sum;
}

/// What each tile inherits from the one before it on its path.
typedef struct approach {
    int32_t progress;
    int64_t risk;
} approach;

typedef struct survey {
    const pp_thought *thought;
    pp_foes foes;
    way path;
    int32_t action_points;
} survey;

/// Fills in `here`. `before` is NULL for the tile that the unit is on.
static int64_t worth_of(const survey *of, const pp_solid *storey, const approach *before,
                        approach *here)
{
    const pp_thought *thought = of->thought;
    const pp_vec3 at = pp_place_on(storey);
    const danger threat = danger_at(thought, &of->foes, at);
    const int32_t node = (int32_t)(storey - thought->scene.level->terrain.solids);
    const bool harms = pp_modifier_harms(thought->scene.level->map, storey->modifier);
    *here = (approach){0};
    if (before)
        *here = (approach){progress_of(&of->path, node, before->progress),
                           pp_max64(before->risk, threat.watched / 2 + harms * HARM)};
    const bool sheltered = of->foes.count == 0 && is_sheltered_from(thought, at, of->path.goal);
    return pp_bot_best_attack(thought, &of->foes, at, of->action_points, false).damage -
           threat.all * 2 / 3 - here->risk - harms * HARM + !before * INERTIA +
           of->path.step_worth * (10 * here->progress + 9 * sheltered) / 10;
}

pp_ground_choice pp_bot_choose_ground(pp_thought *thought, const pp_reach_answer *reach,
                                      int32_t action_points)
{
    pp_ground_choice choice = {0};
    const pp_reach_tile *tiles = reach->tiles;
    const pp_solid *start =
        reach->count > 0 ? storey_at(thought, tiles->i, tiles->j, tiles->z) : NULL;
    if (!start) return choice;
    survey ground = {thought, pp_bot_find_foes(thought), .action_points = action_points};
    ground.path = plan_way(thought, &ground.foes, start, action_points > 0);
    approach approaches[MOST_TILES] = {0};
    int64_t most = INT64_MIN;
    for (int32_t n = 0; n < pp_min(reach->count, MOST_TILES); n++) {
        const pp_solid *storey = storey_at(thought, tiles[n].i, tiles[n].j, tiles[n].z);
        if (!storey) continue;
        const approach *before = tiles[n].from == PP_NONE ? NULL : &approaches[tiles[n].from];
        const int64_t worth = worth_of(&ground, storey, before, &approaches[n]);
        if (worth > most) choice.tile = n;
        most = pp_max64(most, worth);
    }
    const pp_solid *solids = thought->scene.level->terrain.solids;
    choice.at_door =
        ground.path.count > 1 &&
        pp_bot_door_between(thought, start, &solids[ground.path.nodes[1]], true) != PP_NONE;
    return choice;
}
