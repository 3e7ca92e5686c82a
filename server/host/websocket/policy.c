#include "server/host/websocket/policy.h"

#include "common/base/text.h"

#include <string.h>

/// What follows the scheme, or NULL.
static const char *site_of(const char *origin)
{
    const char *scheme_end = strstr(origin, "://");
    return scheme_end && scheme_end > origin ? scheme_end + 3 : NULL;
}

static bool is_origin(const char *text)
{
    const char *site = site_of(text);
    // A page that was opened from disk says "null".
    if (!site) return strcmp(text, "*") == 0 || strcmp(text, "null") == 0;
    return site[0] && !strpbrk(site, "/*, ");
}

bool pp_web_policy_check(const pp_web_policy *policy, pp_error *error)
{
    for (int32_t n = 0; n < policy->origins.count; n++)
        if (!is_origin(policy->origins.items[n]))
            return pp_fail(error, PP_INVALID,
                           "--web-origin: \"%s\" is not an origin; give one such as "
                           "https://play.example.com, with no path or final slash, or * for all",
                           pp_safe(policy->origins.items[n]).text);
    for (int32_t n = 0; n < policy->proxies.count; n++)
        if (uv_inet_pton(AF_INET, policy->proxies.items[n], (uint8_t[4]){0}) != 0)
            return pp_fail(error, PP_INVALID,
                           "--web-proxy: \"%s\" is not an IPv4 address; give one such as 127.0.0.1",
                           pp_safe(policy->proxies.items[n]).text);
    return true;
}

static bool lists(pp_text_list list, const char *text)
{
    for (int32_t n = 0; n < list.count; n++)
        if (pp_text_equal_folded(list.items[n], text)) return true;
    return false;
}

bool pp_web_policy_allows_host(const pp_web_policy *policy, const pp_http_request *request)
{
    if (!policy->on_loopback || pp_http_request_names_loopback(request)) return true;
    for (int32_t n = 0; n < policy->origins.count; n++) {
        const char *site = site_of(policy->origins.items[n]);
        if (site && pp_text_equal_folded(site, request->host)) return true;
    }
    return lists(policy->origins, "*");
}

bool pp_web_policy_allows_origin(const pp_web_policy *policy, const pp_http_request *request)
{
    return !request->origin[0] || lists(policy->origins, "*") ||
           lists(policy->origins, request->origin) ||
           (pp_http_request_is_same_origin(request) && pp_web_policy_allows_host(policy, request));
}

/// Only the last is the proxy's own word; the client may have made up those before it.
static bool read_forwarded(struct lws *connection, char host[INET6_ADDRSTRLEN])
{
    char list[PP_WEB_MAX_HEAD_BYTES];
    pp_http_copy_header(connection, WSI_TOKEN_X_FORWARDED_FOR, list, sizeof list);
    const char *last = list + strlen(list);
    while (last > list && last[-1] != ',' && last[-1] != ' ') last--;
    const int family = strchr(last, ':') ? AF_INET6 : AF_INET;
    uint8_t bytes[16];
    return uv_inet_pton(family, last, bytes) == 0 &&
           uv_inet_ntop(family, bytes, host, INET6_ADDRSTRLEN) == 0;
}

pp_web_caller pp_web_policy_identify(const pp_web_policy *policy, struct lws *connection)
{
    pp_web_caller caller = {0};
    struct sockaddr_in place = {0};
    socklen_t size = sizeof place;
    (void)getpeername(lws_get_socket_fd(connection), (struct sockaddr *)&place, &size);
    uv_ip4_name(&place, caller.host, sizeof caller.host);
    if (lists(policy->proxies, caller.host) && read_forwarded(connection, caller.host))
        snprintf(caller.address, sizeof caller.address, "%s", caller.host);
    else
        snprintf(caller.address, sizeof caller.address, "%.15s:%d", caller.host,
                 ntohs(place.sin_port));
    return caller;
}
