// Fires one attack in a real world, and keeps where it went.
#pragma once

#include "common/model/event.h"
#include "common/space/level.h"

/// A straight stretch on the plan, and what happened at its end.
typedef struct pp_shot_leg {
    pp_vec2 from, to;
    pp_event_kind end;
} pp_shot_leg;

typedef struct pp_traced_shot {
    const char *weapon;
    pp_shot_leg *legs;
    int32_t count;
} pp_traced_shot;

typedef struct pp_shot_def {
    pp_unit_type shooter;
    pp_weapon weapon;
    pp_place place;
    /// Degrees.
    pp_fixed aim, pitch;
    uint64_t seed;
} pp_shot_def;

/// It is a bullet or a hitscan.
bool pp_shot_can_trace(const pp_weapon *weapon);

/// Sets `def->weapon`. NULL takes the shooter's first bullet or hitscan, or else a default bullet.
bool pp_shot_choose_weapon(pp_shot_def *def, const pp_rules *rules, const char *name,
                           pp_error *error);

bool pp_shot_trace(pp_traced_shot *shot, const pp_level *level, const pp_shot_def *def,
                   pp_arena *arena, pp_error *error);
