#include "server/host/web/request.h"

#include "common/base/fixed.h"
#include "common/base/text.h"

#include <string.h>

bool pp_http_has_header(struct lws *connection, enum lws_token_indexes header)
{
    return lws_hdr_total_length(connection, header) > 0;
}

void pp_http_copy_header(struct lws *connection, enum lws_token_indexes header, char *text,
                         int size)
{
    // One that is too long must not pass for one that is absent.
    if (lws_hdr_copy(connection, text, size, header) < 0) snprintf(text, (size_t)size, "?");
}

static const char *method_of(struct lws *connection)
{
    if (pp_http_has_header(connection, WSI_TOKEN_GET_URI)) return "GET";
    if (pp_http_has_header(connection, WSI_TOKEN_POST_URI)) return "POST";
    return pp_http_has_header(connection, WSI_TOKEN_DELETE_URI) ? "DELETE" : "";
}

/// Browsers leave Origin out of a plain GET, but say who asked for it: "none" is the user.
static bool is_from_page(struct lws *connection)
{
    static const char name[] = "sec-fetch-site:";
    char site[32];
    const int length = lws_hdr_custom_copy(connection, site, sizeof site, name, sizeof name - 1);
    return pp_http_has_header(connection, WSI_TOKEN_ORIGIN) ||
           (length > 0 && strcmp(site, "none") != 0);
}

void pp_http_request_read(struct lws *connection, const char *path, pp_http_request *request)
{
    request->method = method_of(connection);
    request->from_page = is_from_page(connection);
    snprintf(request->path, sizeof request->path, "%s", path);
    for (int n = 0; n < (int)PP_COUNT_OF(request->query); n++)
        lws_hdr_copy_fragment(connection, request->query[n], sizeof request->query[n],
                              WSI_TOKEN_HTTP_URI_ARGS, n);
    pp_http_copy_header(connection, WSI_TOKEN_HOST, request->host, sizeof request->host);
    pp_http_copy_header(connection, WSI_TOKEN_ORIGIN, request->origin, sizeof request->origin);
    pp_http_copy_header(connection, WSI_TOKEN_HTTP_AUTHORIZATION, request->authorization,
                        sizeof request->authorization);
    pp_http_copy_header(connection, WSI_TOKEN_HTTP_CONTENT_TYPE, request->content_type,
                        sizeof request->content_type);
}

const char *pp_http_request_query(const pp_http_request *request, const char *key)
{
    const size_t length = strlen(key);
    for (size_t n = 0; n < PP_COUNT_OF(request->query); n++) {
        const char *item = request->query[n];
        if (strncmp(item, key, length) == 0 && item[length] == '=') return item + length + 1;
    }
    return NULL;
}

bool pp_http_request_names_loopback(const pp_http_request *request)
{
    char name[sizeof request->host];
    uint8_t host[4];
    if (strncmp(request->host, "[::1]", 5) == 0) return true;
    const size_t length = strcspn(request->host, ":");
    const char *port = request->host + length;
    if (port[strspn(port, ":0123456789")] != '\0') return false;
    snprintf(name, sizeof name, "%.*s", (int)length, request->host);
    return pp_text_equal_folded(name, "localhost") ||
           (uv_inet_pton(AF_INET, name, host) == 0 && host[0] == IN_LOOPBACKNET);
}

bool pp_http_request_is_same_origin(const pp_http_request *request)
{
    const char *scheme_end = strstr(request->origin, "://");
    return scheme_end && pp_text_equal_folded(scheme_end + 3, request->host);
}
