// Which events a team is told of, and how much of each. Each `perceive_` function takes the event
// with only its `unit` named, if that is in sight, and returns whether the team is told.
#include "server/vision/knowledge.h"

static bool sees_place_of(pp_vision *vision, const pp_event *event)
{
    const pp_known_shot *known = pp_known_shot_find(vision, event->shot);
    return pp_lookers_spot(vision, NULL, event->at, known ? known->spotter : PP_NONE) != PP_NONE;
}

static bool is_ours(const pp_vision *vision, pp_id id)
{
    const pp_body *body = pp_world_body(vision->world, id);
    return vision->team == PP_NONE || (body && body->team == vision->team);
}

/// A shot names its attacker only to those who saw it fired.
static bool name_shot(pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    const pp_known_shot *known = pp_known_shot_learn(vision, event->shot);
    if (!known) return false;
    told->shot = known->id;
    if (vision->fog || known->unit != 0) told->unit = known->unit;
    return true;
}

static pp_fixed coarsely(pp_fixed coordinate, pp_fixed grain)
{
    return coordinate - (coordinate % grain + grain) % grain + grain / 2;
}

static bool is_same_sound(const pp_view_event *a, const pp_view_event *b)
{
    return a->heard && a->weapon == b->weapon && pp_equal2(pp_plan(a->at), pp_plan(b->at));
}

/// The range is measured to the coarse place, or its edge would give the fine one away.
static bool hear_fire(const pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    const pp_fixed grain = vision->world->rules->hearing_grain;
    *told = pp_view_event_blank(PP_EVENT_FIRE, told->tick);
    told->weapon = event->weapon;
    told->heard = true;
    told->at = (pp_vec3){coarsely(event->at.x, grain), coarsely(event->at.y, grain),
                         coarsely(event->at.z, grain)};
    const int32_t last = vision->event_count - 1;
    if (last >= 0 && is_same_sound(&vision->events[last], told)) return false;
    return pp_lookers_hear(vision, pp_plan(told->at));
}

static bool perceive_fire(pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    if (vision->fog && told->unit == 0) return hear_fire(vision, event, told);
    pp_known_shot *known = pp_known_shot_learn(vision, event->shot);
    if (!known) return false;
    known->unit = told->unit;
    if (vision->world->rules->weapons[event->weapon].kind == PP_WEAPON_SLASH)
        known->heading = event->heading;
    told->shot = known->id;
    return true;
}

static bool perceive_ricochet(pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    if (!sees_place_of(vision, event) || !name_shot(vision, event, told)) return false;
    pp_known_shot *known = pp_known_shot_find(vision, event->shot);
    known->velocity = pp_plan(event->velocity);
    known->heading = told->heading;
    known->speed = told->speed;
    return true;
}

/// With the weapon's range, an expiry would say exactly where a shot came from.
static bool perceive_expiry(pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    const pp_known_shot *known = pp_known_shot_find(vision, event->shot);
    if (vision->fog && (!known || known->unit == 0)) return false;
    return sees_place_of(vision, event) && name_shot(vision, event, told);
}

static bool perceive_hit(pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    told->target = pp_known_body_id(vision, event->target);
    if (told->target == 0 || !name_shot(vision, event, told)) return false;
    if (!vision->fog || told->unit != 0) return true;
    const pp_body *target = pp_world_body(vision->world, event->target);
    told->at = target->motion.at;
    told->at.z += pp_body_type(vision->world, target)->height / 2;
    told->distance = 0;
    told->zone = PP_NONE;
    return true;
}

static bool perceive_destruction(pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    if (!pp_lookers_see_wall(vision, event->wall)) return false;
    const pp_known_shot *known = pp_known_shot_find(vision, event->shot);
    if (!vision->fog || (known && known->unit != 0)) return name_shot(vision, event, told);
    told->shot = known ? known->id : 0;
    told->unit = 0;
    told->at = pp_wall_anchor(vision->world->def.level->map, event->wall);
    return true;
}

