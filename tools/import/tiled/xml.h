// Tiled's XML as the tree that its JSON would give, so that one reader serves both.
#pragma once

#include "common/content/json_text.h"

/// Values stay text, and so do `polygon`, `polyline` and a layer's encoded `data`. The root's
/// `type` is its element's name. The caller releases the result, which is NULL after a failure.
json_t *pp_tiled_parse_xml(const void *bytes, size_t size, pp_error *error);
