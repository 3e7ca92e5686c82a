// Reads what a script gives the functions of `game`. Each raises an error, with the cause and the
// cure, for a value that will not do. `what` is the argument's name.
#pragma once

#include "common/base/text.h"
#include "server/script/workings.h"

/// Puts the script's line and the running function's name before the message. The format is that
/// of `lua_pushfstring`.
_Noreturn void pp_raise(lua_State *lua, const char *format, ...);

/// "WHAT is VALUE; give WANTED".
_Noreturn void pp_raise_mismatch(lua_State *lua, int index, const char *what, const char *wanted);

/// A string of UTF-8 with no zero in it.
const char *pp_check_text(lua_State *lua, int index, const char *what);

int32_t pp_check_whole(lua_State *lua, int index, const char *what, int32_t low, int32_t high);

/// A number within PP_MAX_LENGTH either way.
pp_fixed pp_check_fixed(lua_State *lua, int index, const char *what);

int32_t pp_check_team(lua_State *lua, int index);

/// PP_NONE for nil.
int32_t pp_optional_team(lua_State *lua, int index);

/// Each takes an id, or a table that has one. The unit or the player need not exist.
pp_id pp_check_unit(lua_State *lua, int index, const char *what);
int32_t pp_check_player(lua_State *lua, int index);

/// Each takes a name, and returns an index.
int32_t pp_check_unit_type(lua_State *lua, int index);
int32_t pp_check_weapon(lua_State *lua, int index);
int32_t pp_check_region(lua_State *lua, int index);
int32_t pp_check_door(lua_State *lua, int index);

/// {x, y}.
pp_vec2 pp_check_pair(lua_State *lua, int index, const char *what);

/// {x, y}, {x, y, z}, a table with such an `at`, or a region's name.
pp_place pp_check_place(lua_State *lua, int index, const char *what);

pp_place pp_check_place_on_map(lua_State *lua, int index);

/// Takes nil or a table with no other keys than `names`, which ends with NULL. Pushes the value of
/// each name in turn, and returns the index of the first.
int pp_push_options(lua_State *lua, int index, const char *const *names);
