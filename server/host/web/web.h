// libwebsockets on a loop of ours: its set-up, its listening socket and its end.
#pragma once

#include "protocol/link/link.h"

#include <libwebsockets.h>
#include <uv.h>

enum {
    /// How long a peer may take over each step of a request.
    PP_WEB_PATIENCE_SECONDS = 10,
    PP_WEB_MAX_CONNECTIONS = 256,
    PP_WEB_MAX_HEAD_BYTES = 8192,
};

/// It must not move once it is open.
typedef struct pp_web {
    uv_loop_t *loop;
    struct lws_context *context;
    struct lws_vhost *host;
    bool listening, closed;
    int socket;
    uv_poll_t arrivals;
    uv_timer_t pause;
    /// If set, it takes each new socket in place of the library.
    void (*on_accept)(struct pp_web *web, int fd);
} pp_web;

/// `protocols` is borrowed, and its first takes plain HTTP. Callbacks get `owner` back from
/// `pp_web_owner`. Close and free it even after a failure.
bool pp_web_open(pp_web *web, uv_loop_t *loop, const struct lws_protocols *protocols, void *owner,
                 pp_error *error);

/// The same, for another number of connections than PP_WEB_MAX_CONNECTIONS.
bool pp_web_open_for(pp_web *web, int32_t connections, uv_loop_t *loop,
                     const struct lws_protocols *protocols, void *owner, pp_error *error);

/// Takes a connected socket, and closes it if there is no room.
void pp_web_adopt(pp_web *web, int fd);

/// Port 0 picks a free one, and `address` is told which.
bool pp_web_listen(pp_web *web, pp_address *address, pp_error *error);

void *pp_web_owner(struct lws *connection);

/// Call after asking something of the library from outside its callbacks, or its timeouts sleep on.
void pp_web_wake(pp_web *web);

/// Ends every connection. Not for use inside one of the library's callbacks.
void pp_web_close(pp_web *web);

/// Once the loop has run out.
void pp_web_free(pp_web *web);
