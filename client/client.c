#include "client/client.h"

#include "protocol/link/link.h"

#include <stdlib.h>

_Static_assert((int)PP_MAX_MESSAGE <= (int)PP_LINK_MAX_WHOLE_PACKET, "a message fits one datagram");

enum { DEFAULT_PORT = 7777, MAX_REDIRECTS = 4, REDIAL_US = 250000, GOODBYE_MS = 500 };

/// A link is doubted after both this long and this many missing deltas. Once a standby is ready the
/// old link has a last chance, since a server that had only stalled answers both.
enum { DOUBT_US = PP_MICROSECONDS, DOUBT_DELTAS = 12, LAST_CHANCE_US = 300000 };

/// A second link, for when the first is silent: the server drops what comes from a changed address.
typedef struct standby {
    pp_link *link;
    int32_t peer;
    bool connected;
    int64_t connected_us;
} standby;

struct pp_client {
    pp_session *session;
    pp_address address;
    int32_t timeout_ms;
    /// NULL between attempts.
    pp_link *link;
    int32_t peer;
    bool connected;
    standby spare;
    /// It has not been playing since `seeking_since_us`.
    bool seeking;
    int64_t seeking_since_us, redial_us;
    /// When the server last said anything on this link.
    int64_t heard_us;
    int32_t redirects;
    /// `address` is that of the session's redirect.
    bool followed;
};

pp_client_def pp_default_client_def(void)
{
    return (pp_client_def){.host = "127.0.0.1",
                           .port = DEFAULT_PORT,
                           .timeout_ms = 10000,
                           .session = pp_default_session_def()};
}

static void close_link(pp_link *link, int32_t peer, bool connected)
{
    if (connected) {
        pp_link_disconnect(link, peer);
        pp_link_flush(link);
    }
    pp_link_close(link);
}

static void drop_standby(standby *spare)
{
    close_link(spare->link, spare->peer, spare->connected);
    *spare = (standby){0};
}

static void hang_up(pp_client *client)
{
    drop_standby(&client->spare);
    close_link(client->link, client->peer, client->connected);
    client->link = NULL;
    client->connected = false;
}

static pp_link *open_link(const pp_client *client, int32_t *peer, pp_error *error)
{
    pp_link_def def = pp_default_link_def();
    // An attempt takes half of the time, so that a second one can follow.
    def.timeout_ms = pp_min(def.timeout_ms, pp_max(client->timeout_ms / 2, 1));
    pp_link *link = pp_link_open(&def, error);
    if (link) *peer = pp_link_connect(link, client->address);
    return link;
}

static bool dial(pp_client *client, pp_error *error)
{
    client->link = open_link(client, &client->peer, error);
    return client->link != NULL;
}

static bool aim_at(pp_client *client, const char *host, int32_t port, pp_error *error)
{
    if (port < 1 || port > UINT16_MAX)
        return pp_fail(error, PP_INVALID, "port %d is out of range; give 1 to %d", port,
                       UINT16_MAX);
    client->address.port = (uint16_t)port;
    return !host || pp_address_resolve(host, (uint16_t)port, &client->address, error);
}

pp_client *pp_client_connect(const pp_client_def *def, pp_error *error)
{
    pp_client *client = calloc(1, sizeof *client);
    if (!client) {
        pp_fail_memory(error);
        return NULL;
    }
    client->timeout_ms = def->timeout_ms;
    client->redial_us = INT64_MIN;
    client->session = pp_session_create(&def->session, error);
    if (client->session && aim_at(client, def->host ? def->host : "", def->port, error) &&
        dial(client, error))
        return client;
    pp_session_destroy(client->session);
    free(client);
    return NULL;
}

static void send_packets(pp_client *client)
{
    bool reliable;
    for (const pp_packet *packet; (packet = pp_session_next_packet(client->session, &reliable));)
        if (client->connected)
            pp_link_send(client->link, client->peer, reliable, packet->data, packet->size);
    if (client->link) pp_link_flush(client->link);
}

void pp_client_close(pp_client *client)
{
    if (!client) return;
    pp_session_end(client->session, "left", "the player left");
    send_packets(client);
    drop_standby(&client->spare);
    if (client->connected) {
        pp_link_disconnect(client->link, client->peer);
        pp_link_linger(client->link, GOODBYE_MS);
    }
    pp_link_close(client->link);
    pp_session_destroy(client->session);
    free(client);
}

