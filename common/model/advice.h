// What a player may ask the server in turn-based play, and the answers.
#pragma once

#include "common/base/angle.h"

enum { PP_MAX_REACH_TILES = 2048 };

/// A storey that a unit can walk to.
typedef struct pp_reach_tile {
    int32_t i, j;
    /// Its height at the centre, and the movement points that it takes.
    pp_fixed z, cost;
    /// The index of the tile before it on the path; PP_NONE for the first, where the unit stands.
    int32_t from;
} pp_reach_tile;

typedef struct pp_chance_question {
    /// In the player's squad, and in `pp_rules.weapons`.
    int32_t place, weapon;
    /// A body of the player's view.
    int32_t target;
    /// Asks as if the unit stood on the storey of tile (i, j) that is nearest `z`.
    bool moved;
    int32_t i, j;
    pp_fixed z;
} pp_chance_question;

typedef struct pp_chance {
    /// That at least one copy hits the target.
    pp_share chance;
    /// The mean of a firing, in hundredths of a hit point.
    int32_t damage;
    /// What the fire order must have for these figures to hold.
    pp_angle aim, pitch;
    /// How many firings they were measured on.
    int32_t samples;
} pp_chance;
