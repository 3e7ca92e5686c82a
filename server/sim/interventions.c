#include "server/sim/interventions.h"

#include "common/space/door.h"
#include "server/sim/bodies.h"
#include "server/sim/damage.h"

static void harm(pp_world *world, const pp_body *body, const pp_ruling *ruling)
{
    if (ruling->points <= 0) return;
    pp_event event = pp_body_event(world, PP_EVENT_DAMAGE, body);
    event.damage = pp_min(ruling->points, PP_MAX_POINTS);
    const pp_body *by = pp_world_body(world, ruling->attacker);
    pp_wound(world, pp_slot_of(world, body), event.damage,
             by ? (pp_attacker){by->id, by->team, by->player, PP_NONE} : PP_NO_ATTACKER);
    pp_emit(world, event);
}

static void heal(pp_world *world, pp_body *body, int32_t points)
{
    pp_event event = pp_body_event(world, PP_EVENT_HEAL, body);
    event.points = pp_min(points, pp_body_type(world, body)->hp - body->hp);
    if (event.points <= 0) return;
    body->hp += event.points;
    pp_emit(world, event);
}

static void announce_weapon(pp_world *world, pp_body *body, pp_event_kind kind, int32_t weapon)
{
    body->rearmed = true;
    pp_event event = pp_body_event(world, kind, body);
    event.weapon = weapon;
    pp_emit(world, event);
}

static void give(pp_world *world, pp_body *body, int32_t weapon)
{
    if (weapon < 0 || weapon >= world->rules->weapon_count) return;
    if (pp_arms_place(&body->arms, weapon) != PP_NONE) return;
    if (body->arms.count == PP_MAX_UNIT_WEAPONS) return;
    body->arms.weapons[body->arms.count++] = (int16_t)weapon;
    announce_weapon(world, body, PP_EVENT_GIVE, weapon);
}

static void take(pp_world *world, pp_body *body, int32_t weapon)
{
    int32_t place = pp_arms_place(&body->arms, weapon);
    if (place == PP_NONE) return;
    for (body->arms.count--; place < body->arms.count; place++) {
        body->arms.weapons[place] = body->arms.weapons[place + 1];
        body->cooldowns[place] = body->cooldowns[place + 1];
    }
    body->arms.weapons[place] = 0;
    body->cooldowns[place] = 0;
    announce_weapon(world, body, PP_EVENT_TAKE, weapon);
}

void pp_intervene_on_body(pp_world *world, const pp_ruling *ruling)
{
    pp_body *body = pp_living_body(world, ruling->body);
    if (!body) return;
    switch (ruling->kind) {
    case PP_RULING_MOVE: pp_body_teleport(world, body, ruling->at); break;
    case PP_RULING_PUSH: pp_body_push(body, ruling->push); break;
    case PP_RULING_DAMAGE: harm(world, body, ruling); break;
    case PP_RULING_HEAL: heal(world, body, ruling->points); break;
    case PP_RULING_GIVE: give(world, body, ruling->weapon); break;
    case PP_RULING_TAKE: take(world, body, ruling->weapon); break;
    default: break;
    }
}

void pp_set_door(pp_world *world, int32_t wall, bool open)
{
    const pp_map *map = world->def.level->map;
    if (wall < 0 || wall >= map->wall_count || !map->walls[wall].traits.door) return;
    const pp_wall *door = &map->walls[wall];
    pp_wall_state *state = &world->walls[wall];
    if (state->strength == 0 || state->open == open) return;
    const bool blocked = !open && pp_wall_is_occupied(&world->scene, wall);
    pp_event event = pp_event_blank(blocked ? PP_EVENT_REFUSED : PP_EVENT_DOOR, world->tick);
    event.wall = wall;
    if (blocked) {
        event.reason = PP_REFUSED_DOOR_BLOCKED;
    } else {
        *state = pp_wall_state_of(door, state->strength, open);
        event.open = open;
        event.at = pp_wall_anchor(map, wall);
    }
    pp_emit(world, event);
}

void pp_publish(pp_world *world, const pp_ruling *ruling, int32_t count)
{
    pp_ruled_entry ruled;
    if (ruling->team < world->rules->teams)
        pp_published_set(&world->published, pp_entry_of_rulings(ruling, count, &ruled));
}
