// Turns the world and its events into what one team may know of them.
//
// Under fog, nothing in the result depends on what the team cannot perceive, but for the scores.
// Ids are the vision's own, counted in order of first sight. docs/fog.md has the rules.
#pragma once

#include "common/model/view_event.h"
#include "server/sim/world.h"

typedef struct pp_vision pp_vision;

/// For worlds of this one's level and capacities. `team` PP_NONE sees everything and commands
/// nothing. NULL when out of memory.
pp_vision *pp_vision_create(const pp_world *world, int32_t team);
void pp_vision_destroy(pp_vision *vision);

/// Call after every step. It allocates only when it has more to tell than ever before, and is false
/// if that fails.
///
/// @param tick  What the view and its events are stamped with.
bool pp_vision_update(pp_vision *vision, const pp_world *world, const pp_events *events,
                      uint32_t tick);

/// In place of an update: shows the players, the scores and the round, and nothing else, not even
/// kills and deaths.
bool pp_vision_blindfold(pp_vision *vision, const pp_world *world, uint32_t tick);

/// For a world that has jumped in time: the team knows no more than one that has just arrived.
void pp_vision_forget(pp_vision *vision, const pp_world *world);

/// Exact and sorted. Both are valid until the next update.
const pp_view *pp_vision_view(const pp_vision *vision);
pp_view_events pp_vision_events(const pp_vision *vision);

/// The nth of the level's `changing_walls`, as the team last saw it.
pp_wall_state pp_vision_known_wall(const pp_vision *vision, int32_t n);
