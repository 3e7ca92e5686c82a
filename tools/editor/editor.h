// What the map editor's page can ask for. The page holds the map being edited; this holds the file.
#pragma once

#include "tools/editor/draft.h"
#include "tools/pages/page_server.h"

typedef struct pp_editor {
    const char *path;
    /// The file's name without its folder or suffix, for a new map.
    const char *stem;
    pp_draft draft;
} pp_editor;

/// Serves until it is interrupted.
bool pp_editor_serve(pp_editor *editor, pp_page_options options, pp_error *error);
