// The calls that a step has made due, noted with their arguments until the referee next rules.
#pragma once

#include "server/script/workings.h"

void pp_agenda_clear(lua_State *lua);

/// Notes the calls that the events of a step lead to.
void pp_agenda_note_events(lua_State *lua, const pp_events *events);

/// Notes that a body has entered a region, or left it.
void pp_agenda_note_crossing(lua_State *lua, const pp_body *body, int32_t region, bool enters);

/// Makes the calls, and leaves the agenda empty.
void pp_agenda_run(lua_State *lua);

/// The agenda is plain data, so that it can be saved. The second pops it.
void pp_agenda_push(lua_State *lua);
void pp_agenda_set(lua_State *lua);
