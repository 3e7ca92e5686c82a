// The weapons that one unit carries.
#pragma once

#include "common/model/rules.h"

/// Its type's, until a referee gives or takes one. Places from `count` on are zero.
typedef struct pp_arms {
    /// In `pp_rules.weapons`, each once. A unit's cooldowns are in this order.
    int16_t weapons[PP_MAX_UNIT_WEAPONS];
    int32_t count;
} pp_arms;

static inline pp_arms pp_arms_of(const pp_unit_type *type)
{
    pp_arms arms = {.count = type->weapon_count};
    for (int32_t place = 0; place < arms.count; place++)
        arms.weapons[place] = (int16_t)type->weapons[place];
    return arms;
}

/// PP_NONE if it does not carry the weapon.
static inline int32_t pp_arms_place(const pp_arms *arms, int32_t weapon)
{
    for (int32_t place = 0; place < arms->count; place++)
        if (arms->weapons[place] == weapon) return place;
    return PP_NONE;
}