static void receive(pp_client *client, int64_t now_us)
{
    pp_link_service(client->link);
    pp_link_event event;
    while (client->link && pp_link_next(client->link, &event)) {
        client->heard_us = now_us;
        if (event.kind == PP_LINK_PACKET) {
            pp_session_receive(client->session, now_us, event.bytes, event.size);
        } else if (event.kind == PP_LINK_CONNECTED) {
            client->connected = true;
            client->followed = false;
            pp_session_start(client->session, now_us);
        } else {
            client->connected = false;
            client->redial_us = now_us + REDIAL_US;
            hang_up(client);
        }
    }
}

static bool doubts_link(pp_client *client, int64_t now_us)
{
    const int64_t silence_us = now_us - client->heard_us;
    const pp_scene *scene =
        client->connected && silence_us > DOUBT_US ? pp_session_scene(client->session) : NULL;
    return scene && pp_ticks_of(silence_us, scene->level->rules->tick_rate) >
                        (int64_t)DOUBT_DELTAS * pp_session_welcome(client->session)->send_every;
}

static void serve_standby(standby *spare, int64_t now_us)
{
    pp_link_service(spare->link);
    for (pp_link_event event; spare->link && pp_link_next(spare->link, &event);) {
        spare->connected = event.kind == PP_LINK_CONNECTED;
        spare->connected_us = now_us;
        if (!spare->connected) drop_standby(spare);
    }
    if (spare->link) pp_link_flush(spare->link);
}

static void switch_to_standby(pp_client *client, int64_t now_us)
{
    const standby spare = client->spare;
    client->spare = (standby){0};
    hang_up(client);
    client->link = spare.link;
    client->peer = spare.peer;
    client->connected = true;
    client->heard_us = now_us;
    pp_session_start(client->session, now_us);
}

static void tend_standby(pp_client *client, int64_t now_us)
{
    standby *spare = &client->spare;
    if (!doubts_link(client, now_us)) {
        drop_standby(spare);
        return;
    }
    pp_error ignored;
    if (!spare->link) spare->link = open_link(client, &spare->peer, &ignored);
    if (spare->link) serve_standby(spare, now_us);
    if (spare->connected && now_us - spare->connected_us >= LAST_CHANCE_US)
        switch_to_standby(client, now_us);
}

static bool follow_redirect(pp_client *client, const pp_redirect *redirect, pp_error *error)
{
    hang_up(client);
    client->followed = true;
    if (++client->redirects > MAX_REDIRECTS)
        return pp_fail(error, PP_OVER_LIMIT, "redirected more than %d times", MAX_REDIRECTS);
    return aim_at(client, redirect->host[0] ? redirect->host : NULL, redirect->port, error);
}

static bool check_patience(const pp_client *client, int64_t waited_us, pp_error *error)
{
    if (waited_us <= client->timeout_ms * INT64_C(1000)) return true;
    return pp_fail(
        error, PP_SYSTEM, "%s %s for %g s; is the server running, and its UDP port open?",
        pp_session_welcome(client->session) ? "lost the connection to" : "no answer from",
        pp_address_format(client->address).text, client->timeout_ms / 1000.0);
}

/// A server that answers and then hangs up each time must not reset the timeout.
static bool keep_linked(pp_client *client, int64_t now_us, pp_error *error)
{
    if (client->connected && pp_session_view(client->session)) {
        client->seeking = false;
        client->redirects = 0;
    }
    if (client->connected) return check_patience(client, now_us - client->heard_us, error);
    if (!client->seeking) client->seeking_since_us = now_us;
    client->seeking = true;
    if (!check_patience(client, now_us - client->seeking_since_us, error)) return false;
    return client->link || now_us < client->redial_us || dial(client, error);
}

pp_session_state pp_client_poll(pp_client *client, int64_t now_us)
{
    pp_session *session = client->session;
    if (client->link) receive(client, now_us);
    tend_standby(client, now_us);
    pp_error error;
    const pp_redirect *redirect = pp_session_redirect(session);
    if (redirect && !client->followed && !follow_redirect(client, redirect, &error))
        pp_session_end(session, "failed", error.message);
    if (!pp_session_goodbye(session) && !keep_linked(client, now_us, &error))
        pp_session_end(session, "timeout", error.message);
    pp_session_update(session, now_us);
    send_packets(client);
    if (pp_session_goodbye(session)) hang_up(client);
    const pp_session_state state = pp_session_state_of(session);
    return client->connected || state == PP_SESSION_ENDED ? state : PP_SESSION_JOINING;
}

pp_session *pp_client_session(pp_client *client)
{
    return client->session;
}
