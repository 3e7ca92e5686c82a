// What the names in a level mean.
#pragma once

#include "tools/import/mesh/soup.h"

/// A node's name, and through `parent` those of the nodes above it.
typedef struct pp_lineage {
    const char *name;
    const struct pp_lineage *parent;
} pp_lineage;

/// An object without its geometry. `material` is the name of the mesh's own, or empty.
pp_object pp_object_named(const pp_lineage *lineage, const char *material,
                          const pp_mesh_options *options, const pp_map *map);
