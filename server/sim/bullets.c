// Bullets and hitscan. A flight is a chain of straight chords that share their ends.
#include "common/space/trace.h"
#include "server/sim/attacks.h"
#include "server/sim/cruise.h"
#include "server/sim/damage.h"
#include "server/sim/history.h"
#include "server/sim/phases.h"
#include "server/sim/ricochet.h"

#include <string.h>

/// Times of flight are in 2^-32 of a second.
static const int64_t second = (int64_t)1 << 32;

/// Enough for the longest range at the finest chords, with every ricochet.
enum { MOST_CHORDS = 1 << 17, HIGHEST = 32000 * PP_ONE, FASTEST = 18000 * PP_ONE };

typedef enum outcome { FLEW_ON, BOUNCED, ENDED } outcome;

typedef struct chord {
    pp_vec3 to;
    /// Both are zero for the line from the shooter's axis to the muzzle.
    int64_t length, time;
} chord;

static const pp_ballistics *ballistics_of(const pp_world *world, const pp_bullet *bullet)
{
    return &world->rules->weapons[bullet->shot.by.weapon].ballistics;
}

static int64_t over_time(int64_t rate, int64_t time)
{
    return time <= second ? pp_shift_round(rate * time, 32) : pp_mul_div(rate, time, second);
}

/// The first body that the ray touches before `limit`, or PP_NONE. Ties go to the older.
static int32_t first_body(pp_world *world, const pp_bullet *bullet, const pp_ray *ray,
                          pp_part *limit)
{
    if (bullet->shot.rewind_ticks == 0 &&
        pp_crowd_is_clear(world->scene.crowd, pp_plan(ray->from), pp_plan(ray->to), 0, PP_NONE))
        return PP_NONE;
    int32_t first = PP_NONE;
    pp_pieces pieces = pp_pieces_of(ray->from, ray->to);
    while (pp_pieces_next(&pieces, *limit)) {
        pp_targets targets =
            pp_targets_near(world, &bullet->shot.by, bullet->shot.rewind_ticks, pieces.box);
        targets.spares_attacker = bullet->ricochets == 0;
        pp_cylinder shape;
        for (int32_t slot; (slot = pp_targets_next(&targets, &shape)) != PP_NONE;) {
            const pp_part part = pp_trace_cylinder(ray->from, ray->to, &shape);
            const bool older =
                first != PP_NONE && world->bodies[slot].birth < world->bodies[first].birth;
            if (part > *limit || (part == *limit && !older)) continue;
            first = slot;
            *limit = part;
        }
    }
    return first;
}

static bool passes_cover(pp_world *world, pp_bullet *bullet, const pp_ray *ray,
                         const pp_contact *contact, int64_t length)
{
    const pp_fixed lean = world->rules->lean_distance;
    if (lean > 0 && bullet->travelled + pp_shift_round(length * contact->part, 30) <= lean)
        return true;
    const pp_share roll = pp_cover_roll(world, &bullet->shot, contact->wall, bullet->crossings++);
    return !pp_report_cover(world, &bullet->shot, contact->wall,
                            pp_lerp3(ray->from, ray->to, contact->part), roll);
}

/// A shot that comes back into the circle where it began is from outside now, and rolls only here.
static void note_return(const pp_world *world, pp_bullet *bullet, int32_t wall)
{
    const pp_wall *circle = &world->def.level->map->walls[wall];
    const int64_t inside = pp_square(circle->radius);
    if (circle->point_count == 0 && pp_distance_squared(bullet->origin, circle->centre) <= inside &&
        pp_distance_squared(pp_plan(bullet->at), circle->centre) > inside)
        bullet->origin = pp_plan(bullet->at);
}

/// Moves the bullet to `at`, which is `part` of the way along the chord. Returns the time taken.
static int64_t move_along(const pp_world *world, pp_bullet *bullet, const chord *path, pp_part part,
                          pp_vec3 at)
{
    const pp_fixed gravity = ballistics_of(world, bullet)->gravity;
    const int64_t time = part == PP_UNIT ? path->time : pp_mul_div(path->time, part, PP_UNIT);
    bullet->at = at;
    bullet->travelled += (pp_fixed)pp_shift_round(path->length * part, 30);
    if (gravity > 0) {
        bullet->velocity.z =
            (pp_fixed)pp_max64(bullet->velocity.z - over_time(gravity, time), -FASTEST);
        bullet->speed = (pp_fixed)pp_length3(bullet->velocity);
    }
    return time;
}

