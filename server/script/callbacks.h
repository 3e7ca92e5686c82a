// The table `on`, and the order in which a tick calls it.
#pragma once

#include "server/script/workings.h"

void pp_callbacks_open(lua_State *lua);

/// Raises an error if `on` holds what is no callback.
void pp_callbacks_check(lua_State *lua);

/// Pushes nothing, and is false, if the script has no such callback.
bool pp_push_callback(lua_State *lua, const char *name);

/// Makes the calls on the agenda, then those for the docket's messages, and then `on.tick`.
void pp_callbacks_run(lua_State *lua);

/// Lets `on.deploy` change the unit.
void pp_callbacks_deploy(lua_State *lua, pp_deployment *unit);
