// One HTTP request that we make.
#pragma once

#include "protocol/replay/buffer.h"
#include "server/host/web/web.h"

/// For a `pp_web` that only makes requests.
extern const struct lws_protocols pp_fetch_protocols[];

/// Zero it and set the first three members. It may be used again once it has ended.
typedef struct pp_fetch {
    /// Takes each line of a 200 answer, which may then go on for ever. May be NULL.
    void (*on_line)(void *context, const char *line, size_t size);
    /// Called once, perhaps inside `pp_fetch_start`. `status` is 0 if nothing answered.
    void (*on_end)(void *context, int status, const char *text, size_t size);
    void *context;

    bool busy;
    struct lws *connection;
    int status;
    char body[128];
    pp_buffer received;
} pp_fetch;

/// `body` is JSON, or NULL. `fetch` must not be busy.
void pp_fetch_start(pp_fetch *fetch, pp_web *web, pp_address address, const char *method,
                    const char *path, const char *body);
