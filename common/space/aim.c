#include "common/space/aim.h"

#include "common/space/armament.h"
#include "common/space/stance.h"
#include "common/space/trace.h"

enum { ANGLE_STEP = 1 << 16, MOST_COVERS = 16, HALVINGS = 18, LONGEST_FLIGHT = 64 * PP_ONE };

static pp_share exposure_of(const pp_scene *scene, pp_vec3 from, pp_vec3 to)
{
    pp_ray ray = {.kind = PP_RAY_SHOT, .from = from, .to = to, .origin = pp_plan(from)};
    const int64_t length = pp_length2(pp_sub2(pp_plan(to), pp_plan(from)));
    int64_t exposure = PP_WHOLE;
    for (int covers = 0; covers < MOST_COVERS; covers++) {
        const pp_contact contact = pp_trace(scene, &ray);
        if (contact.part == PP_NEVER) break;
        if (!contact.partial) return 0;
        if (pp_shift_round(length * contact.part, 30) > scene->level->rules->lean_distance)
            exposure =
                exposure * (PP_WHOLE - pp_scene_traits(scene, contact.wall)->cover) / PP_WHOLE;
        ray.passed_part = contact.part;
        ray.passed_wall = contact.wall;
    }
    return (pp_share)exposure;
}

/// Whether a shot at this pitch is still below `way.y` when it has gone `way.x`.
static bool falls_short(const pp_ballistics *ballistics, pp_angle pitch, pp_vec2 way)
{
    const pp_vec2 velocity = pp_along2(pp_direction_of(pitch), ballistics->speed);
    const int64_t time = pp_min64((int64_t)way.x * PP_ONE / pp_max(velocity.x, 1), LONGEST_FLIGHT);
    const int64_t mean_climb = velocity.y - pp_shift_round(ballistics->gravity * time, 17);
    return pp_shift_round(mean_climb * time, 16) < way.y;
}

/// The lower of the two arcs, or the one that goes farthest if neither gets there.
static pp_angle pitch_for(const pp_weapon *weapon, pp_vec2 way)
{
    int64_t low = pp_angle_signed(pp_angle_of(way)), high = (low + PP_QUARTER_TURN) / 2;
    if (pp_weapon_is_melee(weapon) || weapon->ballistics.gravity == 0) return (pp_angle)low;
    for (int n = 0; n < HALVINGS; n++) {
        const int64_t middle = (low + high) / 2;
        *(falls_short(&weapon->ballistics, (pp_angle)middle, way) ? &low : &high) = middle;
    }
    return (pp_angle)high;
}

static pp_angle as_ordered(pp_angle angle)
{
    return (angle + ANGLE_STEP / 2) / ANGLE_STEP * ANGLE_STEP;
}

static pp_aim aim_at_point(const pp_scene *scene, const pp_weapon *weapon, pp_vec3 from, pp_vec3 to)
{
    const pp_vec2 way = pp_sub2(pp_plan(to), pp_plan(from));
    const pp_fixed distance = (pp_fixed)pp_length2(way);
    const pp_fixed barrel = pp_weapon_is_melee(weapon) ? 0 : weapon->ballistics.muzzle.x;
    const pp_vec2 side_view = {pp_clamp((int64_t)distance - barrel, PP_HALF, PP_PLAN_BOUND),
                               pp_clamp((int64_t)to.z - from.z, -PP_PLAN_BOUND, PP_PLAN_BOUND)};
    return (pp_aim){.heading = as_ordered(pp_angle_of(way) - pp_weapon_skew(weapon, distance)),
                    .pitch = as_ordered(pitch_for(weapon, side_view)),
                    .exposure = exposure_of(scene, from, to)};
}

static pp_vec3 within_map(const pp_map *map, pp_vec2 at, int64_t z)
{
    return pp_at_height(pp_onto_map(map, at), pp_clamp(z, PP_ABYSS, PP_SKY));
}

pp_aim pp_aim_at(const pp_scene *scene, const pp_weapon *weapon, const pp_looker *attacker,
                 const pp_cylinder *target)
{
    // In tenths of the target's radius and height. A shoulder is a last resort, since half of any
    // spread then goes wide.
    static const struct {
        int32_t aside, up;
    } points[] = {{0, 6}, {0, 9}, {0, 3}, {7, 6}, {-7, 6}, {7, 9}, {-7, 9}};
    const pp_map *map = scene->level->map;
    const pp_vec3 feet = attacker->at;
    const pp_vec3 from =
        within_map(map, pp_plan(feet), (int64_t)feet.z + pp_weapon_height(weapon, attacker->type));
    const pp_vec2 way = pp_sub2(pp_plan(target->at), pp_plan(feet));
    const pp_dir2 right = pp_right_of(pp_direction2(way));
    pp_aim best = {0};
    for (size_t n = 0; n < PP_COUNT_OF(points) && best.exposure < PP_WHOLE; n++) {
        if (points[n].aside != 0 && best.exposure > 0) break;
        const pp_vec2 aside = pp_along2(right, (int64_t)target->radius * points[n].aside / 10);
        const pp_vec3 to = within_map(map, pp_add2(pp_plan(target->at), aside),
                                      target->at.z + (int64_t)target->height * points[n].up / 10);
        const pp_aim aim = aim_at_point(scene, weapon, from, to);
        if (n == 0 || aim.exposure > best.exposure) best = aim;
    }
    best.has_line =
        best.exposure > 0 && pp_length2(way) - target->radius <= pp_weapon_reach(weapon);
    return best;
}
