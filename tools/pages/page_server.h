// Serves one of the embedded pages on loopback, to the browser that it opens and to nobody else.
//
// The page is at /SECRET/PAGE/ and a command's routes are at /SECRET/api/NAME, so the page calls
// them as "../api/NAME".
#pragma once

#include "common/cli/cli.h"
#include "server/host/web/exchange.h"

typedef struct pp_page_route {
    /// "GET", "POST" or "DELETE".
    const char *method;
    const char *name;
    /// Answers the exchange exactly once.
    void (*answer)(void *context, pp_exchange *exchange);
} pp_page_route;

typedef struct pp_page_options {
    int32_t port;
    bool no_open;
} pp_page_options;

/// The rows of --port and --no-open, for settings that have a `pp_page_options page`.
#define PP_PAGE_OPTIONS(settings) \
    {PP_OPTION("port", INT, settings, page.port), .max = 65535, .fallback = "0", \
     .help = "the TCP port, on loopback; 0 picks a free one"}, \
    { \
        PP_OPTION("no-open", FLAG, settings, page.no_open), \
            .help = "only print the URL, and open no browser" \
    }

typedef struct pp_page_def {
    /// A folder of web/, such as "editor".
    const char *page;
    const pp_page_route *routes;
    size_t route_count;
    void *context;
    pp_page_options options;
} pp_page_def;

/// Prints the URL as one line of standard output, and serves until SIGINT or SIGTERM. A request's
/// body may be as large as a map.
bool pp_page_serve(const pp_page_def *def, pp_error *error);
