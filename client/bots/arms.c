#include "client/bots/arms.h"

enum {
    DEGREES_PER_RADIAN = 57,
    LONGEST_FLIGHT_MS = 3000,
    /// A target dodges half of what takes this long to arrive.
    DODGE_MS = 500,
    /// Further off, fights are dull and a newcomer cannot tell what hit them.
    LONGEST_STAND_OFF = 9 * PP_ONE,
};

int32_t pp_weapon_damage(const pp_weapon *weapon)
{
    if (weapon->kind != PP_WEAPON_SLASH || weapon->blade.zone_count == 0) return weapon->damage;
    int32_t most = 0;
    for (int32_t n = 0; n < weapon->blade.zone_count; n++)
        most = pp_max(most, weapon->blade.zones[n].damage);
    return most;
}

int32_t pp_weapon_flight_ms(const pp_weapon *weapon, int64_t distance)
{
    if (weapon->kind != PP_WEAPON_BULLET) return 0;
    return pp_clamp(distance * 1000 / weapon->ballistics.speed, 0, LONGEST_FLIGHT_MS);
}

/// Degrees either side of the aim over which its copies scatter.
static int64_t scatter_of(const pp_weapon *weapon)
{
    return weapon->spread + (weapon->count > 1 ? weapon->fan / 2 : 0);
}

static int64_t percent_on_target(const pp_weapon *weapon, int64_t distance, pp_fixed radius,
                                 pp_fixed sloppiness)
{
    const int64_t width = (int64_t)radius * DEGREES_PER_RADIAN * PP_ONE / pp_max64(distance, 1);
    return pp_clamp(width * 100 / pp_max64(scatter_of(weapon) + sloppiness, 1), 1, 100);
}

static int64_t pulses_of(const pp_weapon *weapon)
{
    return weapon->kind == PP_WEAPON_HITSCAN ? weapon->ballistics.pulses : 1;
}

int64_t pp_weapon_yield(const pp_weapon *weapon, int64_t distance, pp_fixed radius)
{
    const int64_t each = pp_weapon_damage(weapon) * pulses_of(weapon);
    if (pp_weapon_is_melee(weapon)) return each * 100;
    return each * weapon->count * percent_on_target(weapon, distance, radius, 0);
}

int64_t pp_weapon_worth(const pp_weapon *weapon, int64_t distance, pp_fixed radius,
                        pp_fixed sloppiness)
{
    const int64_t cooldown_ms = pp_max64(weapon->cooldown_us / 1000, 20);
    const int64_t each = pp_weapon_damage(weapon) * pulses_of(weapon) * 60000 / cooldown_ms;
    if (pp_weapon_is_melee(weapon)) return each;
    const int64_t percent = percent_on_target(weapon, distance, radius, sloppiness);
    const int64_t aimed = each * weapon->count * percent / 100;
    return aimed * DODGE_MS / (DODGE_MS + pp_weapon_flight_ms(weapon, distance));
}

int64_t pp_weapon_best_distance(const pp_weapon *weapon, pp_fixed radius)
{
    const int64_t within_reach = pp_weapon_reach(weapon) * 3 / 5 + radius;
    if (pp_weapon_is_melee(weapon)) return within_reach;
    // Where the scatter is twice as wide as the target.
    const int64_t tight =
        2 * (int64_t)radius * DEGREES_PER_RADIAN * PP_ONE / pp_max64(scatter_of(weapon), 1);
    return pp_min64(pp_min64(within_reach, LONGEST_STAND_OFF), pp_max64(tight, 2 * PP_ONE));
}
