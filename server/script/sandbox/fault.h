// Words a script's failure as one line that starts with its file and line. None of it runs Lua.
#pragma once

#include "common/base/error.h"

#include <lua.h>

/// Puts the place where `running` is, which may be NULL, before the message, and its callers after.
void pp_fault_locate(pp_error *fault, lua_State *running, const char *path);

/// From the error value at `index`.
void pp_fault_describe(pp_error *fault, lua_State *running, int index, const char *path);

/// What a script's chunk is loaded as. Lua would shorten a real path, so its messages have this,
/// and the path is put in afterwards.
#define PP_CHUNK_LABEL "script"
