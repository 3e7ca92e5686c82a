// Reads MessagePack from bytes that may be hostile, without allocating.
//
// The first failure sticks: later reads consume nothing and give the least value allowed, zero
// where that is in range, or nothing. So a decoder reads on and checks once. `what` names the value
// in an error's message.
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

/// The largest whole number that every client's language holds exactly.
#define PP_MAX_WIRE_INT ((INT64_C(1) << 53) - 1)

/// Borrowed from whatever was read. Not terminated.
typedef struct pp_bytes {
    const uint8_t *data;
    size_t size;
} pp_bytes;

typedef enum pp_wire_type {
    /// There are no more bytes, or the reader has failed.
    PP_WIRE_END,
    PP_WIRE_NIL,
    PP_WIRE_BOOL,
    PP_WIRE_NUMBER,
    PP_WIRE_TEXT,
    PP_WIRE_BYTES,
    PP_WIRE_ARRAY,
    PP_WIRE_MAP,
    PP_WIRE_EXTENSION,
    /// The one byte that MessagePack never uses.
    PP_WIRE_RESERVED,
} pp_wire_type;

typedef struct pp_reader {
    const uint8_t *at, *end;
    /// Written at the first failure, and only then.
    pp_error *error;
    bool failed;
} pp_reader;

/// Borrows `data` and `error`.
pp_reader pp_reader_of(const void *data, size_t size, pp_error *error);

/// The type of the next value, which stays unread.
pp_wire_type pp_read_peek(const pp_reader *in);

/// An integer of any width, or a float with no fraction.
int64_t pp_read_int(pp_reader *in, const char *what, int64_t low, int64_t high);

static inline int32_t pp_read_int32(pp_reader *in, const char *what, int32_t low, int32_t high)
{
    return (int32_t)pp_read_int(in, what, low, high);
}

static inline uint32_t pp_read_uint(pp_reader *in, const char *what, uint32_t high)
{
    return (uint32_t)pp_read_int(in, what, 0, high);
}

/// Also takes 0 and 1.
bool pp_read_bool(pp_reader *in, const char *what);

/// Consumes a nil and returns true, if one is next.
bool pp_read_nil(pp_reader *in);

/// A `str` of valid UTF-8 with no NUL, of at most `max_size` bytes. A `bin` of the same will do.
pp_bytes pp_read_text(pp_reader *in, const char *what, size_t max_size);

/// The same, copied and terminated.
void pp_read_text_into(pp_reader *in, const char *what, char *text, size_t capacity);

/// A `bin`, or a `str` of any bytes.
pp_bytes pp_read_bytes(pp_reader *in, const char *what, size_t max_size);

/// The number of items, or of pairs. It never exceeds the bytes that are left, so it is safe to
/// size memory by. An empty array and an empty map pass for each other, since Lua has one value for
/// both.
uint32_t pp_read_array(pp_reader *in, const char *what, uint32_t min_count, uint32_t max_count);
uint32_t pp_read_map(pp_reader *in, const char *what, uint32_t max_count);

/// Passes over `count` values of any type, with no recursion however deep they nest.
void pp_read_skip(pp_reader *in, uint32_t count);

/// Passes over one value and returns its encoding.
pp_bytes pp_read_raw(pp_reader *in);

/// Fails for a reason that the caller found, unless the reader has failed already.
__attribute__((format(printf, 3, 4))) void pp_read_fail(pp_reader *in, pp_code code,
                                                        const char *format, ...);

/// True if nothing has failed and nothing is left over.
bool pp_read_end(pp_reader *in);

bool pp_bytes_equal_text(pp_bytes bytes, const char *text);

/// UTF-8 with no NUL.
bool pp_bytes_are_text(pp_bytes bytes);
