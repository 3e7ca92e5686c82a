#include "server/host/web/fetch.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { MAX_UNREAD_BYTES = 4 * 1024 * 1024, READ_BYTES = 4096, CARRY_ON = 0, HANG_UP = -1 };

static void finish(pp_fetch *self)
{
    pp_buffer text = self->received;
    self->received = (pp_buffer){0};
    self->connection = NULL;
    self->busy = false;
    self->on_end(self->context, self->status, text.data ? (char *)text.data : "", text.size);
    pp_buffer_free(&text);
}

static int add_headers(pp_fetch *self, struct lws *connection, uint8_t **at, size_t room)
{
    static const uint8_t type[] = "application/json";
    if (!self->body[0]) return CARRY_ON;
    uint8_t *end = *at + room;
    if (lws_add_http_header_by_token(connection, WSI_TOKEN_HTTP_CONTENT_TYPE, type, sizeof type - 1,
                                     at, end) ||
        lws_add_http_header_content_length(connection, strlen(self->body), at, end))
        return HANG_UP;
    lws_client_http_body_pending(connection, 1);
    lws_callback_on_writable(connection);
    return CARRY_ON;
}

static int send_body(pp_fetch *self, struct lws *connection)
{
    uint8_t buffer[LWS_PRE + sizeof self->body];
    const size_t size = strlen(self->body);
    if (size == 0) return CARRY_ON;
    memcpy(buffer + LWS_PRE, self->body, sizeof self->body);
    self->body[0] = '\0';
    lws_client_http_body_pending(connection, 0);
    return lws_write(connection, buffer + LWS_PRE, size, LWS_WRITE_HTTP_FINAL) < 0 ? HANG_UP
                                                                                   : CARRY_ON;
}

static bool is_stream(const pp_fetch *self)
{
    return self->on_line && self->status == 200;
}

static int take_status(pp_fetch *self, struct lws *connection)
{
    self->status = (int)lws_http_client_http_response(connection);
    if (is_stream(self))
        lws_set_timeout(connection, NO_PENDING_TIMEOUT, 0);
    else
        lws_set_timeout(connection, PENDING_TIMEOUT_HTTP_CONTENT, PP_WEB_PATIENCE_SECONDS);
    return CARRY_ON;
}

/// The library undoes any chunking, and calls back with the text.
static int read_socket(struct lws *connection)
{
    char buffer[LWS_PRE + READ_BYTES], *at = buffer + LWS_PRE;
    int size = READ_BYTES;
    return lws_http_client_read(connection, &at, &size) < 0 ? HANG_UP : CARRY_ON;
}

static int take_text(pp_fetch *self, const void *bytes, size_t size)
{
    pp_buffer *text = &self->received;
    pp_buffer_add(text, bytes, size);
    if (text->failed || text->size > MAX_UNREAD_BYTES) return HANG_UP;
    while (is_stream(self) && text->size > 0) {
        const uint8_t *end = memchr(text->data, '\n', text->size);
        if (!end) break;
        const size_t length = (size_t)(end - text->data);
        self->on_line(self->context, (char *)text->data, length);
        text->size -= length + 1;
        memmove(text->data, end + 1, text->size);
    }
    return CARRY_ON;
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)user;
    pp_fetch *self = connection ? lws_get_opaque_user_data(connection) : NULL;
    if (!self) return CARRY_ON;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_headers(self, connection, in, size);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE: return send_body(self, connection);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP: return take_status(self, connection);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP: return read_socket(connection);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ: return take_text(self, in, size);
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(connection, NULL);
        finish(self);
        return reason == LWS_CALLBACK_COMPLETED_CLIENT_HTTP ? HANG_UP : CARRY_ON;
    default: return CARRY_ON;
    }
}

const struct lws_protocols pp_fetch_protocols[] = {{.name = "fetch", .callback = on_event}, {0}};

void pp_fetch_start(pp_fetch *fetch, pp_web *web, pp_address address, const char *method,
                    const char *path, const char *body)
{
    assert(!fetch->busy && (!body || strlen(body) < sizeof fetch->body));
    char host[INET_ADDRSTRLEN];
    uv_inet_ntop(AF_INET, address.host, host, sizeof host);
    snprintf(fetch->body, sizeof fetch->body, "%s", body ? body : "");
    fetch->busy = true;
    fetch->status = 0;
    const struct lws_client_connect_info info = {
        .context = web->context,
        .vhost = web->host,
        .address = host,
        .host = host,
        .port = address.port,
        .method = method,
        .path = path,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .local_protocol_name = pp_fetch_protocols[0].name,
        .opaque_user_data = fetch,
        .pwsi = &fetch->connection,
    };
    if (!lws_client_connect_via_info(&info) && fetch->busy) finish(fetch);
    pp_web_wake(web);
}
