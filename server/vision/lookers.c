// The senses of a team's units, taken together.
#include "server/vision/knowledge.h"

enum { LEAST_TURN = 8, HINT_TICKS = 64 };

/// A body or, if that is NULL, the point. `at` is the point, or the body's eye.
typedef struct target {
    const pp_body *body;
    pp_vec3 at;
} target;

static inline bool sees(const pp_vision *vision, int32_t slot, const target *it)
{
    const pp_world *world = vision->world;
    const pp_eye *eye = &vision->eyes.of_slot[slot];
    if (eye->sight != PP_NONE) {
        if (pp_distance_squared(pp_plan(eye->at), pp_plan(it->at)) > pp_square(eye->sight))
            return false;
        if (!it->body) return pp_line_is_clear(&world->scene, eye->at, it->at);
    }
    const pp_looker looker = pp_body_looker(world, &world->bodies[slot]);
    if (!it->body) return pp_sees_point(&world->scene, &looker, it->at);
    const pp_looker other = pp_body_looker(world, it->body);
    return pp_sees(&world->scene, &looker, &other);
}

/// For a slot that is only remembered.
static bool still_sees(const pp_vision *vision, int32_t slot, const target *it)
{
    return slot != PP_NONE && vision->eyes.of_slot[slot].is_open && sees(vision, slot, it);
}

/// The first of `count` lookers, from `first` on and round the end, that sees it; or PP_NONE.
static int32_t find_spotter(const pp_vision *vision, const target *it, int32_t first, int32_t count,
                            int32_t except)
{
    const pp_eyes *eyes = &vision->eyes;
    for (int32_t n = first; count > 0; count--, n++) {
        if (n >= eyes->count) n = 0;
        const int32_t slot = eyes->slots[n];
        if (slot != except && sees(vision, slot, it)) return slot;
    }
    return PP_NONE;
}

/// Proving that an army is hidden from another takes a ray for each pair. So in a large team, what
/// is out of sight is looked for by its nearest unit and by the others in turns. The turns depend
/// on nothing hidden.
static int32_t glance(const pp_vision *vision, const target *it)
{
    const int32_t count = vision->eyes.count;
    const int32_t nearest = pp_nearest_eye(&vision->eyes, pp_plan(it->at));
    if (sees(vision, nearest, it)) return nearest;
    const int32_t turn = pp_max(PP_SMALL_TEAM * PP_SMALL_TEAM / count, LEAST_TURN);
    const int32_t first = (int32_t)((uint64_t)vision->view.tick * turn % count);
    return find_spotter(vision, it, first, turn, nearest);
}

static int32_t search_small_team(const pp_vision *vision, const target *it, int32_t last)
{
    const pp_eyes *eyes = &vision->eyes;
    if (pp_is_above_clearings(&eyes->clearings, it->at.z))
        for (int32_t n = 0; n < eyes->count; n++)
            if (pp_eye_sees_plainly(eyes, eyes->slots[n], pp_plan(it->at))) return eyes->slots[n];
    return still_sees(vision, last, it) ? last : find_spotter(vision, it, 0, eyes->count, last);
}

static int32_t search_large_team(const pp_vision *vision, const target *it, int32_t last)
{
    const pp_eyes *eyes = &vision->eyes;
    const pp_vec2 at = pp_plan(it->at);
    pp_eye_hint *hint = pp_eye_hint_at(eyes, at);
    if ((uint16_t)(vision->view.tick - hint->tick) >= HINT_TICKS) {
        *hint = (pp_eye_hint){(int16_t)pp_max(pp_best_eye_nearby(eyes, at), 0),
                              (uint16_t)vision->view.tick};
        if (pp_is_above_clearings(&eyes->clearings, it->at.z) &&
            pp_eye_sees_plainly(eyes, hint->slot, at))
            return hint->slot;
    }
    if (still_sees(vision, hint->slot, it)) return hint->slot;
    if (last != hint->slot && still_sees(vision, last, it)) return last;
    const int32_t nearest = pp_nearest_eye(eyes, at);
    const int32_t found = nearest != hint->slot && sees(vision, nearest, it)
                              ? nearest
                              : find_spotter(vision, it, 0, eyes->count, last);
    if (found != PP_NONE) hint->slot = (int16_t)found;
    return found;
}

int32_t pp_lookers_search(const pp_vision *vision, const pp_body *body, pp_vec3 at, int32_t last)
{
    const target it = {body, at};
    if (vision->eyes.count <= PP_SMALL_TEAM) return search_small_team(vision, &it, last);
    return last == PP_NONE ? glance(vision, &it) : search_large_team(vision, &it, last);
}

bool pp_lookers_see_wall(const pp_vision *vision, int32_t wall)
{
    const pp_world *world = vision->world;
    for (int32_t n = 0; n < vision->eyes.count; n++) {
        const pp_looker looker = pp_body_looker(world, &world->bodies[vision->eyes.slots[n]]);
        if (pp_sees_wall(&world->scene, &looker, wall)) return true;
    }
    return !vision->fog;
}

bool pp_lookers_hear(const pp_vision *vision, pp_vec2 point)
{
    const pp_eyes *eyes = &vision->eyes;
    const pp_fixed hearing = vision->world->rules->hearing;
    for (int32_t n = 0; hearing > 0 && n < eyes->count; n++)
        if (pp_distance_squared(pp_plan(eyes->of_slot[eyes->slots[n]].at), point) <=
            pp_square(hearing))
            return true;
    return false;
}
