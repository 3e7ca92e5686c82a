// The standard library as a script has it: nothing that reaches outside, nothing that differs from
// run to run, and nothing that works without being counted.
#pragma once

#include "server/script/sandbox/sandbox.h"

/// Fills the globals.
int pp_library_open(lua_State *lua);

/// Pushes a list of the keys of the table at `index`, in the order of `pairs`: numbers, strings,
/// false, true, and then the rest by age. Returns how many there are.
lua_Integer pp_push_keys(lua_State *lua, int index);

/// What stands in for Lua's own functions, in `_G`, `table` and `string`.
extern const luaL_Reg pp_traversal_functions[], pp_table_functions[], pp_pattern_functions[];