static bool perceive_door(const pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    if (told->unit == 0) told->at = pp_wall_anchor(vision->world->def.level->map, event->wall);
    return is_ours(vision, event->unit) || pp_lookers_see_wall(vision, event->wall);
}

/// A team learns of its own kills wherever they are, as its score would tell it anyway.
static bool perceive_death(pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    const pp_body *body = pp_world_body(vision->world, event->unit);
    if (!body) return false;
    const pp_attacker *killer = &body->killer;
    const bool killed = killer->body != PP_NO_BODY;
    if (told->unit == 0 && !(killed && killer->team == vision->team && body->team != PP_NONE))
        return false;
    if (told->unit == 0) told->at = (pp_vec3){0, 0, 0};
    told->killer = pp_known_body_id(vision, event->killer);

    if (body->player != PP_NONE) vision->tallies[body->player].deaths++;
    const bool witnessed = told->killer != 0 || body->team == vision->team;
    if (killed && witnessed && killer->player != PP_NONE && body->team != PP_NONE &&
        killer->team != body->team)
        vision->tallies[killer->player].kills++;
    return true;
}

/// A later ruling of the tick may have brought the body from a place that the team cannot see.
static bool perceive_ruling(const pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    if (told->unit == 0) return false;
    const pp_body *body = pp_world_body(vision->world, event->unit);
    const pp_vec2 start = pp_sub2(pp_plan(body->motion.at), pp_plan(body->moved));
    if (vision->fog && !pp_equal2(start, pp_plan(event->at))) told->at = body->motion.at;
    return true;
}

static bool perceive(pp_vision *vision, const pp_event *event, pp_view_event *told)
{
    switch (event->kind) {
    case PP_EVENT_FIRE: return perceive_fire(vision, event, told);
    case PP_EVENT_COVER:
    case PP_EVENT_IMPACT: return sees_place_of(vision, event) && name_shot(vision, event, told);
    case PP_EVENT_RICOCHET: return perceive_ricochet(vision, event, told);
    case PP_EVENT_EXPIRE: return perceive_expiry(vision, event, told);
    case PP_EVENT_HIT: return perceive_hit(vision, event, told);
    case PP_EVENT_DESTROYED: return perceive_destruction(vision, event, told);
    case PP_EVENT_DOOR: return perceive_door(vision, event, told);
    case PP_EVENT_DEATH: return perceive_death(vision, event, told);
    case PP_EVENT_JUMP:
    case PP_EVENT_LAND: return told->unit != 0;
    case PP_EVENT_SPAWN:
    case PP_EVENT_TELEPORT:
    case PP_EVENT_DAMAGE:
    case PP_EVENT_HEAL: return perceive_ruling(vision, event, told);
    case PP_EVENT_OVERWATCH: return told->unit != 0;
    case PP_EVENT_REACTION:
        told->target = pp_known_body_id(vision, event->target);
        return told->unit != 0;
    case PP_EVENT_TURN: return event->unit == PP_NO_BODY || told->unit != 0;
    case PP_EVENT_ARRIVE:
    case PP_EVENT_GIVE:
    case PP_EVENT_TAKE:
    case PP_EVENT_REFUSED: return is_ours(vision, event->unit);
    case PP_EVENT_JOIN:
    case PP_EVENT_LEAVE:
    case PP_EVENT_SCORE:
    case PP_EVENT_ROUND_END:
    case PP_EVENT_ROUND_START: return true;
    case PP_EVENT_KIND_COUNT: break;
    }
    return false;
}

void pp_vision_tell(pp_vision *vision, const pp_event *event)
{
    pp_view_event told = pp_view_event_of(event);
    told.tick = vision->view.tick;
    told.unit = pp_known_body_id(vision, event->unit);
    if (!perceive(vision, event, &told)) return;
    pp_view_event *events = pp_vision_make_room(vision, vision->events, vision->event_count,
                                                &vision->event_capacity, sizeof *events);
    if (!events) return;
    vision->events = events;
    events[vision->event_count++] = told;
}
