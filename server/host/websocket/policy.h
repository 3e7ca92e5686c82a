// Which pages may use the web port, and whom a proxy speaks for.
#pragma once

#include "common/cli/cli.h"
#include "server/host/web/request.h"

/// Read-only once the server runs, so shards share it.
typedef struct pp_web_policy {
    /// Such as "https://play.example.com", or "*". Borrowed.
    pp_text_list origins;
    /// IPv4 addresses whose X-Forwarded-For is believed. Borrowed.
    pp_text_list proxies;
    /// Only this machine can reach the port.
    bool on_loopback;
} pp_web_policy;

/// Names the option whose value could never match.
bool pp_web_policy_check(const pp_web_policy *policy, pp_error *error);

/// False for a name that somebody may have pointed at a loopback port.
bool pp_web_policy_allows_host(const pp_web_policy *policy, const pp_http_request *request);

/// A request with no Origin is not from a page, and passes.
bool pp_web_policy_allows_origin(const pp_web_policy *policy, const pp_http_request *request);

typedef struct pp_web_caller {
    /// IPv4 or, through a proxy, IPv6.
    char host[INET6_ADDRSTRLEN];
    /// For the log: with the port, where that is known.
    char address[48];
} pp_web_caller;

/// While the library still holds the headers.
pp_web_caller pp_web_policy_identify(const pp_web_policy *policy, struct lws *connection);
