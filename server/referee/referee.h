// Reads the world and says what happens next: the rules' mode, and any officials beside it.
//
// A mode remembers nothing between ticks, so a world that was saved and loaded carries on by
// itself.
#pragma once

#include "server/referee/docket.h"

enum { PP_MAX_OFFICIALS = 4 };

/// Working space for one match.
typedef struct pp_referee pp_referee;

/// Borrows `world` and `spawns`, which are of the same level. NULL when out of memory.
pp_referee *pp_referee_create(const pp_world *world, const pp_spawns *spawns, pp_arena *arena);

/// They act in the order of their appointment. `self` is borrowed.
void pp_referee_appoint(pp_referee *referee, pp_official official);

/// The most rulings that one call of `pp_referee_rule` adds, with the officials so far.
int32_t pp_referee_most_rulings(const pp_referee *referee);

/// For the next call of `pp_referee_rule` alone.
void pp_referee_hear(pp_referee *referee, pp_news news);

/// Adds the rulings for the world's next step, to run before any joins and leaves. Spawns already
/// in `rulings`, such as a scenario's, are given room.
///
/// - A round starts with the map's props. A player who is present is given the rules' squad.
/// - The mode scores and ends the round (see modes.h). The next starts after the intermission.
/// - A dead body is removed after `respawn_us`. If it had a team and a `squad_place`, a spawn
///   with the same `type`, `team`, `player` and `squad_place` replaces it, as one does at each new
///   round. A prop's spawn has PP_NONE for `team`, `player` and `squad_place`.
///
/// False if an official cannot go on. The match must then end, and `pp_referee_fault` says why.
bool pp_referee_rule(pp_referee *referee, pp_rulings *rulings);

const pp_error *pp_referee_fault(const pp_referee *referee);

/// Whether the last round is over, by the rules' `rounds` or by a ruling.
bool pp_referee_has_finished(const pp_world *world);

/// The team for a newcomer: `wanted` (which may be PP_NONE) unless it has its share of
/// `max_players`, and otherwise the smallest, then the one that is behind.
///
/// @param sizes  Players in each team, with those who have yet to enter the world.
int32_t pp_referee_pick_team(const pp_world *world, const int32_t *sizes, int32_t wanted);
