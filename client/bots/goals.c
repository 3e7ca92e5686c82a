#include "client/bots/goals.h"

#include "common/base/json_scan.h"
#include "common/model/region.h"

static const pp_json_span MISSING = {0};

static int32_t whole(pp_json_span goal, const char *key, int32_t otherwise)
{
    return pp_json_span_int(pp_json_span_member(goal, key), otherwise);
}

/// The unit's place among all of its team's.
static int32_t rank_in_team(const pp_thought *thought)
{
    int32_t ahead = 0;
    for (int32_t n = 0; n < thought->view->players.count; n++) {
        const pp_view_player *player = &thought->view->players.rows[n];
        ahead += player->team == thought->team && player->id < thought->player;
    }
    return ahead * thought->bot->unit_count + thought->own->place;
}

static pp_json_span choose(const pp_thought *thought, pp_json_span goals)
{
    int32_t open = 0;
    for (pp_json_span goal = MISSING; (goal = pp_json_span_next(goals, goal)).at;) {
        const int32_t player = whole(goal, "for", PP_NONE);
        if (player == thought->player) return goal;
        open += player == PP_NONE;
    }
    int32_t skips = open > 0 ? rank_in_team(thought) % open : 0;
    for (pp_json_span goal = MISSING; (goal = pp_json_span_next(goals, goal)).at;)
        if (whole(goal, "for", PP_NONE) == PP_NONE && skips-- == 0) return goal;
    return MISSING;
}

static bool locate_unit(const pp_thought *thought, pp_json_span goal, pp_vec3 *at)
{
    const int32_t player = whole(goal, "player", PP_NONE), place = whole(goal, "place", 0);
    for (int32_t n = 0; n < thought->view->bodies.count && player != PP_NONE; n++) {
        const pp_view_body *body = &thought->view->bodies.rows[n];
        if (body->player != player || body->place != place || !pp_thought_is_alive(thought, body))
            continue;
        *at = body->at;
        return true;
    }
    return false;
}

static bool locate_region(const pp_map *map, pp_json_span name, pp_vec3 *at)
{
    for (int32_t n = 0; n < map->region_count && name.at; n++) {
        if (!pp_json_span_is(name, map->regions[n].name)) continue;
        *at = pp_at_height(pp_region_middle(&map->regions[n]), map->regions[n].bottom);
        return true;
    }
    return false;
}

static bool locate_point(pp_json_span point, pp_vec3 *at)
{
    const pp_json_span x = pp_json_span_next(point, MISSING), y = pp_json_span_next(point, x);
    *at = (pp_vec3){pp_json_span_fixed(x, 0), pp_json_span_fixed(y, 0),
                    pp_json_span_fixed(pp_json_span_next(point, y), PP_NO_BOTTOM)};
    return y.at != NULL;
}

static const pp_view_body *nearest_of_type(const pp_thought *thought, pp_json_span type)
{
    const pp_view_body *nearest = NULL;
    for (int32_t n = 0; n < thought->view->bodies.count; n++) {
        const pp_view_body *body = &thought->view->bodies.rows[n];
        if (body == thought->body || !pp_thought_is_alive(thought, body) ||
            !pp_json_span_is(type, thought->rules->units[body->type].name))
            continue;
        if (!nearest || pp_thought_distance(thought, pp_plan(body->at)) <
                            pp_thought_distance(thought, pp_plan(nearest->at)))
            nearest = body;
    }
    return nearest;
}

static pp_goal_kind kind_of(pp_json_span verb)
{
    if (pp_json_span_is(verb, "reach")) return PP_GOAL_REACH;
    if (pp_json_span_is(verb, "guard")) return PP_GOAL_GUARD;
    return pp_json_span_is(verb, "strike") ? PP_GOAL_STRIKE : PP_GOAL_NONE;
}

pp_goal pp_bot_goal(const pp_thought *thought)
{
    const pp_map *map = thought->scene.level->map;
    const pp_json_span text =
        choose(thought, pp_json_scan(pp_published_get(thought->published, "goals", thought->team)));
    pp_goal goal = {.kind = kind_of(pp_json_span_member(text, "do"))};
    if (!locate_unit(thought, text, &goal.at) &&
        !locate_region(map, pp_json_span_member(text, "region"), &goal.at) &&
        !locate_point(pp_json_span_member(text, "at"), &goal.at))
        return (pp_goal){0};
    goal.at.x = pp_clamp(goal.at.x, 0, map->width * PP_ONE - 1);
    goal.at.y = pp_clamp(goal.at.y, 0, map->height * PP_ONE - 1);
    if (goal.kind == PP_GOAL_STRIKE)
        goal.ball = nearest_of_type(thought, pp_json_span_member(text, "type"));
    return goal;
}