static outcome strike(pp_world *world, pp_bullet *bullet, const pp_contact *contact)
{
    const bool bounces =
        pp_ricochet(world, bullet, pp_scene_traits(&world->scene, contact->wall), contact->normal);
    pp_event event = pp_shot_event(world, bounces ? PP_EVENT_RICOCHET : PP_EVENT_IMPACT,
                                   &bullet->shot, bullet->at);
    event.wall = contact->wall;
    if (bounces) {
        event.heading = pp_angle_of(pp_plan(bullet->velocity));
        event.velocity = bullet->velocity;
        event.speed = bullet->speed;
    }
    pp_emit(world, event);
    pp_wear_wall(world, &bullet->shot, contact->wall, bullet->at);
    return bounces ? BOUNCED : ENDED;
}

static void hit(pp_world *world, const pp_bullet *bullet, int32_t slot, pp_vec3 at)
{
    pp_hit_body(world, &bullet->shot,
                &(pp_hit){.slot = slot,
                          .at = at,
                          .heading = pp_direction2(pp_plan(bullet->velocity)),
                          .damage = world->rules->weapons[bullet->shot.by.weapon].damage,
                          .vigour = bullet->vigour,
                          .zone = PP_NONE});
}

/// Flies one chord, or as far as the first thing that stops it, and takes that from `*time`.
static outcome fly_chord(pp_world *world, pp_bullet *bullet, const chord *path, int64_t *time)
{
    pp_ray ray = {
        .kind = PP_RAY_SHOT, .from = bullet->at, .to = path->to, .origin = bullet->origin};
    for (;;) {
        const pp_contact contact = pp_trace(&world->scene, &ray);
        pp_part part = contact.part;
        const int32_t slot = first_body(world, bullet, &ray, &part);
        if (slot != PP_NONE) {
            hit(world, bullet, slot, pp_lerp3(ray.from, ray.to, part));
            return ENDED;
        }
        if (part == PP_NEVER) {
            *time -= move_along(world, bullet, path, PP_UNIT, path->to);
            return FLEW_ON;
        }
        if (!contact.partial || !passes_cover(world, bullet, &ray, &contact, path->length)) {
            *time -= move_along(world, bullet, path, part,
                                pp_contact_point(&world->scene, &ray, &contact));
            return strike(world, bullet, &contact);
        }
        note_return(world, bullet, contact.wall);
        ray.origin = bullet->origin;
        ray.passed_part = part;
        ray.passed_wall = contact.wall;
    }
}

/// The longest that a chord may last: it sags at most 1/512 of a tile, and is not too long a ray.
static int64_t chord_time(const pp_bullet *bullet, pp_fixed gravity, int64_t time)
{
    if (gravity > 0) time = pp_min64(time, (int64_t)pp_sqrt(((uint64_t)1 << 62) / gravity) * 64);
    if (time <= second / PP_MIN_TICK_RATE + 1) return time;
    return pp_min64(time, PP_LONGEST_RAY * second / pp_max(bullet->speed, PP_SMALLEST));
}

static chord next_chord(const pp_bullet *bullet, const pp_ballistics *ballistics, int64_t time)
{
    time = chord_time(bullet, ballistics->gravity, time);
    const int64_t mean_rise = bullet->velocity.z - over_time(ballistics->gravity, time) / 2;
    pp_vec3 by = {(pp_fixed)over_time(bullet->velocity.x, time),
                  (pp_fixed)over_time(bullet->velocity.y, time),
                  (pp_fixed)over_time(mean_rise, time)};
    int64_t length = ballistics->gravity > 0 ? pp_length3(by) : over_time(bullet->speed, time);
    const int64_t range_left = pp_max(ballistics->range - bullet->travelled, 0);
    if (length > range_left) {
        const pp_part part = pp_part_of(range_left, length);
        by = pp_lerp3((pp_vec3){0, 0, 0}, by, part);
        time = pp_mul_div(time, part, PP_UNIT);
        length = range_left;
    }
    const pp_fixed z = pp_clamp((int64_t)bullet->at.z + by.z, -HIGHEST, HIGHEST);
    return (chord){pp_at_height(pp_add2(pp_plan(bullet->at), pp_plan(by)), z), length, time};
}

/// Returns whether it is still flying after this time.
static bool fly(pp_world *world, pp_bullet *bullet, int64_t time)
{
    const pp_ballistics *ballistics = ballistics_of(world, bullet);
    for (int32_t chords = 0; chords < MOST_CHORDS && bullet->travelled < ballistics->range;
         chords++) {
        if (time <= 0) return true;
        const chord path = next_chord(bullet, ballistics, time);
        if (fly_chord(world, bullet, &path, &time) == ENDED) return false;
    }
    pp_emit(world, pp_shot_event(world, PP_EVENT_EXPIRE, &bullet->shot, bullet->at));
    return false;
}

static int64_t tick_time(const pp_world *world)
{
    return pp_div_round(second, world->rules->tick_rate);
}

