#include "server/sim/reach.h"

#include "common/space/stance.h"
#include "server/sim/beliefs.h"
#include "server/sim/workings.h"

static bool is_known_to(const pp_world *world, const pp_body *body, const pp_body *other)
{
    if (!world->rules->fog || body->player == PP_NONE || other->team == body->team) return true;
    for (const pp_body *scout = world->bodies; scout < world->bodies + world->body_extent; scout++)
        if (scout->team == body->team && pp_body_sees(world, scout->id, other->id)) return true;
    return false;
}

static void avoid_tiles_of(const pp_mover *mover, const pp_cylinder *other, pp_search_def *def)
{
    const pp_terrain *terrain = &mover->scene->level->terrain;
    const pp_vec2 at = pp_plan(other->at);
    const int64_t apart = (int64_t)other->radius + mover->type->radius;
    const pp_solid *own = pp_terrain_storey(terrain, pp_floor(at.x), pp_floor(at.y), other->at.z);
    pp_solids_query near = pp_solids_near(terrain, pp_box_around(at, at, apart));
    for (const pp_solid *solid;
         def->avoided_count < PP_MAX_AVOIDED && (solid = pp_solids_next(&near));) {
        const pp_vec2 centre = pp_solid_centre(solid);
        const pp_stance stance = pp_stance_of(mover, pp_at_height(centre, solid->top), true);
        if (solid == own || (pp_solid_is_storey(solid) && pp_body_is_in_way(&stance, other) &&
                             pp_overlaps(at, centre, apart)))
            def->avoided[def->avoided_count++] = (int32_t)(solid - terrain->solids);
    }
}

/// Those that there is no room to list are found by walking into them.
static void avoid_known_bodies(const pp_world *world, const pp_body *body, pp_search_def *def)
{
    const pp_mover mover = pp_mover_of(world, body);
    const int64_t steps = def->max_cost / pp_max64(world->def.level->terrain.least_cost, 1) + 2;
    for (const pp_body *other = world->bodies; other < world->bodies + world->body_extent;
         other++) {
        if (other == body || !pp_body_is_alive(other)) continue;
        const pp_cylinder shape = pp_body_shape(world, other);
        const pp_vec2 way = pp_sub2(pp_plan(shape.at), pp_plan(body->motion.at));
        const int64_t gap = pp_abs64(way.x) + pp_abs64(way.y) - 2 * (int64_t)shape.radius;
        if (shape.solid && mover.type->solid && gap <= steps * PP_ONE &&
            is_known_to(world, body, other))
            avoid_tiles_of(&mover, &shape, def);
    }
}

/// False if the body stands where no path can start.
static bool begin_search(pp_world *world, const pp_body *body, pp_search_def *def)
{
    const pp_scene known = {world->def.level, pp_walls_known_to(world, body), NULL};
    def->type = pp_body_type(world, body);
    def->from = pp_search_start(&(pp_mover){&known, def->type, PP_NONE}, body->motion.at);
    // No bound at all is written as 0.
    def->max_cost = pp_max(body->allowance.move, 1);
    if (def->from == PP_NONE) return false;
    avoid_known_bodies(world, body, def);
    if (def->to != PP_NONE) def->max_cost = 0;
    pp_search_begin(world->workings->quick_search, known.walls, def);
    return true;
}

pp_reach pp_reach_survey(pp_world *world, const pp_body *body)
{
    pp_search *search = world->workings->quick_search;
    pp_reach reach = {search, 0};
    if (!begin_search(world, body, &(pp_search_def){.to = PP_NONE})) return reach;
    pp_search_run(search, PP_MAX_REACH_TILES);
    while (reach.count < pp_search_visited_count(search) &&
           pp_search_path(search, pp_search_visited(search, reach.count), NULL, 0) <=
               PP_ROUTE_NODES)
        reach.count++;
    return reach;
}

bool pp_reach_includes(const pp_reach *reach, int32_t node)
{
    for (int32_t n = 0; n < reach->count; n++)
        if (pp_search_visited(reach->search, n) == node) return true;
    return false;
}

pp_refusal pp_reach_explain(pp_world *world, const pp_body *body, int32_t node)
{
    pp_search_def def = {.to = node};
    if (node == PP_NONE || !begin_search(world, body, &def)) return PP_REFUSED_NO_PATH;
    for (int32_t n = 0; n < def.avoided_count; n++)
        if (def.avoided[n] == node) return PP_REFUSED_BLOCKED;
    return pp_search_run(world->workings->quick_search, PP_MAX_REACH_TILES) == PP_NO_PATH
               ? PP_REFUSED_NO_PATH
               : PP_REFUSED_NO_MOVE_POINTS;
}
