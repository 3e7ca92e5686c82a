// Shows a package to assimp as its whole file system.
#pragma once

#include "tools/import/mesh/package.h"

#include <assimp/cfileio.h>

/// Borrows the package.
struct aiFileIO pp_package_io(const pp_package *package);
