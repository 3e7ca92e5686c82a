// Firing: what every kind of weapon shares, and the way in to each.
#pragma once

#include "server/sim/workings.h"

/// Copies of one firing have consecutive numbers and keys.
static inline pp_shot pp_shot_copy(pp_shot first, int32_t copy)
{
    first.number += (uint32_t)copy;
    first.key += (uint64_t)copy;
    return first;
}

/// The aim turned by the copy's place in the fan, and by its roll for spread.
pp_angle pp_copy_heading(const pp_world *world, const pp_shot *first, int32_t copy, pp_angle aim);

void pp_report_fire(pp_world *world, const pp_shot *shot, pp_vec3 at, pp_angle heading,
                    pp_vec3 velocity);

/// The velocity of this speed along a heading and a pitch.
pp_vec3 pp_velocity_of(pp_angle heading, pp_angle pitch, pp_fixed speed);

/// A point given as forward, right and up from `feet`, kept where the geometry cannot overflow.
pp_vec3 pp_point_on_body(pp_vec3 feet, pp_dir2 forward, const int64_t local[3]);

/// Each fires all the copies of `first`.
void pp_bullets_fire(pp_world *world, const pp_body *body, const pp_shot *first);
void pp_slash_fire(pp_world *world, const pp_body *body, const pp_shot *first);
void pp_sector_fire(pp_world *world, const pp_body *body, const pp_shot *first);

/// For slashes that are about to be cut short: each copy expires where it is now.
void pp_slashes_report_expiry(pp_world *world);
