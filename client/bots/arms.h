// What a weapon is good for, from its figures alone.
#pragma once

#include "common/space/armament.h"

/// Of one copy or pulse; for a blade with zones, of the deadliest.
int32_t pp_weapon_damage(const pp_weapon *weapon);

/// How long it takes to cover a distance, up to a few seconds.
int32_t pp_weapon_flight_ms(const pp_weapon *weapon, int64_t distance);

/// The damage in a minute that can be expected against a body of this radius, `distance` away and
/// within reach, from a hand that is off by up to `sloppiness` degrees.
int64_t pp_weapon_worth(const pp_weapon *weapon, int64_t distance, pp_fixed radius,
                        pp_fixed sloppiness);

/// The damage of one firing at a body that stands still in the open, in hundredths of a hit point.
int64_t pp_weapon_yield(const pp_weapon *weapon, int64_t distance, pp_fixed radius);

/// How far from a target's axis to stand.
int64_t pp_weapon_best_distance(const pp_weapon *weapon, pp_fixed radius);
