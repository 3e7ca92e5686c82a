// Writes an imported map, and its image beside it.
#pragma once

#include "tools/import/import.h"

/// Names the image, and a map without a name, after `path`.
bool pp_import_save(pp_import *import, const char *path, pp_error *error);
