// Bytes that grow, and the variable-length integers of a replay.
#pragma once

#include "protocol/reader.h"

/// Empty when zeroed.
typedef struct pp_buffer {
    uint8_t *data;
    size_t size, capacity;
    /// Memory ran out and some bytes are missing. It stays set, so that callers check once.
    bool failed;
} pp_buffer;

void pp_buffer_free(pp_buffer *buffer);

/// Makes room for `more` bytes after the last.
bool pp_buffer_reserve(pp_buffer *buffer, size_t more);

void pp_buffer_add(pp_buffer *buffer, const void *bytes, size_t size);

/// Seven bits to a byte, lowest first.
void pp_buffer_add_varint(pp_buffer *buffer, uint32_t value);

/// Consumes one from the front. False if the bytes end first, or it is over 32 bits.
bool pp_bytes_take_varint(pp_bytes *bytes, uint32_t *value);

/// Consumes a varint and as many bytes as it says.
bool pp_bytes_take_part(pp_bytes *bytes, pp_bytes *part);

static inline pp_bytes pp_buffer_bytes(const pp_buffer *buffer)
{
    return (pp_bytes){buffer->data, buffer->size};
}

/// Lowest byte first.
static inline void pp_store_le(uint8_t *bytes, uint64_t value, int size)
{
    for (int n = 0; n < size; n++) bytes[n] = (uint8_t)(value >> 8 * n);
}

static inline uint64_t pp_load_le(const uint8_t *bytes, int size)
{
    uint64_t value = 0;
#pragma GCC unroll 8
    for (int n = 0; n < size; n++) value |= (uint64_t)bytes[n] << 8 * n;
    return value;
}
