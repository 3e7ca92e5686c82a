// Writes an imported map, and its image beside it. No file is ever left half written.
#pragma once

#include "tools/import/import.h"

/// Names the image, and a map without a name, after `path`. A different image of that name is kept,
/// and the new one gets a number.
bool pp_import_save(pp_import *import, const char *path, pp_error *error);

/// Replaces the file whole, or leaves it as it was. An error names it.
bool pp_save_file(const char *path, const void *bytes, size_t size, pp_error *error);
