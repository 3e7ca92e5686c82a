// Where a socket is.
#pragma once

#include "common/base/error.h"

#include <stdint.h>

/// IPv4, as ENet is.
typedef struct pp_address {
    uint8_t host[4];
    uint16_t port;
} pp_address;

typedef struct pp_address_text {
    char text[sizeof "255.255.255.255:65535"];
} pp_address_text;

/// From a dotted address or a name. Looking a name up may block.
bool pp_address_resolve(const char *host, uint16_t port, pp_address *address, pp_error *error);

/// From "HOST:PORT", or from "HOST" with `default_port`.
bool pp_address_parse(const char *text, uint16_t default_port, pp_address *address,
                      pp_error *error);

pp_address_text pp_address_format(pp_address address);

static inline bool pp_address_is_loopback(pp_address address)
{
    return address.host[0] == 127;
}

/// Where this machine reaches a listener. 0.0.0.0 can be listened at, but not called.
static inline pp_address pp_address_to_call(pp_address listener)
{
    return listener.host[0] == 0 ? (pp_address){{127, 0, 0, 1}, listener.port} : listener;
}
