// Writes JSON text, such as JSON Lines, into a buffer that grows.
//
// Each value takes the key that it has in an object, or NULL in an array or at the top.
#pragma once

#include "common/base/angle.h"

#include <stdio.h>

/// Ready for use when zeroed.
typedef struct pp_json {
    /// Not terminated.
    char *text;
    size_t size, capacity;
    /// Memory ran out and some text is missing. It stays set, so that callers check once.
    bool failed;
    /// Puts a space after each comma and colon.
    bool spaced;
    bool after_value;
    /// Where above zero, the next item starts a line that is indented by one less than this.
    int pending_break;
} pp_json;

void pp_json_free(pp_json *json);

/// Empties the buffer and keeps its memory.
void pp_json_clear(pp_json *json);

/// Moves the text to a stream. False if any text was lost, here or earlier.
bool pp_json_flush(pp_json *json, FILE *stream);

void pp_json_begin_object(pp_json *json, const char *key);
void pp_json_end_object(pp_json *json);
void pp_json_begin_array(pp_json *json, const char *key);
void pp_json_end_array(pp_json *json);

/// Ends the outermost object, and the line.
void pp_json_end_line(pp_json *json);

/// Starts a new line before the next item or closing bracket.
void pp_json_break(pp_json *json, int indent);

/// NULL is written as null. Control characters are escaped, and stray bytes become U+FFFD.
void pp_json_text(pp_json *json, const char *key, const char *text);
void pp_json_null(pp_json *json, const char *key);
void pp_json_bool(pp_json *json, const char *key, bool value);
void pp_json_int(pp_json *json, const char *key, int64_t value);

/// A negative one names nothing, and is written as null.
void pp_json_index(pp_json *json, const char *key, int32_t index);

/// Text that is valid JSON already.
void pp_json_raw(pp_json *json, const char *key, const char *text, size_t size);

/// Sixteen hexadecimal digits, as a string.
void pp_json_hex(pp_json *json, const char *key, uint64_t value);

// These round to at most four decimal places.

/// value / scale, with `scale` from 1 to 2^32.
void pp_json_ratio(pp_json *json, const char *key, int64_t value, int64_t scale);
/// From 16.16.
void pp_json_fixed(pp_json *json, const char *key, int64_t value);
/// Null unless it is finite and below 10^14.
void pp_json_real(pp_json *json, const char *key, double value);
/// Degrees in [0, 360).
void pp_json_heading(pp_json *json, const char *key, pp_angle heading);
/// Degrees in (-180, 180].
void pp_json_pitch(pp_json *json, const char *key, pp_angle pitch);
void pp_json_vec2(pp_json *json, const char *key, pp_vec2 v);
void pp_json_vec3(pp_json *json, const char *key, pp_vec3 v);
