// Writes an imported map, and its image beside it. No file is ever left half written.
#pragma once

#include "tools/import/import.h"

/// Names the image, and a map without a name, after `path`.
bool pp_import_save(pp_import *import, const char *path, pp_error *error);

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

/// The name without its folder or suffix, or NULL when out of memory.
const char *pp_file_stem(const char *path, pp_arena *arena);

/// Replaces the file whole, or leaves it as it was. It keeps its permissions and any symbolic links
/// to it. An error names it.
bool pp_save_file(const char *path, const void *bytes, size_t size, pp_error *error);
