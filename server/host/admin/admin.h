// The admin API: health, metrics, matches and replays over HTTP, on the main loop.
#pragma once

#include "server/host/archive/archive.h"
#include "server/host/portal/portal.h"

#include <uv.h>

enum { PP_ADMIN_DEFAULT_PORT = 7780 };

typedef struct pp_admin pp_admin;

/// Everything is borrowed.
typedef struct pp_admin_def {
    /// "HOST:PORT".
    const char *address;
    /// May be NULL.
    const char *token_file;
    /// Both NULL when nothing is recorded.
    pp_archive *archive;
    const char *replay_folder;
    /// For `pp_shards_drain`, unless the request names its own.
    int64_t drain_limit_ms;
    const pp_portal_counters *web;
    const pp_log *log;
} pp_admin_def;

/// Serves until the shards stop. Even after a failure, stop them, run the loop and free `*admin`.
bool pp_admin_start(pp_admin **admin, uv_loop_t *loop, pp_shards *shards, const pp_admin_def *def,
                    pp_error *error);

/// Once the loop has run out. `admin` may be NULL.
void pp_admin_free(pp_admin *admin);

/// Asks the server whose admin API is at `address` whether it is healthy.
bool pp_admin_probe(const char *address, pp_error *error);
