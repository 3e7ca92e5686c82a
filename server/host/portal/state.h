// What the web port holds, and its parts. Private to this folder.
#pragma once

#include "server/host/portal/portal.h"
#include "server/host/web/exchange.h"

struct pp_portal {
    pp_http_service service;
    pp_portal_def def;
    pp_shards *shards;
    pp_shards_watcher watcher;

    /// Oldest first.
    TAILQ_HEAD(, pp_arrival) arrivals;
    int32_t arrival_count;
    uv_timer_t sweeper;

    /// The list of matches as it last was, and those who wait for a newer one.
    pp_json listing;
    uint64_t listed_ms;
    pp_exchange *askers[PP_WEB_MAX_CONNECTIONS];
    int32_t asker_count;
};

/// Keeps a new socket until its request has come, and then passes it to whoever answers that.
void pp_arrivals_take(pp_portal *portal, int fd);
void pp_arrivals_close(pp_portal *portal);

/// Answers GET /v1/matches, now or later.
void pp_portal_list(pp_portal *portal, pp_exchange *exchange);
