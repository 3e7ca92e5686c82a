#include "server/sim/damage.h"

#include "common/base/roll.h"
#include "common/base/wide.h"
#include "server/sim/bodies.h"
#include "server/sim/phases.h"

enum { FATAL_FALL = 10 * PP_ONE, FASTEST = PP_MAX_LENGTH * PP_ONE };

static pp_vec2 add_pushes(pp_vec2 a, pp_vec2 b)
{
    return pp_limit2(pp_add2(a, b), FASTEST);
}

void pp_shove(pp_world *world, const pp_body *body, pp_dir2 direction, int64_t impulse)
{
    pp_doings *doings = &world->workings->doings[pp_slot_of(world, body)];
    const int64_t speed = pp_div_round(impulse * PP_ONE, pp_body_type(world, body)->mass);
    doings->push =
        add_pushes(doings->push, pp_along2(direction, pp_clamp(speed, -FASTEST, FASTEST)));
}

void pp_wound(pp_world *world, int32_t slot, int32_t damage, pp_attacker by)
{
    pp_doings *doings = &world->workings->doings[slot];
    doings->damage = pp_min(doings->damage + damage, PP_MAX_POINTS);
    if (damage <= doings->worst_damage) return;
    doings->worst_damage = damage;
    doings->worst = by;
}

void pp_hit_body(pp_world *world, const pp_shot *shot, const pp_hit *hit)
{
    const pp_body *target = &world->bodies[hit->slot];
    const pp_modifier *modifier = pp_motion_modifier(world->def.level, &target->motion);
    const int64_t undefended = PP_WHOLE - (modifier ? modifier->defense : 0);
    pp_event event = pp_shot_event(world, PP_EVENT_HIT, shot, hit->at);
    event.target = target->id;
    event.damage =
        (int32_t)pp_mul_div(hit->damage * undefended, hit->vigour, PP_FULL_VIGOUR * PP_WHOLE);
    event.zone = hit->zone;
    event.distance = hit->distance;
    pp_emit(world, event);

    pp_wound(world, hit->slot, event.damage, shot->by);
    pp_shove(world, target, hit->heading, world->rules->weapons[shot->by.weapon].impulse);
}

void pp_wear_wall(pp_world *world, const pp_shot *shot, int32_t wall, pp_vec3 at)
{
    if (wall == PP_NONE || world->walls[wall].strength <= 0) return;
    pp_wall_state *state = &world->walls[wall];
    const int32_t left = pp_max(state->strength - world->rules->weapons[shot->by.weapon].power, 0);
    *state = pp_wall_state_of(&world->def.level->map->walls[wall], left, state->open);
    if (left > 0) return;
    pp_event event = pp_shot_event(world, PP_EVENT_DESTROYED, shot, at);
    event.wall = wall;
    pp_emit(world, event);
}

pp_share pp_cover_roll(const pp_world *world, const pp_shot *shot, int32_t wall, uint32_t crossing)
{
    const uint64_t roll =
        pp_roll(world->def.seed, PP_ROLL_COVER, shot->key, (uint64_t)wall << 32 | crossing);
    return (pp_share)pp_roll_below(roll, PP_WHOLE);
}

bool pp_report_cover(pp_world *world, const pp_shot *shot, int32_t wall, pp_vec3 at, pp_share roll)
{
    pp_event event = pp_shot_event(world, PP_EVENT_COVER, shot, at);
    event.wall = wall;
    event.roll = roll;
    event.stopped = roll < pp_scene_traits(&world->scene, wall)->cover;
    pp_emit(world, event);
    return event.stopped;
}

/// The whole points that the tile takes in this tick.
static int32_t burn(const pp_world *world, pp_body *body)
{
    const pp_modifier *modifier = pp_motion_modifier(world->def.level, &body->motion);
    // In turns, the time that players take to think must not harm their units.
    if (!modifier || (world->rules->has_turns && world->turn.actor != body->id)) return 0;
    const int32_t per_point = world->rules->tick_rate * PP_ONE;
    // A fraction such as 0.2 may have been rounded down, and five of it must still make a point.
    const pp_fixed rate = modifier->damage_per_second;
    const int32_t total = body->burn + rate + (rate % PP_ONE > 0);
    body->burn = total % per_point;
    return total / per_point;
}

static void count_one(int32_t *count)
{
    if (*count < INT32_MAX) ++*count;
}

static void die(pp_world *world, pp_body *body, const pp_doings *doings)
{
    body->hp = 0;
    body->death_tick = world->tick;
    if (doings->worst_damage > 0) body->killer = doings->worst;
    pp_body_stop(world, body);
    const pp_attacker *killer = &body->killer;
    if (body->player != PP_NONE) count_one(&world->players[body->player].deaths);
    if (killer->player != PP_NONE && body->team != PP_NONE && killer->team != body->team)
        count_one(&world->players[killer->player].kills);

    pp_event event = pp_body_event(world, PP_EVENT_DEATH, body);
    event.player = body->player;
    event.team = body->team;
    event.killer = killer->body;
    event.weapon = killer->weapon;
    pp_emit(world, event);
}

static void end_tick(pp_world *world, pp_body *body, const pp_doings *doings)
{
    for (int32_t place = 0; place < body->arms.count; place++)
        body->cooldowns[place] -= body->cooldowns[place] > 0;
    if (!pp_is_zero2(doings->push)) body->motion.push = add_pushes(body->motion.push, doings->push);
    body->hp -= doings->damage + burn(world, body);
    const bool fallen = body->motion.at.z <= world->def.level->terrain.lowest - FATAL_FALL;
    if (body->hp <= 0 || fallen) die(world, body, doings);
}

void pp_damage_apply(pp_world *world)
{
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        if (!pp_body_is_alive(&world->bodies[slot])) continue;
        end_tick(world, &world->bodies[slot], &world->workings->doings[slot]);
        world->workings->doings[slot] = (pp_doings){0};
    }
}
