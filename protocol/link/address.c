#include "protocol/link/link.h"

#include <enet/enet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HOST_NAME = 253 };

/// Windows looks up no name until its sockets have been started, and no link may be open yet.
static bool look_up(const char *host, ENetAddress *found)
{
    // A minimal system has no /etc/hosts to say so.
    if (strcmp(host, "localhost") == 0) host = "127.0.0.1";
    if (enet_initialize() != 0) return false;
    const bool exists = enet_address_set_host(found, host) == 0;
    enet_deinitialize();
    return exists;
}

bool pp_address_resolve(const char *host, uint16_t port, pp_address *address, pp_error *error)
{
    if (strchr(host, ':'))
        return pp_fail(error, PP_INVALID, "\"%s\" is not an IPv4 address or a name", host);
    ENetAddress found = {0};
    if (host[0] == '\0' || !look_up(host, &found))
        return pp_fail(error, PP_INVALID,
                       "cannot find the host \"%s\"; give a name or an address such as 127.0.0.1",
                       host);
    memcpy(address->host, &found.host, sizeof address->host);
    address->port = port;
    return true;
}

static bool parse_port(const char *text, uint16_t *port)
{
    const size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 5 || text[digits] != '\0') return false;
    const long value = strtol(text, NULL, 10);
    *port = (uint16_t)value;
    return value <= UINT16_MAX;
}

bool pp_address_parse(const char *text, uint16_t default_port, pp_address *address, pp_error *error)
{
    const char *colon = strrchr(text, ':');
    const size_t length = colon ? (size_t)(colon - text) : strlen(text);
    uint16_t port = default_port;
    // The resolver would take 7778 for the host 0.0.30.98.
    if (parse_port(text, &(uint16_t){0}))
        return pp_fail(error, PP_INVALID,
                       "\"%s\" is only a port; give HOST:PORT, such as 127.0.0.1:%s", text, text);
    if (length > MAX_HOST_NAME || (colon && !parse_port(colon + 1, &port)))
        return pp_fail(error, PP_INVALID,
                       "\"%.80s\" is not an address; give HOST:PORT, such as 127.0.0.1:7777", text);
    char host[MAX_HOST_NAME + 1];
    snprintf(host, sizeof host, "%.*s", (int)length, text);
    return pp_address_resolve(host, port, address, error);
}

pp_address_text pp_address_format(pp_address address)
{
    pp_address_text out;
    snprintf(out.text, sizeof out.text, "%u.%u.%u.%u:%u", address.host[0], address.host[1],
             address.host[2], address.host[3], address.port);
    return out;
}
