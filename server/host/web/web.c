#include "server/host/web/web.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    ACCEPTS_PER_TURN = 32,
    PAUSE_MS = 100,
    /// A connection that has made way keeps its place in the library's table for a turn or two.
    SPARE_PLACES = PP_WEB_MAX_CONNECTIONS,
};

bool pp_web_open(pp_web *web, uv_loop_t *loop, const struct lws_protocols *protocols, void *owner,
                 pp_error *error)
{
    return pp_web_open_for(web, PP_WEB_MAX_CONNECTIONS + SPARE_PLACES, loop, protocols, owner,
                           error);
}

bool pp_web_open_for(pp_web *web, int32_t connections, uv_loop_t *loop,
                     const struct lws_protocols *protocols, void *owner, pp_error *error)
{
    *web = (pp_web){.loop = loop};
    void *loops[] = {loop};
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_DISABLE_IPV6,
        .foreign_loops = loops,
        .pcontext = &web->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .user = owner,
        .uid = -1,
        .gid = -1,
        // Otherwise its tables are as large as the limit on open files, which may be a billion.
        .fd_limit_per_thread = (unsigned)connections,
        .max_http_header_data = PP_WEB_MAX_HEAD_BYTES,
        .timeout_secs = PP_WEB_PATIENCE_SECONDS,
        // Otherwise it obeys $http_proxy, even for loopback.
        .http_proxy_address = "",
    };
    // Its lines would break a JSON log.
    lws_set_log_level(0, NULL);
    web->context = lws_create_context(&info);
    if (web->context) web->host = lws_create_vhost(web->context, &info);
    return web->host ||
           pp_fail(error, PP_SYSTEM,
                   "libwebsockets cannot start; check that libwebsockets-evlib-uv is installed");
}

void pp_web_adopt(pp_web *web, int fd)
{
    lws_adopt_socket_vhost(web->host, fd);
    pp_web_wake(web);
}

static void on_arrival(uv_poll_t *handle, int status, int events);

static void on_pause_end(uv_timer_t *timer)
{
    pp_web *web = timer->data;
    uv_poll_start(&web->arrivals, UV_READABLE, on_arrival);
}

static void on_arrival(uv_poll_t *handle, int status, int events)
{
    (void)status, (void)events;
    pp_web *web = handle->data;
    int fd = 0;
    for (int n = 0; n < ACCEPTS_PER_TURN && fd >= 0; n++) {
        fd = accept4(web->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd >= 0) (web->on_accept ? web->on_accept : pp_web_adopt)(web, fd);
    }
    // Out of descriptors, the socket stays readable and the loop would spin.
    if (fd < 0 && errno != EAGAIN) {
        uv_poll_stop(handle);
        uv_timer_start(&web->pause, on_pause_end, PAUSE_MS, 0);
    }
}

static bool bind_socket(int fd, pp_address *address)
{
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_port = htons(address->port)};
    memcpy(&place.sin_addr, address->host, sizeof address->host);
    socklen_t size = sizeof place;
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(fd, (struct sockaddr *)&place, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&place, &size) != 0)
        return false;
    address->port = ntohs(place.sin_port);
    return true;
}

// The library can listen too, but hides why it failed, and waits for an address that is not there.
bool pp_web_listen(pp_web *web, pp_address *address, pp_error *error)
{
    web->socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    web->listening = web->socket >= 0 && bind_socket(web->socket, address) &&
                     uv_poll_init(web->loop, &web->arrivals, web->socket) == 0;
    if (!web->listening) {
        const char *reason = strerror(errno);
        if (web->socket >= 0) close(web->socket);
        return pp_fail(error, PP_SYSTEM, "cannot listen on TCP %s: %s",
                       pp_address_format(*address).text, reason);
    }
    uv_timer_init(web->loop, &web->pause);
    web->arrivals.data = web->pause.data = web;
    uv_poll_start(&web->arrivals, UV_READABLE, on_arrival);
    return true;
}

void *pp_web_owner(struct lws *connection)
{
    return lws_context_user(lws_get_context(connection));
}

void pp_web_wake(pp_web *web)
{
    if (!web->closed) lws_cancel_service(web->context);
}

void pp_web_close(pp_web *web)
{
    if (web->closed) return;
    web->closed = true;
    if (web->listening) {
        uv_close((uv_handle_t *)&web->arrivals, NULL);
        uv_close((uv_handle_t *)&web->pause, NULL);
        close(web->socket);
    }
    if (web->context) lws_context_destroy(web->context);
}

void pp_web_free(pp_web *web)
{
    // On another's loop, the first call only closes handles. The library clears the pointer.
    if (web->context) lws_context_destroy(web->context);
}
