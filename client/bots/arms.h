// What a weapon is good for, from its figures alone.
#pragma once

#include "common/base/angle.h"
#include "common/model/rules.h"

static inline bool pp_weapon_is_melee(const pp_weapon *weapon)
{
    return weapon->kind == PP_WEAPON_SLASH || weapon->kind == PP_WEAPON_SECTOR;
}

/// From the attacker's axis to the furthest surface that it can touch on the level.
int64_t pp_weapon_reach(const pp_weapon *weapon);

/// How far to the right of the aim it strikes something `distance` away.
pp_angle pp_weapon_skew(const pp_weapon *weapon, pp_fixed distance);

/// Of one copy or pulse; for a blade with zones, of the deadliest.
int32_t pp_weapon_damage(const pp_weapon *weapon);

/// How high above the attacker's feet it strikes from.
pp_fixed pp_weapon_height(const pp_weapon *weapon, const pp_unit_type *attacker);

/// How long it takes to cover a distance, up to a few seconds.
int32_t pp_weapon_flight_ms(const pp_weapon *weapon, int64_t distance);

/// The damage in a minute that can be expected against a body of this radius, `distance` away and
/// within reach, from a hand that is off by up to `sloppiness` degrees.
int64_t pp_weapon_worth(const pp_weapon *weapon, int64_t distance, pp_fixed radius,
                        pp_fixed sloppiness);

/// How far from a target's axis to stand.
int64_t pp_weapon_best_distance(const pp_weapon *weapon, pp_fixed radius);
