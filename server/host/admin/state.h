// What the admin API holds, and its parts. Private to this folder.
#pragma once

#include "server/host/admin/admin.h"
#include "server/host/web/exchange.h"

#include <jansson.h>
#include <sodium.h>

struct pp_admin {
    pp_http_service service;
    pp_admin_def def;
    pp_shards *shards;
    pp_shards_watcher watcher;
    bool on_loopback, has_token;
    uint8_t token_hash[crypto_generichash_BYTES];
    /// Requests turned away by the guard.
    int64_t denials;
};

typedef struct pp_admin_call {
    pp_admin *admin;
    pp_exchange *exchange;
    /// What stood for the star in the route's path.
    const char *name;
    /// An object with none but the route's fields. Borrowed.
    const json_t *body;
} pp_admin_call;

bool pp_admin_load_token(pp_admin *admin, const char *path, pp_error *error);

/// Answers the request itself if it may not pass. `open` routes need no token.
bool pp_admin_admits(pp_admin *admin, pp_exchange *exchange, bool open);

void pp_admin_route(pp_http_service *service, pp_exchange *exchange);

// Each answers its call, now or later.
void pp_admin_metrics(const pp_admin_call *call);
void pp_admin_list_matches(const pp_admin_call *call);
void pp_admin_create_match(const pp_admin_call *call);
void pp_admin_inspect_match(const pp_admin_call *call);
void pp_admin_end_match(const pp_admin_call *call);
void pp_admin_kick(const pp_admin_call *call);
void pp_admin_list_replays(const pp_admin_call *call);
void pp_admin_download_replay(const pp_admin_call *call);
