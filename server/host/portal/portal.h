// The web port: it serves the viewer and the list of matches, and hands WebSockets to the shards.
#pragma once

#include "server/core/log.h"
#include "server/host/shards.h"
#include "server/host/websocket/policy.h"

enum { PP_WEB_DEFAULT_PORT = 7778 };

typedef struct pp_portal pp_portal;

/// Since the start.
typedef struct pp_portal_counters {
    /// Other than for a WebSocket.
    int64_t requests;
    /// Connections that sent no whole request in time or made way for newer ones, and WebSockets
    /// that a shard was too busy to take.
    int64_t dropped_connections;
} pp_portal_counters;

/// The pointers are borrowed.
typedef struct pp_portal_def {
    pp_address address;
    const pp_web_policy *policy;
    /// Then the matches are nobody's business.
    bool needs_tokens;
    /// Connections whose request has yet to come, and how long each may take.
    int32_t max_waiting, patience_ms;
    pp_portal_counters *counters;
    const pp_log *log;
} pp_portal_def;

/// It closes when the shards stop. Free `*portal` after the loop has ended, even on failure.
bool pp_portal_start(pp_portal **portal, uv_loop_t *loop, pp_shards *shards,
                     const pp_portal_def *def, pp_error *error);

/// `portal` may be NULL.
void pp_portal_free(pp_portal *portal);
