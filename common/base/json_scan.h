// Reads small JSON texts where they lie, without allocating and without floats.
#pragma once

#include "common/base/fixed.h"

#include <stddef.h>

enum { PP_MAX_SCAN_DEPTH = 16 };

/// One value of a valid text. Borrowed. A missing one has a NULL `at`, and may be asked anything.
typedef struct pp_json_span {
    const char *at, *end;
} pp_json_span;

/// The value that the text is. It is missing if the text is NULL, is not JSON in UTF-8, or nests
/// deeper than PP_MAX_SCAN_DEPTH.
pp_json_span pp_json_scan(const char *text);

/// Of an object. Keys are compared as they are written, escapes and all.
pp_json_span pp_json_span_member(pp_json_span object, const char *key);

/// The item of an array that follows `previous` or, if that is missing, the first.
pp_json_span pp_json_span_next(pp_json_span array, pp_json_span previous);

/// Whether it is this string, written without escapes other than \" and \\.
bool pp_json_span_is(pp_json_span value, const char *text);

/// A number, to the nearest and held within 30,000 either way; `otherwise` for anything else.
pp_fixed pp_json_span_fixed(pp_json_span value, pp_fixed otherwise);

/// The same, rounded down to a whole number.
int32_t pp_json_span_int(pp_json_span value, int32_t otherwise);
