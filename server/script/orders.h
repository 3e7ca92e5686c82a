// Orders for the bodies that no player commands.
#pragma once

#include "server/script/workings.h"

/// Raises an error if the tick has its most.
void pp_script_add_order(lua_State *lua, pp_order order);
