// Lua's patterns, with every step counted. Lua's own matcher cannot be interrupted, and a short
// pattern can keep it busy for years.
#pragma once

#include "server/script/sandbox/sandbox.h"

enum { PP_MAX_CAPTURES = 32, PP_CAPTURE_OPEN = -1, PP_CAPTURE_POSITION = -2 };

typedef struct pp_capture {
    const char *start;
    /// Or one of the two marks above.
    ptrdiff_t size;
} pp_capture;

/// Both strings are Lua's, and so have a zero after their end.
typedef struct pp_matcher {
    lua_State *lua;
    const char *text, *text_end, *pattern, *pattern_end;
    pp_capture captures[PP_MAX_CAPTURES];
    int capture_count, depth;
    /// Steps that have yet to be paid for.
    uint64_t owed;
} pp_matcher;

/// Where a match that starts at `at` ends, or NULL. A leading ^ is the caller's business. Raises an
/// error for a malformed pattern.
const char *pp_match_at(pp_matcher *matcher, const char *at);
