// What an HTTP request says.
#pragma once

#include "server/host/web/web.h"

/// A header that is absent is empty.
typedef struct pp_http_request {
    const char *method;
    /// Percent-decoded, as are the query's "key=value" items.
    char path[256], query[4][256];
    char host[256], origin[256], authorization[600], content_type[128];
    /// A browser sent it on behalf of a page.
    bool from_page;
    /// NULL if there is none. A NUL follows it.
    const char *body;
    size_t body_size;
} pp_http_request;

/// All but the body, while the library still holds the headers.
void pp_http_request_read(struct lws *connection, const char *path, pp_http_request *request);

/// NULL if the query has no such key.
const char *pp_http_request_query(const pp_http_request *request, const char *key);

/// Whether its Host is localhost or a loopback address. A page whose own name is made to resolve to
/// 127.0.0.1 still sends that name.
bool pp_http_request_names_loopback(const pp_http_request *request);

/// Whether its Origin is the site that its Host names, with or without TLS.
bool pp_http_request_is_same_origin(const pp_http_request *request);

/// `text` is "?" if the header is too long for it.
void pp_http_copy_header(struct lws *connection, enum lws_token_indexes header, char *text,
                         int size);

bool pp_http_has_header(struct lws *connection, enum lws_token_indexes header);
