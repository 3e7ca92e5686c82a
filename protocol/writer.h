// Writes MessagePack into the caller's buffer, each value in its shortest form.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pp_writer {
    uint8_t *data;
    size_t capacity;
    /// Keeps counting past `capacity`, so a writer with no buffer measures.
    size_t size;
} pp_writer;

static inline pp_writer pp_writer_of(void *data, size_t capacity)
{
    return (pp_writer){data, capacity, 0};
}

/// Whether everything written is in the buffer.
static inline bool pp_write_fits(const pp_writer *out)
{
    return out->size <= out->capacity;
}

/// At most 53 bits.
void pp_write_int(pp_writer *out, int64_t value);
void pp_write_bool(pp_writer *out, bool value);
void pp_write_nil(pp_writer *out);
void pp_write_text(pp_writer *out, const char *text);
void pp_write_bytes(pp_writer *out, const void *data, size_t size);

/// The items, or the keys and values in turn, follow.
void pp_write_array(pp_writer *out, size_t count);
void pp_write_map(pp_writer *out, size_t count);

/// Bytes that are MessagePack already.
void pp_write_raw(pp_writer *out, const void *data, size_t size);
