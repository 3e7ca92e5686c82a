// The senses of a team's units, taken together.
#include "server/vision/knowledge.h"

enum { SMALL_TEAM = 32, LEAST_TURN = 8 };

/// A unit still sees the tick that kills it.
static bool can_look(const pp_world *world, const pp_body *body)
{
    return body->id != PP_NO_BODY && (body->hp > 0 || body->death_tick + 1 == world->tick);
}

void pp_lookers_gather(pp_vision *vision)
{
    const pp_world *world = vision->world;
    vision->looker_count = 0;
    for (int32_t slot = 0; vision->fog && slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (body->team == vision->team && can_look(world, body))
            vision->lookers[vision->looker_count++] = pp_body_looker(world, body);
    }
}

/// A body or, if that is NULL, the point.
typedef struct target {
    const pp_looker *body;
    pp_vec3 at;
} target;

/// The first of `count` lookers, from `first` on and round the end, that sees it; or PP_NONE.
static int32_t find_spotter(const pp_vision *vision, target it, int32_t first, int32_t count)
{
    const pp_scene *scene = &vision->world->scene;
    for (int32_t n = first; count > 0; count--, n++) {
        if (n >= vision->looker_count) n = 0;
        const pp_looker *looker = &vision->lookers[n];
        if (it.body ? pp_sees(scene, looker, it.body) : pp_sees_point(scene, looker, it.at))
            return n;
    }
    return PP_NONE;
}

static int32_t nearest_looker(const pp_vision *vision, pp_vec2 at)
{
    int32_t nearest = 0;
    int64_t least = INT64_MAX;
    for (int32_t n = 0; n < vision->looker_count; n++) {
        const int64_t distance = pp_distance_squared(pp_plan(vision->lookers[n].at), at);
        if (distance >= least) continue;
        least = distance;
        nearest = n;
    }
    return nearest;
}

/// Proving that an army is hidden from another takes a ray for each pair. So in a large team, what
/// is out of sight is looked for by its nearest unit and by the others in turns. The turns depend
/// on nothing hidden.
static int32_t glance(const pp_vision *vision, target it)
{
    const int32_t count = vision->looker_count;
    const int32_t turn = pp_max(SMALL_TEAM * SMALL_TEAM / count, LEAST_TURN);
    const int32_t first = (int32_t)((uint64_t)vision->view.tick * turn % count);
    const int32_t spotter = find_spotter(vision, it, nearest_looker(vision, pp_plan(it.at)), 1);
    return spotter != PP_NONE ? spotter : find_spotter(vision, it, first, turn);
}

static bool any_sees(const pp_vision *vision, target it, int32_t *spotter)
{
    if (*spotter == PP_NONE && vision->looker_count > SMALL_TEAM)
        *spotter = glance(vision, it);
    else
        *spotter = find_spotter(vision, it, pp_max(*spotter, 0), vision->looker_count);
    return *spotter != PP_NONE;
}

bool pp_lookers_see_body(const pp_vision *vision, const pp_body *body, int32_t *spotter)
{
    if (!vision->fog || body->team == vision->team) return true;
    const pp_looker other = pp_body_looker(vision->world, body);
    return any_sees(vision, (target){&other, other.at}, spotter);
}

bool pp_lookers_see_point(const pp_vision *vision, pp_vec3 point, int32_t *spotter)
{
    return !vision->fog || any_sees(vision, (target){NULL, point}, spotter);
}

bool pp_lookers_see_wall(const pp_vision *vision, int32_t wall)
{
    for (int32_t n = 0; n < vision->looker_count; n++)
        if (pp_sees_wall(&vision->world->scene, &vision->lookers[n], wall)) return true;
    return !vision->fog;
}

bool pp_lookers_hear(const pp_vision *vision, pp_vec2 point)
{
    const pp_fixed hearing = vision->world->rules->hearing;
    for (int32_t n = 0; hearing > 0 && n < vision->looker_count; n++)
        if (pp_distance_squared(pp_plan(vision->lookers[n].at), point) <= pp_square(hearing))
            return true;
    return false;
}
