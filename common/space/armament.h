// Where a weapon strikes, from its figures alone.
#pragma once

#include "common/base/angle.h"
#include "common/model/rules.h"

static inline bool pp_weapon_is_melee(const pp_weapon *weapon)
{
    switch (weapon->kind) {
    case PP_WEAPON_BULLET:
    case PP_WEAPON_HITSCAN: break;
    case PP_WEAPON_SLASH:
    case PP_WEAPON_SECTOR: return true;
    }
    return false;
}

/// From the attacker's axis to the furthest surface that it can touch on the level.
int64_t pp_weapon_reach(const pp_weapon *weapon);

/// How far to the right of the aim it strikes something `distance` away.
pp_angle pp_weapon_skew(const pp_weapon *weapon, pp_fixed distance);

/// How high above the attacker's feet it strikes from.
pp_fixed pp_weapon_height(const pp_weapon *weapon, const pp_unit_type *attacker);
