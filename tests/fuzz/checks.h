// Properties that many targets share. Each aborts unless it holds.
#pragma once

#include "protocol/reader.h"

#define PP_REQUIRE(claim) ((claim) ? (void)0 : pp_fuzz_abort(__FILE__, __LINE__, #claim))

_Noreturn void pp_fuzz_abort(const char *file, int line, const char *text);

/// For what has no reason to fail.
void pp_require_done(bool done, const pp_error *error);

/// Returns `done`. A refusal has a code, and a message of one line of UTF-8 that is safe to print.
bool pp_accepted(bool done, const pp_error *error);

/// Lines of UTF-8 that cannot command a terminal.
void pp_require_printable(pp_bytes text);

/// Each line is one JSON value.
void pp_require_json_lines(pp_bytes text);

void pp_require_equal(pp_bytes a, pp_bytes b);
