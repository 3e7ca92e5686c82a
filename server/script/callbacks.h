// The table `on`, and the calls to it that are due.
#pragma once

#include "server/script/workings.h"

void pp_callbacks_open(lua_State *lua);

/// Raises an error if `on` holds what is no callback.
void pp_callbacks_check(lua_State *lua);

/// Notes the calls that the events of a step lead to.
void pp_callbacks_note_events(lua_State *lua, const pp_events *events);

/// Notes that a body has entered a region, or left it.
void pp_callbacks_note_crossing(lua_State *lua, const pp_body *body, int32_t region, bool enters);

/// Makes the calls that are due, then those for the docket's messages, and then `on.tick`.
void pp_callbacks_run(lua_State *lua);

/// The calls that are due are plain data, so that they can be saved. The second pops them.
void pp_callbacks_push_due(lua_State *lua);
void pp_callbacks_set_due(lua_State *lua);

/// Lets `on.deploy` change the unit.
void pp_callbacks_deploy(lua_State *lua, pp_deployment *unit);
