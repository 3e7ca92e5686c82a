#include "server/sim/ricochet.h"

#include "common/base/roll.h"
#include "common/base/wide.h"

static int64_t project(pp_vec3 v, pp_dir3 direction)
{
    return pp_shift_round(pp_dot2(pp_plan(v), pp_plan(direction)) + (int64_t)v.z * direction.z, 30);
}

static pp_vec3 add_along(pp_vec3 v, pp_dir3 direction, int64_t length)
{
    return (pp_vec3){(pp_fixed)(v.x + pp_shift_round(direction.x * length, 30)),
                     (pp_fixed)(v.y + pp_shift_round(direction.y * length, 30)),
                     (pp_fixed)(v.z + pp_shift_round(direction.z * length, 30))};
}

/// Scales the angle to the normal by `factor`, in 16.16. Off an upright face only the heading
/// turns.
static pp_vec3 scatter(pp_vec3 velocity, pp_dir3 normal, int64_t factor)
{
    const pp_fixed kept_rise = normal.z == 0 ? velocity.z : 0;
    velocity.z -= kept_rise;
    const int64_t outward = pp_max64(project(velocity, normal), 0);
    const pp_vec3 sideways = add_along(velocity, normal, -outward);
    const pp_angle angle =
        pp_angle_of((pp_vec2){(pp_fixed)outward, (pp_fixed)pp_length3(sideways)});
    const int64_t scattered =
        pp_min64(pp_shift_round(angle * factor, 16), pp_angle_from_degrees(INT64_C(89) * PP_ONE));
    const pp_vec2 parts = pp_along2(pp_direction_of((pp_angle)scattered), pp_length3(velocity));
    return add_along(add_along((pp_vec3){0, 0, kept_rise}, normal, parts.x),
                     pp_direction3(sideways), parts.y);
}

static bool roughen(const pp_world *world, pp_bullet *bullet, const pp_wall_traits *traits,
                    pp_dir3 normal)
{
    const int64_t kept = PP_WHOLE - traits->speed_loss;
    const uint64_t roll =
        pp_roll(world->def.seed, PP_ROLL_SCATTER, bullet->shot.key, (uint64_t)bullet->ricochets);
    const int32_t bound = (int32_t)((int64_t)traits->scatter * PP_ONE / PP_WHOLE);
    const pp_vec3 turned = scatter(bullet->velocity, normal, PP_ONE + pp_roll_within(roll, bound));
    bullet->velocity = pp_at_height(pp_scale2(pp_plan(turned), kept, PP_WHOLE),
                                    (pp_fixed)pp_div_round(turned.z * kept, PP_WHOLE));
    bullet->speed = (pp_fixed)pp_length3(bullet->velocity);
    bullet->vigour = pp_mul_div(bullet->vigour, kept, PP_WHOLE);
    return bullet->speed >= PP_SMALLEST;
}

bool pp_ricochet(const pp_world *world, pp_bullet *bullet, const pp_wall_traits *traits,
                 pp_dir3 normal)
{
    const pp_ballistics *ballistics = &world->rules->weapons[bullet->shot.by.weapon].ballistics;
    if (traits->surface == PP_SURFACE_ABSORB || bullet->ricochets >= ballistics->ricochets)
        return false;
    if (pp_is_zero2(pp_plan(normal)) && normal.z == 0) return false;
    bullet->ricochets++;
    const int64_t into = pp_max64(-project(bullet->velocity, normal), 0);
    bullet->velocity = add_along(bullet->velocity, normal, 2 * into);
    return traits->surface == PP_SURFACE_SMOOTH || roughen(world, bullet, traits, normal);
}
