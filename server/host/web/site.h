// The pages under web/, as the build embeds them.
#pragma once

#include "server/host/web/exchange.h"

/// A site is an array of these that ends with a NULL path.
typedef struct pp_site_file {
    /// Below web/, such as "viewer/index.html".
    const char *path;
    /// A NUL follows them.
    const char *bytes;
    size_t size;
} pp_site_file;

/// What the server serves, and what the toolbox does.
extern const pp_site_file pp_viewer_site[], pp_toolbox_site[];

/// NULL if there is none.
const pp_site_file *pp_site_find(const pp_site_file *site, const char *path);

/// Answers with the file at `path`, which has no leading slash. A folder stands for its index.html.
void pp_site_answer(const pp_site_file *site, const char *path, pp_exchange *exchange);

/// Sends the browser on to a relative URL.
void pp_site_redirect(pp_exchange *exchange, const char *location);
