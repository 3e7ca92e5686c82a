// A session over ENet. Any number may run in one process, each on its own socket.
#pragma once

#include "client/session.h"

typedef struct pp_client pp_client;

/// Start from `pp_default_client_def`.
typedef struct pp_client_def {
    /// A name or an IPv4 address. Copied.
    const char *host;
    int32_t port;
    /// How long to try to connect, and to get back after losing the link, before the session ends.
    int32_t timeout_ms;
    pp_session_def session;
} pp_client_def;

pp_client_def pp_default_client_def(void);

/// Starts to connect, and waits only to look the host up. NULL with the reason on failure.
pp_client *pp_client_connect(const pp_client_def *def, pp_error *error);

/// Tells the server that it has left, and frees everything.
void pp_client_close(pp_client *client);

/// Receives, updates the session and sends, without waiting; it follows redirects and reconnects.
/// Call it each frame, with a steady clock.
pp_session_state pp_client_poll(pp_client *client, int64_t now_us);

/// For views, events and orders. The client owns it, and does its receiving, updating and sending.
pp_session *pp_client_session(pp_client *client);
