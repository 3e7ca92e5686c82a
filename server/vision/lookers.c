// The senses of a team's units, taken together.
#include "server/vision/knowledge.h"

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

/// Looks for `body` or, if that is NULL, for the point.
static bool any_sees(const pp_vision *vision, const pp_looker *body, pp_vec3 point,
                     int32_t *spotter)
{
    const pp_scene *scene = &vision->world->scene;
    const int32_t count = vision->looker_count;
    for (int32_t tried = 0, n = *spotter; tried < count; tried++, n++) {
        if (n >= count) n = 0;
        const pp_looker *looker = &vision->lookers[n];
        if (body ? pp_sees(scene, looker, body) : pp_sees_point(scene, looker, point)) {
            *spotter = n;
            return true;
        }
    }
    return false;
}

bool pp_lookers_see_body(const pp_vision *vision, const pp_body *body, int32_t *spotter)
{
    if (!vision->fog || body->team == vision->team) return true;
    const pp_looker target = pp_body_looker(vision->world, body);
    return any_sees(vision, &target, target.at, spotter);
}

bool pp_lookers_see_point(const pp_vision *vision, pp_vec3 point, int32_t *spotter)
{
    return !vision->fog || any_sees(vision, NULL, point, spotter);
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
