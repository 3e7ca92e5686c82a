// Sorts new connections by their request, which it leaves unread. A WebSocket goes to its match's
// shard as a socket, so one port serves every shard and no message crosses a thread.
#include "server/core/core.h"
#include "server/host/portal/state.h"
#include "server/host/websocket/hatch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SWEEP_MS = 20, MOST_DISCARDS = 16 };

typedef struct pp_arrival {
    TAILQ_ENTRY(pp_arrival) in_portal;
    pp_portal *portal;
    int fd;
    uint64_t deadline_ms;
    uv_poll_t watch;
} pp_arrival;

static void on_closed(uv_handle_t *watch)
{
    free(watch->data);
}

/// Returns its socket.
static int release(pp_arrival *self)
{
    TAILQ_REMOVE(&self->portal->arrivals, self, in_portal);
    self->portal->arrival_count--;
    uv_close((uv_handle_t *)&self->watch, on_closed);
    return self->fd;
}

static void drop(pp_arrival *self)
{
    self->portal->def.counters->dropped_connections++;
    close(release(self));
}

/// Closing on unread bytes would reset the connection, so as many as have come are thrown away.
static void refuse_long_head(pp_arrival *self)
{
    char answer[256];
    const int size = snprintf(answer, sizeof answer,
                              "HTTP/1.1 431 Request Header Fields Too Large\r\n"
                              "content-type: text/plain\r\nconnection: close\r\n\r\n"
                              "the request's head is over the limit of %d bytes\n",
                              PP_WEB_MAX_HEAD_BYTES);
    char unread[PP_WEB_MAX_HEAD_BYTES];
    for (int n = 0; n < MOST_DISCARDS && recv(self->fd, unread, sizeof unread, 0) > 0; n++) {
    }
    (void)send(self->fd, answer, (size_t)size, MSG_NOSIGNAL);
    drop(self);
}

/// The value of `match` in a query that ends at a space. What does not fit names no match anyway.
static void read_match(const char *query, char *match, size_t size)
{
    static const char key[] = "match=";
    while (*query == '?' || *query == '&') {
        const size_t length = strcspn(++query, "& \r\n");
        if (strncmp(query, key, sizeof key - 1) == 0) {
            snprintf(match, size, "%.*s", (int)(length - (sizeof key - 1)), query + sizeof key - 1);
            (void)lws_urldecode(match, match, (int)size);
            return;
        }
        query += length;
    }
}

static void pass_on(pp_portal *portal, int fd, const char *head)
{
    static const char play[] = "GET " PP_PLAY_PATH;
    const char *query = head + sizeof play - 1;
    if (strncmp(head, play, sizeof play - 1) != 0 || (*query != '?' && *query != ' ')) {
        pp_web_adopt(&portal->service.web, fd);
        return;
    }
    char match[3 * PP_MAX_MATCH_NAME + 2] = "";
    read_match(query, match, sizeof match);
    if (!pp_shards_hand_socket(portal->shards, match[0] ? match : PP_DEFAULT_MATCH, fd))
        portal->def.counters->dropped_connections++;
}

static void on_readable(uv_poll_t *watch, int status, int events)
{
    pp_arrival *self = watch->data;
    pp_portal *portal = self->portal;
    char head[PP_WEB_MAX_HEAD_BYTES + 1];
    const ssize_t size = status < 0 ? 0 : recv(self->fd, head, sizeof head - 1, MSG_PEEK);
    head[size > 0 ? size : 0] = '\0';
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        close(release(self));
        return;
    }
    if (strstr(head, "\r\n\r\n") || strstr(head, "\n\n"))
        pass_on(portal, release(self), head);
    else if (size > 0 && (head[0] < 'A' || head[0] > 'Z'))
        drop(self);
    else if (size == PP_WEB_MAX_HEAD_BYTES)
        refuse_long_head(self);
    else if (events & UV_DISCONNECT)
        close(release(self)); // A peek never reaches the end of the stream.
    else
        uv_poll_stop(watch); // It stays readable, so the sweep looks again.
}

static void sweep(uv_timer_t *timer)
{
    pp_portal *portal = timer->data;
    pp_arrival *arrival;
    while ((arrival = TAILQ_FIRST(&portal->arrivals)) &&
           arrival->deadline_ms <= uv_now(timer->loop))
        drop(arrival);
    TAILQ_FOREACH(arrival, &portal->arrivals, in_portal)
    if (!uv_is_active((uv_handle_t *)&arrival->watch))
        uv_poll_start(&arrival->watch, UV_READABLE | UV_DISCONNECT, on_readable);
    if (portal->arrival_count == 0) uv_timer_stop(timer);
}

void pp_arrivals_take(pp_portal *portal, int fd)
{
    uv_loop_t *loop = portal->sweeper.loop;
    if (portal->arrival_count >= portal->def.max_waiting) drop(TAILQ_FIRST(&portal->arrivals));
    pp_arrival *self = calloc(1, sizeof *self);
    if (!self || uv_poll_init(loop, &self->watch, fd) != 0) {
        free(self);
        close(fd);
        return;
    }
    self->portal = portal;
    self->fd = fd;
    self->deadline_ms = uv_now(loop) + (uint64_t)portal->def.patience_ms;
    self->watch.data = self;
    TAILQ_INSERT_TAIL(&portal->arrivals, self, in_portal);
    portal->arrival_count++;
    uv_poll_start(&self->watch, UV_READABLE | UV_DISCONNECT, on_readable);
    if (!uv_is_active((uv_handle_t *)&portal->sweeper))
        uv_timer_start(&portal->sweeper, sweep, SWEEP_MS, SWEEP_MS);
}

void pp_arrivals_close(pp_portal *portal)
{
    while (!TAILQ_EMPTY(&portal->arrivals)) close(release(TAILQ_FIRST(&portal->arrivals)));
    uv_close((uv_handle_t *)&portal->sweeper, NULL);
}
