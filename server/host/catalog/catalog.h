// The maps and rules on offer, by name. Every pair is built ahead and never changes, so starting a
// match reads no file, and an edit does not reach a running one.
#pragma once

#include "server/core/core.h"

#include <uv.h>

typedef struct pp_catalog pp_catalog;

typedef struct pp_catalog_def {
    /// Files that are read once and offered as "default". If NULL, the folder's default.json is, or
    /// else what is built in.
    const char *map, *rules;
    /// Holds maps/NAME.json and rules/NAME.json, or is NULL. All three are borrowed.
    const char *folder;
    /// Written to from other threads.
    pp_log log;
    /// Whether a client may ask for JSON. Each game then holds its content a second time.
    bool json;
} pp_catalog_def;

/// NULL unless the default game can be played. Other broken files are logged and left out.
pp_catalog *pp_catalog_open(const pp_catalog_def *def, pp_error *error);

/// After the loop has ended. Games that are still out stay valid. `catalog` may be NULL.
void pp_catalog_close(pp_catalog *catalog);

/// Any thread may use it.
pp_game_source pp_catalog_source(pp_catalog *catalog);

/// Looks for edits every second, away from the loop's thread, until `pp_catalog_stop_watching`.
void pp_catalog_watch(pp_catalog *catalog, uv_loop_t *loop);
void pp_catalog_stop_watching(pp_catalog *catalog);
