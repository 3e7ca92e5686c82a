// The image that lies beside a map.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"

/// "png", "jpg" or "webp", by the content, or NULL.
const char *pp_image_suffix(const void *bytes, size_t size);

typedef struct pp_image_file {
    const void *bytes;
    size_t size;
    const char *suffix;
    /// Set by saving, without the folder.
    const char *name;
} pp_image_file;

/// Writes it beside the map, and names it after that. A different image of that name is kept, and
/// the new one gets a number.
bool pp_save_image(pp_image_file *image, const char *map_path, pp_arena *arena, pp_error *error);
