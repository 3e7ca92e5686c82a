// What both ends of a connection agree on before anything is said.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    /// Raised only for a change that released clients cannot ignore.
    PP_PROTOCOL_VERSION = 1,
    /// No message is larger, so that with ENet's headers no datagram exceeds 1,200 bytes.
    PP_MAX_MESSAGE = 1150,
};

typedef enum pp_encoding { PP_ENCODING_PLAIN, PP_ENCODING_PACKED, PP_ENCODING_COUNT } pp_encoding;

/// One encoded message.
typedef struct pp_packet {
    size_t size;
    uint8_t data[PP_MAX_MESSAGE];
} pp_packet;
