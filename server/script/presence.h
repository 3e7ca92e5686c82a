// Who has entered and left the map's regions. It all follows from the world, so none is saved.
#pragma once

#include "server/script/workings.h"

/// On failure the arena says so.
void pp_presence_create(pp_presence *presence, const pp_world *world, pp_arena *arena);

/// Takes the world as it is, and tells nobody.
void pp_presence_survey(pp_presence *presence, const pp_world *world);

/// After a step: notes every exit, and then every entry. Only the living count, and a round starts
/// with every region empty.
void pp_presence_update(lua_State *lua);