/// The point of the shooter's axis that is level with the muzzle, or as nearly as there is room.
static pp_vec3 breech_of(const pp_world *world, const pp_body *body, pp_fixed muzzle_z)
{
    const pp_vec3 feet = body->motion.at;
    const pp_fixed head = feet.z + pp_body_type(world, body)->height;
    const pp_vec3 within =
        pp_at_height(pp_plan(feet), pp_clamp(muzzle_z, feet.z + PP_SEAM, head - PP_SEAM));
    if (muzzle_z <= within.z) return within;
    const pp_ray up = {
        .kind = PP_RAY_SURE_STOP, .from = within, .to = pp_at_height(pp_plan(feet), muzzle_z)};
    return pp_trace(&world->scene, &up).part == PP_NEVER ? up.to : within;
}

/// Takes the bullet from the shooter's axis to the muzzle, so that none reaches through a wall.
static bool leave_muzzle(pp_world *world, const pp_body *body, pp_bullet *bullet, pp_angle heading)
{
    const pp_vec3 feet = body->motion.at, offset = ballistics_of(world, bullet)->muzzle;
    const chord barrel = {.to = pp_point_on_body(feet, pp_direction_of(body->aim),
                                                 (int64_t[]){offset.x, offset.y, offset.z})};
    bullet->at = breech_of(world, body, barrel.to.z);
    bullet->origin = pp_plan(feet);
    if (pp_equal2(pp_plan(barrel.to), pp_plan(feet)) && barrel.to.z == bullet->at.z) {
        pp_report_fire(world, &bullet->shot, bullet->at, heading, bullet->velocity);
        return true;
    }
    const pp_ray ray = {.kind = PP_RAY_SURE_STOP, .from = bullet->at, .to = barrel.to};
    const pp_contact stop = pp_trace(&world->scene, &ray);
    const pp_vec3 muzzle =
        stop.part == PP_NEVER ? barrel.to : pp_contact_point(&world->scene, &ray, &stop);
    pp_report_fire(world, &bullet->shot, muzzle, heading, bullet->velocity);
    int64_t no_time = 0;
    return fly_chord(world, bullet, &barrel, &no_time) != ENDED;
}

/// A rewound bullet was fired in the past: it flies through those ticks now, meeting each body
/// where it was in each.
static bool catch_up(pp_world *world, pp_bullet *bullet)
{
    for (; bullet->shot.rewind_ticks > 0; bullet->shot.rewind_ticks--)
        if (!fly(world, bullet, tick_time(world))) return false;
    return true;
}

void pp_bullets_fire(pp_world *world, const pp_body *body, const pp_shot *first)
{
    const pp_weapon *weapon = &world->rules->weapons[first->by.weapon];
    for (int32_t copy = 0; copy < weapon->count; copy++) {
        const pp_angle heading = pp_copy_heading(world, first, copy, body->aim);
        pp_bullet bullet = {.shot = pp_shot_copy(*first, copy),
                            .velocity =
                                pp_velocity_of(heading, body->pitch, weapon->ballistics.speed),
                            .speed = weapon->ballistics.speed,
                            .vigour = PP_FULL_VIGOUR};
        if (!leave_muzzle(world, body, &bullet, heading)) continue;
        if (weapon->kind == PP_WEAPON_HITSCAN) {
            fly(world, &bullet, INT64_MAX);
        } else if (catch_up(world, &bullet)) {
            world->bullets[world->bullet_count++] = bullet;
            world->workings->live_shots++;
        }
    }
}

/// Flies bullets by a tick, up to `end` or the first that ends. Returns that one.
static pp_bullet *fly_until_one_ends(pp_world *world, pp_bullet *bullet, const pp_bullet *end,
                                     int64_t time)
{
    for (;; bullet++) {
        bullet = pp_bullets_cruise(world, bullet, end, time);
        if (bullet == end || !fly(world, bullet, time)) return bullet;
    }
}

void pp_bullets_advance(pp_world *world)
{
    const int64_t time = tick_time(world);
    pp_bullet *bullets = world->bullets, *end = bullets + world->bullet_count;
    int32_t kept = 0;
    for (int32_t first = 0, run = 0; first < world->bullet_count; first += run + 1, kept += run) {
        run = (int32_t)(fly_until_one_ends(world, &bullets[first], end, time) - &bullets[first]);
        if (first != kept) memmove(&bullets[kept], &bullets[first], (size_t)run * sizeof *bullets);
    }
    world->workings->live_shots -= world->bullet_count - kept;
    world->bullet_count = kept;
}

void pp_bullets_finish(pp_world *world)
{
    for (int32_t n = 0; n < world->bullet_count; n++) fly(world, &world->bullets[n], INT64_MAX);
    world->workings->live_shots -= world->bullet_count;
    world->bullet_count = 0;
}
