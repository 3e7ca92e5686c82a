#include "server/host/web/exchange.h"

#include "common/base/fixed.h"
#include "protocol/replay/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PIECE_BYTES = 32 * 1024, CARRY_ON = 0, HANG_UP = -1 };

/// A page runs only our own scripts and reaches only our own server, whatever text gets into it.
static const char policy[] = "default-src 'none'; script-src 'self'; style-src 'self'; "
                             "img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; "
                             "form-action 'none'; frame-ancestors 'none'";

typedef enum stage { AWAITING_HEAD, READING, HANDLING, ANSWERED, SENDING } stage;

struct pp_exchange {
    LIST_ENTRY(pp_exchange) in_service;
    pp_http_service *service;
    /// NULL once the peer has left.
    struct lws *connection;
    stage stage;
    pp_http_request request;
    pp_buffer received;
    const char *refusal;
    bool body_too_large;

    int status;
    const char *type;
    struct {
        const char *name;
        char value[256];
    } headers[2];
    /// The answer is in `body`, which may be `own_body`, or else in the file.
    const char *body;
    char *own_body;
    int fd;
    size_t size, sent;
};

static void destroy(pp_exchange *self)
{
    if (self->fd >= 0) close(self->fd);
    pp_buffer_free(&self->received);
    free(self->own_body);
    free(self);
}

static void part(pp_exchange *self)
{
    LIST_REMOVE(self, in_service);
    lws_set_opaque_user_data(self->connection, NULL);
    self->connection = NULL;
    if (self->stage != HANDLING) destroy(self);
}

/// The stalest of the larger group goes: those who owe a request, or those who are being answered.
/// So idle connections cannot cut a download short, nor slow readers keep a newcomer out.
static void make_room(pp_http_service *service)
{
    pp_exchange *stalest[2] = {0}, *each;
    int32_t counts[2] = {0};
    LIST_FOREACH(each, &service->exchanges, in_service) {
        const bool has_asked = each->stage >= HANDLING;
        stalest[has_asked] = each;
        counts[has_asked]++;
    }
    if (counts[false] + counts[true] < PP_WEB_MAX_CONNECTIONS) return;
    pp_exchange *loser = stalest[counts[true] > counts[false]];
    // Asked to close it, the library would first wait for its unsent bytes to go.
    shutdown(lws_get_socket_fd(loser->connection), SHUT_RDWR);
    part(loser);
    if (service->dropped) ++*service->dropped;
}

static int welcome(struct lws *connection)
{
    pp_exchange *self = malloc(sizeof *self);
    if (!self) return HANG_UP;
    *self = (pp_exchange){.service = pp_web_owner(connection), .connection = connection, .fd = -1};
    make_room(self->service);
    LIST_INSERT_HEAD(&self->service->exchanges, self, in_service);
    lws_set_opaque_user_data(connection, self);
    return CARRY_ON;
}

static void hand_over(pp_exchange *self)
{
    self->stage = HANDLING;
    lws_set_timeout(self->connection, PENDING_TIMEOUT_HTTP_CONTENT, PP_WEB_PATIENCE_SECONDS);
    self->request.body_size = self->received.size;
    if (self->received.size > 0) pp_buffer_add(&self->received, "", 1);
    self->request.body = (const char *)self->received.data;
    if (self->refusal)
        pp_exchange_fail(self, 403, "%s", self->refusal);
    else if (self->body_too_large)
        pp_exchange_fail(self, 413, "the body is over %zu bytes", self->service->max_body_bytes);
    else if (self->received.failed)
        pp_exchange_fail(self, 503, "out of memory");
    else
        self->service->handle(self->service, self);
}

static int read_head(pp_exchange *self, const char *path)
{
    if (self->stage != AWAITING_HEAD) return HANG_UP;
    struct lws *connection = self->connection;
    self->stage = READING;
    pp_http_request_read(connection, path, &self->request);
    if (self->service->screen) self->refusal = self->service->screen(self->service, &self->request);

    char length[24];
    pp_http_copy_header(connection, WSI_TOKEN_HTTP_CONTENT_LENGTH, length, sizeof length);
    // The library ends the line at %0A, which leaves a shorter path and loses a header.
    if (!pp_http_has_header(connection, WSI_TOKEN_HTTP))
        pp_exchange_fail(self, 400, "a URL cannot carry a line break");
    else if (pp_http_has_header(connection, WSI_TOKEN_HTTP_TRANSFER_ENCODING))
        pp_exchange_fail(self, 411, "send the body whole, with a Content-Length");
    else if (strtoll(length, NULL, 10) <= 0)
        hand_over(self);
    return CARRY_ON;
}

/// The excess is read too: closing on unread bytes would reset the connection and lose the answer.
static void read_body(pp_exchange *self, const void *bytes, size_t size)
{
    self->body_too_large |= size > self->service->max_body_bytes - self->received.size;
    if (!self->body_too_large && !self->refusal) pp_buffer_add(&self->received, bytes, size);
}

static bool send_head(pp_exchange *self)
{
    uint8_t buffer[LWS_PRE + 2048], *start = buffer + LWS_PRE, *at = start;
    uint8_t *end = buffer + sizeof buffer;
    const char *const headers[][2] = {{"connection:", "close"},
                                      {"cache-control:", "no-store"},
                                      {"x-content-type-options:", "nosniff"},
                                      {"referrer-policy:", "no-referrer"},
                                      {"content-security-policy:", policy},
                                      {self->headers[0].name, self->headers[0].value},
                                      {self->headers[1].name, self->headers[1].value}};
    if (lws_add_http_common_headers(self->connection, (unsigned)self->status, self->type,
                                    self->size, &at, end))
        return false;
    for (size_t n = 0; n < PP_COUNT_OF(headers) && headers[n][0]; n++)
        if (lws_add_http_header_by_name(self->connection, (const uint8_t *)headers[n][0],
                                        (const uint8_t *)headers[n][1], (int)strlen(headers[n][1]),
                                        &at, end))
            return false;
    self->stage = SENDING;
    return lws_finalize_write_http_header(self->connection, start, &at, end) == 0;
}

