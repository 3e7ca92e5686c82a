// What both ends of a connection agree on before anything is said.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    /// Raised only for a change that released clients cannot ignore.
    PP_PROTOCOL_VERSION = 1,
    /// No message is larger, so that with ENet's headers no datagram exceeds 1,200 bytes.
    PP_MAX_MESSAGE = 1150,
};

typedef enum pp_encoding { PP_ENCODING_PLAIN, PP_ENCODING_PACKED, PP_ENCODING_COUNT } pp_encoding;

/// Whether a server's message is a `packed` delta. Each other is a MessagePack map or array, whose
/// first bit is 1.
static inline bool pp_is_packed(const void *data, size_t size)
{
    return size > 0 && *(const uint8_t *)data < 0x80;
}

/// One encoded message.
typedef struct pp_packet {
    size_t size;
    uint8_t data[PP_MAX_MESSAGE];
} pp_packet;
