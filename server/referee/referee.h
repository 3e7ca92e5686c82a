// Team deathmatch: reads the world and says what happens next.
//
// It remembers nothing between ticks, so a world that was saved and loaded carries on by itself.
#pragma once

#include "server/referee/spawns.h"

/// One tick's rulings, in storage that the caller owns.
typedef struct pp_rulings {
    pp_ruling *items;
    int32_t count, capacity;
} pp_rulings;

/// There must be room.
void pp_rulings_add(pp_rulings *rulings, pp_ruling ruling);

/// Working space for one match.
typedef struct pp_referee pp_referee;

/// Borrows `world` and `spawns`, which are of the same level. NULL when out of memory.
pp_referee *pp_referee_create(const pp_world *world, const pp_spawns *spawns, pp_arena *arena);

/// The most rulings that one call of `pp_referee_rule` adds.
int32_t pp_referee_most_rulings(const pp_world *world);

/// Adds the rulings for the world's next step, to run before any joins and leaves. Spawns already
/// in `rulings`, such as a scenario's, are given room.
///
/// - A round starts with the map's props. A player who is present is given the rules' squad.
/// - A kill of another team's unit scores a point. A round ends at the score or time limit, and the
///   next starts after the intermission.
/// - A dead body is removed after `respawn_us`. If it had a team, with or without a player, a spawn
///   with the same `type`, `team`, `player` and `squad_place` replaces it, as one does at each new
///   round. A prop's spawn has PP_NONE for `team`, `player` and `squad_place`.
void pp_referee_rule(pp_referee *referee, pp_rulings *rulings);

/// The team for a newcomer: `wanted` (which may be PP_NONE) unless it has its share of
/// `max_players`, and otherwise the smallest, then the one that is behind.
///
/// @param sizes  Players in each team, with those who have yet to enter the world.
int32_t pp_referee_pick_team(const pp_world *world, const int32_t *sizes, int32_t wanted);
