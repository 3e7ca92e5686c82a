#include "protocol/replay/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_VARINT = 5 };

void pp_buffer_free(pp_buffer *buffer)
{
    free(buffer->data);
    *buffer = (pp_buffer){0};
}

bool pp_buffer_reserve(pp_buffer *buffer, size_t more)
{
    if (buffer->data && more <= buffer->capacity - buffer->size) return true;
    const size_t needed = buffer->size + more, capacity = needed + needed / 2 + 64;
    uint8_t *data = needed >= more && capacity > needed ? realloc(buffer->data, capacity) : NULL;
    buffer->failed |= !data;
    if (!data) return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void pp_buffer_add(pp_buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0 || !pp_buffer_reserve(buffer, size)) return;
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
}

void pp_buffer_add_varint(pp_buffer *buffer, uint32_t value)
{
    if (!pp_buffer_reserve(buffer, LONGEST_VARINT)) return;
    for (; value > 0x7f; value >>= 7) buffer->data[buffer->size++] = (uint8_t)(value | 0x80);
    buffer->data[buffer->size++] = (uint8_t)value;
}

bool pp_bytes_take_varint(pp_bytes *bytes, uint32_t *value)
{
    uint64_t bits = 0;
    for (size_t n = 0; n < LONGEST_VARINT && n < bytes->size; n++) {
        bits |= (uint64_t)(bytes->data[n] & 0x7f) << 7 * n;
        if (bytes->data[n] & 0x80) continue;
        *bytes = (pp_bytes){bytes->data + n + 1, bytes->size - n - 1};
        *value = (uint32_t)bits;
        return bits <= UINT32_MAX;
    }
    return false;
}

bool pp_bytes_take_part(pp_bytes *bytes, pp_bytes *part)
{
    uint32_t size;
    if (!pp_bytes_take_varint(bytes, &size) || size > bytes->size) return false;
    *part = (pp_bytes){bytes->data, size};
    *bytes = (pp_bytes){bytes->data + size, bytes->size - size};
    return true;
}
