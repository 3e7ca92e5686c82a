// Failures that come from outside. Our own mistakes are assertions.
#pragma once

#include <stdbool.h>

typedef enum pp_code {
    PP_OK,
    /// The input is malformed or breaks a rule.
    PP_INVALID,
    /// The input ends early.
    PP_TRUNCATED,
    PP_OVER_LIMIT,
    PP_WRONG_VERSION,
    PP_NO_MEMORY,
    /// The operating system refused: a file, a socket.
    PP_SYSTEM,
} pp_code;

/// A message names the place, the cause and the cure, on one line.
typedef struct pp_error {
    pp_code code;
    char message[508];
} pp_error;

/// Fills in `error` and returns false, for `return pp_fail(...)`.
__attribute__((format(printf, 3, 4))) bool pp_fail(pp_error *error, pp_code code,
                                                   const char *format, ...);

bool pp_fail_memory(pp_error *error);

/// Puts "PLACE: " before the message and returns false.
__attribute__((format(printf, 2, 3))) bool pp_fail_within(pp_error *error, const char *format, ...);
