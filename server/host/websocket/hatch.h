// Joins WebSocket connections to a shard's core, beside its gate and within the gate's limits.
#pragma once

#include "server/host/gate.h"
#include "server/host/websocket/policy.h"

#define PP_PLAY_PATH "/v1/play"

typedef struct pp_hatch pp_hatch;

/// The pointers are borrowed.
typedef struct pp_hatch_def {
    pp_core *core;
    pp_gate *gate;
    const pp_web_policy *policy;
    pp_log log;
    int32_t max_clients, max_message_bytes;
    size_t max_backlog_bytes;
} pp_hatch_def;

/// Close and free `*hatch` even after a failure.
bool pp_hatch_open(pp_hatch **hatch, uv_loop_t *loop, const pp_hatch_def *def, pp_error *error);

/// Takes a TCP socket whose request is still unread.
void pp_hatch_adopt(pp_hatch *hatch, int fd);

// Each of these takes NULL for no hatch.

/// Call after each turn of the core.
void pp_hatch_tend(pp_hatch *hatch, int64_t now_us);

/// Adds what it has measured and refused.
void pp_hatch_report(const pp_hatch *hatch, pp_shard_status *status);

/// Destroy the core first, and close the gate after.
void pp_hatch_close(pp_hatch *hatch);

/// Once the loop has run out.
void pp_hatch_free(pp_hatch *hatch);
