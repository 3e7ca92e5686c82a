// The world as plain tables, in the units of the JSON files. They are copies, so a script may keep
// or change them. Each function pushes one value.
#pragma once

#include "server/script/workings.h"

/// Nil for PP_NONE.
void pp_push_index(lua_State *lua, int32_t index);

/// Nil for NULL.
void pp_push_unit(lua_State *lua, const pp_world *world, const pp_body *body);

void pp_push_player(lua_State *lua, int32_t id, const pp_player *player);
void pp_push_region(lua_State *lua, const pp_level *level, int32_t index);

/// A storey, and what the walk there costs.
void pp_push_tile(lua_State *lua, const pp_solid *storey, int64_t cost);
