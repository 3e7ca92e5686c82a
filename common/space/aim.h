// Where to point a weapon in order to hit a body that stands still.
#pragma once

#include "common/space/sight.h"

typedef struct pp_aim {
    /// Whole 65,536ths of a turn, which an order carries exactly.
    pp_angle heading, pitch;
    /// The target is within the weapon's reach, and nothing between is sure to stop it.
    bool has_line;
    /// How likely that line is to get past partial cover.
    pp_share exposure;
} pp_aim;

/// Aims at the least covered of a few points of the target. Other bodies do not count.
pp_aim pp_aim_at(const pp_scene *scene, const pp_weapon *weapon, const pp_looker *attacker,
                 const pp_cylinder *target);
