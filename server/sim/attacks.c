#include "server/sim/attacks.h"

#include "common/base/roll.h"
#include "server/sim/phases.h"

pp_angle pp_copy_heading(const pp_world *world, const pp_shot *first, int32_t copy, pp_angle aim)
{
    const pp_weapon *weapon = &world->rules->weapons[first->by.weapon];
    const int64_t gaps = weapon->count - 1;
    int64_t degrees = gaps > 0 ? pp_div_round(weapon->fan * (2 * copy - gaps), 2 * gaps) : 0;
    if (weapon->spread > 0) {
        const uint64_t roll =
            pp_roll(world->def.seed, PP_ROLL_SPREAD, pp_shot_copy(*first, copy).key, 0);
        degrees += pp_roll_within(roll, weapon->spread);
    }
    return aim + pp_angle_from_degrees(degrees);
}

void pp_report_fire(pp_world *world, const pp_shot *shot, pp_vec3 at, pp_angle heading,
                    pp_vec3 velocity)
{
    pp_event event = pp_shot_event(world, PP_EVENT_FIRE, shot, at);
    event.heading = heading;
    event.velocity = velocity;
    event.rewind_ticks = shot->rewind_ticks;
    pp_emit(world, event);
}

pp_vec3 pp_velocity_of(pp_angle heading, pp_angle pitch, pp_fixed speed)
{
    const pp_vec2 side_view =
        pitch == 0 ? (pp_vec2){speed, 0} : pp_along2(pp_direction_of(pitch), speed);
    return pp_at_height(pp_along2(pp_direction_of(heading), side_view.x), side_view.y);
}

pp_vec3 pp_point_on_body(pp_vec3 feet, pp_dir2 forward, const int64_t local[3])
{
    const int32_t bound = PP_PLAN_BOUND, highest = 2 * PP_MAX_LENGTH * PP_ONE;
    const int64_t ahead = pp_clamp(local[0], -bound, bound),
                  right = pp_clamp(local[1], -bound, bound);
    return (pp_vec3){
        pp_clamp(feet.x + pp_shift_round(ahead * forward.x - right * forward.y, 30), -bound, bound),
        pp_clamp(feet.y + pp_shift_round(ahead * forward.y + right * forward.x, 30), -bound, bound),
        pp_clamp(feet.z + local[2], -highest, highest)};
}

static void fire_copies(pp_world *world, pp_body *body, pp_attacker by, int32_t rewind_ticks)
{
    const pp_weapon *weapon = &world->rules->weapons[by.weapon];
    const pp_shot first = {.number = world->shots_fired + 1,
                           .key = (uint64_t)body->birth << 32 | body->shots_fired,
                           .by = by,
                           .rewind_ticks = rewind_ticks};
    world->shots_fired += (uint32_t)weapon->count;
    body->shots_fired += (uint32_t)weapon->count;
    switch (weapon->kind) {
    case PP_WEAPON_BULLET:
    case PP_WEAPON_HITSCAN: pp_bullets_fire(world, body, &first); break;
    case PP_WEAPON_SLASH: pp_slash_fire(world, body, &first); break;
    case PP_WEAPON_SECTOR: pp_sector_fire(world, body, &first); break;
    }
}

/// Fires the pulses that are due. Returns whether any are left.
static bool pulse(pp_world *world, pp_burst *burst)
{
    const pp_ballistics *beam = &world->rules->weapons[burst->by.weapon].ballistics;
    pp_body *body = pp_living_body(world, burst->by.body);
    if (!body || world->round.over) return false;
    for (; burst->pulses_fired < beam->pulses; burst->pulses_fired++) {
        const int64_t due_us =
            beam->duration_us * burst->pulses_fired / pp_max(beam->pulses - 1, 1);
        if (pp_ticks_of(due_us, world->rules->tick_rate) > burst->age_ticks) break;
        fire_copies(world, body, burst->by, burst->rewind_ticks);
    }
    burst->age_ticks++;
    return burst->pulses_fired < beam->pulses;
}

static void continue_bursts(pp_world *world)
{
    int32_t kept = 0;
    for (int32_t n = 0; n < world->burst_count; n++)
        if (pulse(world, &world->bursts[n])) world->bursts[kept++] = world->bursts[n];
    world->workings->live_shots -= world->burst_count - kept;
    world->burst_count = kept;
}

static int32_t room_needed(const pp_weapon *weapon)
{
    switch (weapon->kind) {
    case PP_WEAPON_BULLET:
    case PP_WEAPON_SLASH: return weapon->count;
    case PP_WEAPON_HITSCAN: return weapon->ballistics.pulses > 1;
    case PP_WEAPON_SECTOR: break;
    }
    return 0;
}

static void attack(pp_world *world, pp_body *body, int32_t place, int32_t rewind_ticks)
{
    const pp_attacker by = {body->id, body->team, body->player, body->arms.weapons[place]};
    const pp_weapon *weapon = &world->rules->weapons[by.weapon];
    pp_burst burst = {.by = by, .rewind_ticks = rewind_ticks};
    if (world->workings->live_shots + room_needed(weapon) > world->def.max_shots) {
        body->cooldowns[place] = 0;
        if (body->allowance.active) body->allowance.action += weapon->action_points;
        pp_refuse(world, body, PP_REFUSED_TOO_MANY_SHOTS);
    } else if (weapon->kind != PP_WEAPON_HITSCAN) {
        fire_copies(world, body, by, rewind_ticks);
    } else if (pulse(world, &burst)) {
        world->bursts[world->burst_count++] = burst;
        world->workings->live_shots++;
    }
}

void pp_attacks_launch(pp_world *world)
{
    continue_bursts(world);
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_doings *doings = &world->workings->doings[slot];
        for (uint32_t triggers = doings->triggers; triggers != 0; triggers &= triggers - 1)
            attack(world, &world->bodies[slot], __builtin_ctz(triggers), doings->rewind_ticks);
    }
}
