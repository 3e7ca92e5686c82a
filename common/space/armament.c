#include "common/space/armament.h"

/// A blade that turns this far finds a target anywhere on its arc.
enum { SWEEP_DEGREES = 45 };

static bool sweeps_round(const pp_blade *blade)
{
    return pp_abs(blade->spin) * blade->lifetime_us / PP_MICROSECONDS >= SWEEP_DEGREES * PP_ONE;
}

static bool lies_across_aim(const pp_blade *blade)
{
    return (int64_t)blade->ends[0].y * blade->ends[1].y < 0;
}

static pp_vec2 tip_of(const pp_blade *blade)
{
    const pp_vec2 first = pp_plan(blade->ends[0]), second = pp_plan(blade->ends[1]);
    return pp_length2(first) > pp_length2(second) ? first : second;
}

static int64_t blade_reach(const pp_blade *blade)
{
    const int64_t lifetime_ms = blade->lifetime_us / 1000;
    const int64_t time_constants = blade->drag * lifetime_ms / 1000 * (PP_UNIT / PP_ONE);
    const int64_t undragged = pp_min64(blade->speed * lifetime_ms / 1000, PP_PLAN_BOUND);
    const int64_t travel = pp_shift_round(undragged * pp_mean_decay(time_constants), 30);
    const int64_t middle = ((int64_t)blade->ends[0].x + blade->ends[1].x) / 2;
    const bool by_middle = lies_across_aim(blade) && !sweeps_round(blade);
    const int64_t ahead = by_middle ? middle + blade->depth / 2 : pp_length2(tip_of(blade));
    return pp_max64(ahead + travel, 0);
}

pp_angle pp_weapon_skew(const pp_weapon *weapon, pp_fixed distance)
{
    const pp_blade *blade = &weapon->blade;
    // An even fan has a gap in its middle.
    const int64_t to_copy = weapon->count % 2 == 0 ? weapon->fan / (2 * (weapon->count - 1)) : 0;
    pp_fixed aside = pp_weapon_is_melee(weapon) ? 0 : weapon->ballistics.muzzle.y;
    if (weapon->kind == PP_WEAPON_SLASH && !sweeps_round(blade) && !lies_across_aim(blade))
        aside = (blade->ends[0].y + blade->ends[1].y) / 2;
    const int64_t ahead = pp_sqrt((uint64_t)pp_max64(pp_square(distance) - pp_square(aside), 0));
    return pp_angle_of((pp_vec2){(pp_fixed)ahead, aside}) + pp_angle_from_degrees(to_copy);
}

/// How far a falling bullet carries at 30 degrees, which is as high as it is worth lobbing.
static int64_t lob_reach(const pp_ballistics *ballistics)
{
    return (int64_t)ballistics->speed * ballistics->speed / ballistics->gravity * 4 / 5;
}

int64_t pp_weapon_reach(const pp_weapon *weapon)
{
    const pp_ballistics *ballistics = &weapon->ballistics;
    switch (weapon->kind) {
    case PP_WEAPON_BULLET:
    case PP_WEAPON_HITSCAN: break;
    case PP_WEAPON_SLASH: return blade_reach(&weapon->blade);
    case PP_WEAPON_SECTOR: return pp_max(weapon->swing.reach, weapon->swing.inner);
    }
    const int64_t range = (int64_t)ballistics->muzzle.x + ballistics->range;
    return ballistics->gravity > 0 ? pp_min64(range, lob_reach(ballistics)) : range;
}

pp_fixed pp_weapon_height(const pp_weapon *weapon, const pp_unit_type *attacker)
{
    switch (weapon->kind) {
    case PP_WEAPON_BULLET:
    case PP_WEAPON_HITSCAN: break;
    case PP_WEAPON_SLASH: return (weapon->blade.ends[0].z + weapon->blade.ends[1].z) / 2;
    case PP_WEAPON_SECTOR: return attacker->height / 2;
    }
    return weapon->ballistics.muzzle.z;
}
