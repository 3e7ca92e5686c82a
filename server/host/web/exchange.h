// One HTTP request that we serve, and its answer. A connection carries one.
#pragma once

#include "common/base/json_writer.h"
#include "server/host/web/request.h"

#include <sys/queue.h>

/// Valid until it is answered, even if the peer has left. Answer each exactly once.
typedef struct pp_exchange pp_exchange;

/// The owner of a `pp_web` that uses `pp_exchange_serve` starts with one of these.
typedef struct pp_http_service {
    pp_web web;
    void (*handle)(struct pp_http_service *service, pp_exchange *exchange);
    /// If set, asked before any of the body is kept. A reason turns the request away with 403.
    const char *(*screen)(struct pp_http_service *service, const pp_http_request *request);
    size_t max_body_bytes;
    /// If set, counts the connections that made way for newer ones.
    int64_t *dropped;
    /// Those whose peers are still there; first the last to connect or to be sent anything.
    LIST_HEAD(, pp_exchange) exchanges;
} pp_http_service;

/// As `pp_web_close`, but first sends the short answers that are ready.
void pp_http_service_close(pp_http_service *service);

/// The callback of a protocol that has no session data.
int pp_exchange_serve(struct lws *connection, enum lws_callback_reasons reason, void *user,
                      void *in, size_t size);

/// Answers a request to upgrade, or one that should have been, with {"error": reason}, and returns
/// what the callback must. `reason` is a literal that needs no escaping.
int pp_http_refuse_upgrade(struct lws *connection, int status, const char *reason);

const pp_http_request *pp_exchange_request(const pp_exchange *exchange);

/// NULL if the query has no such key.
const char *pp_exchange_query(const pp_exchange *exchange, const char *key);

/// Adds a header, of at most two, to the answer to come. `name` is a literal, such as "allow:".
void pp_exchange_set_header(pp_exchange *exchange, const char *name, const char *value);

/// Takes `body`, which is from malloc. `type` is a literal.
void pp_exchange_answer(pp_exchange *exchange, int status, const char *type, char *body,
                        size_t size);

/// `body` is borrowed, and outlives the service.
void pp_exchange_answer_fixed(pp_exchange *exchange, const char *type, const char *body,
                              size_t size);

/// Ends the outermost object, and takes the text.
void pp_exchange_answer_json(pp_exchange *exchange, int status, pp_json *json);

/// Takes `fd`.
void pp_exchange_answer_file(pp_exchange *exchange, int fd, size_t size);

/// Answers {"error": ...}.
__attribute__((format(printf, 3, 4))) void pp_exchange_fail(pp_exchange *exchange, int status,
                                                            const char *format, ...);
