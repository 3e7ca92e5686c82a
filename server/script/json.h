// Lua's values to JSON and back, for what is published and what clients send.
#pragma once

#include "server/script/workings.h"

/// A table whose keys are 1 to n is an array, as is an empty one. Fractions keep four places.
/// Raises an error for what JSON lacks. The text lasts until the next call.
const char *pp_json_of_value(lua_State *lua, int index);

/// `text` has passed `pp_entry_check`. Null is nil, and so is a number too large to hold.
void pp_push_json(lua_State *lua, const char *text);