/// False once there is nothing more to send.
static bool send_piece(pp_exchange *self)
{
    uint8_t buffer[LWS_PRE + PIECE_BYTES], *piece = buffer + LWS_PRE;
    const size_t left = self->size - self->sent, size = left < PIECE_BYTES ? left : PIECE_BYTES;
    if (size == 0) return false;
    if (self->body)
        memcpy(piece, self->body + self->sent, size);
    else if (pread(self->fd, piece, size, (off_t)self->sent) != (ssize_t)size)
        return false;
    self->sent += size;
    return lws_write(self->connection, piece, size, LWS_WRITE_HTTP) >= 0;
}

static int send_more(pp_exchange *self)
{
    if (self->stage < ANSWERED) return CARRY_ON;
    if (!(self->stage == ANSWERED ? send_head(self) : send_piece(self))) return HANG_UP;
    LIST_REMOVE(self, in_service);
    LIST_INSERT_HEAD(&self->service->exchanges, self, in_service);
    lws_set_timeout(self->connection, PENDING_TIMEOUT_HTTP_CONTENT, PP_WEB_PATIENCE_SECONDS);
    lws_callback_on_writable(self->connection);
    return CARRY_ON;
}

void pp_http_service_close(pp_http_service *service)
{
    if (service->web.closed) return;
    pp_exchange *each;
    LIST_FOREACH(each, &service->exchanges, in_service)
        if (each->stage == SENDING || (each->stage == ANSWERED && send_head(each)))
            send_piece(each);
    pp_web_close(&service->web);
}

int pp_exchange_serve(struct lws *connection, enum lws_callback_reasons reason, void *user,
                      void *in, size_t size)
{
    (void)user;
    pp_exchange *self = connection ? lws_get_opaque_user_data(connection) : NULL;
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE) return HANG_UP;
    if (reason == LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED) return welcome(connection);
    if (reason == LWS_CALLBACK_HTTP) return self ? read_head(self, in) : HANG_UP;
    if (reason == LWS_CALLBACK_HTTP_WRITEABLE) return self ? send_more(self) : HANG_UP;
    if (!self) return CARRY_ON;
    if (reason == LWS_CALLBACK_CLOSED_HTTP || reason == LWS_CALLBACK_WSI_DESTROY)
        part(self);
    else if (reason == LWS_CALLBACK_HTTP_BODY && self->stage == READING)
        read_body(self, in, size);
    else if (reason == LWS_CALLBACK_HTTP_BODY_COMPLETION && self->stage == READING)
        hand_over(self);
    return CARRY_ON;
}

int pp_http_refuse_upgrade(struct lws *connection, int status, const char *reason)
{
    char buffer[LWS_PRE + 512], *text = buffer + LWS_PRE;
    snprintf(text, sizeof buffer - LWS_PRE,
             "HTTP/1.1 %d Refused\r\ncontent-type: application/json\r\ncontent-length: %zu\r\n"
             "connection: close\r\n%s\r\n{\"error\":\"%s\"}\n",
             status, strlen(reason) + strlen("{\"error\":\"\"}\n"),
             status == 426 ? "upgrade: websocket\r\n" : "", reason);
    (void)lws_write(connection, (uint8_t *)text, strlen(text), LWS_WRITE_HTTP_HEADERS);
    return HANG_UP;
}

const pp_http_request *pp_exchange_request(const pp_exchange *exchange)
{
    return &exchange->request;
}

const char *pp_exchange_query(const pp_exchange *exchange, const char *key)
{
    return pp_http_request_query(&exchange->request, key);
}

void pp_exchange_set_header(pp_exchange *exchange, const char *name, const char *value)
{
    const size_t n = exchange->headers[0].name ? 1 : 0;
    assert(!exchange->headers[n].name);
    exchange->headers[n].name = name;
    snprintf(exchange->headers[n].value, sizeof exchange->headers[n].value, "%s", value);
}

static void answer(pp_exchange *exchange, int status, const char *type, const char *body,
                   size_t size)
{
    exchange->stage = ANSWERED;
    exchange->status = status;
    exchange->type = type;
    exchange->body = body;
    exchange->size = size;
    if (!exchange->connection) {
        destroy(exchange);
    } else if (!exchange->service->web.closed) {
        lws_callback_on_writable(exchange->connection);
    }
}

void pp_exchange_answer(pp_exchange *exchange, int status, const char *type, char *body,
                        size_t size)
{
    exchange->own_body = body;
    answer(exchange, status, type, body, size);
}

void pp_exchange_answer_fixed(pp_exchange *exchange, const char *type, const char *body,
                              size_t size)
{
    answer(exchange, 200, type, body, size);
}

void pp_exchange_answer_json(pp_exchange *exchange, int status, pp_json *json)
{
    pp_json_end_line(json);
    pp_exchange_answer(exchange, json->failed ? 503 : status, "application/json", json->text,
                       json->failed ? 0 : json->size);
    *json = (pp_json){0};
}

void pp_exchange_answer_file(pp_exchange *exchange, int fd, size_t size)
{
    exchange->fd = fd;
    pp_exchange_answer(exchange, 200, "application/octet-stream", NULL, size);
}

void pp_exchange_fail(pp_exchange *exchange, int status, const char *format, ...)
{
    char message[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_text(&json, "error", message);
    pp_exchange_answer_json(exchange, status, &json);
}
