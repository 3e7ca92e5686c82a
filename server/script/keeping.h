// Plain Lua data as bytes: booleans, numbers, strings and tables, which may be shared or hold
// themselves. Equal data gives equal bytes.
#pragma once

#include "server/script/workings.h"

enum { PP_MAX_STATE_BYTES = 256 * 1024, PP_MAX_STATE_DEPTH = 64 };

/// Each raises an error, naming the entry, if the global `state` cannot be saved.
void pp_state_write(lua_State *lua, pp_buffer *out);
void pp_state_check(lua_State *lua);

/// Writes the value on top of the stack, however large.
void pp_plain_write(lua_State *lua, pp_buffer *out);

/// Consumes a table and pushes it. Any bytes are safe: it raises an error for the wrong ones.
void pp_plain_read(lua_State *lua, pp_bytes *bytes);
