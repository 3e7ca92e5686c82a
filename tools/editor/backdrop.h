// The bitmap that a map is drawn over.
#pragma once

#include "common/base/arena.h"
#include "common/content/json_text.h"

/// Writes it beside the map, replacing nothing. Returns the name for the map to give, or NULL.
const char *pp_backdrop_store(const char *map_path, const void *bytes, size_t size, pp_arena *arena,
                              pp_error *error);

/// `name` is as a map gives it. A map may be a stranger's, so nothing but an image is read.
bool pp_backdrop_read(const char *map_path, const char *name, pp_text_buffer *image,
                      pp_error *error);
