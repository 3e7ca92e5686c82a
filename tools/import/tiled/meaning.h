// What properties mean, held to the same ranges as the fields of a map file.
#pragma once

#include "tools/import/tiled/properties.h"

typedef struct pp_tiled_meaning {
    pp_tiled_bag bag;
    /// The bag's, except that a door is a wall, and that `team` alone makes a spawn.
    pp_tiled_role role;
    /// Only the fields that were given replace those of a tile.
    pp_tile_patch ground;
    bool has_height, has_slope, has_cost, has_modifier;
    /// Without a shape. A platform's `bottom` and `top` are here too.
    pp_wall wall;
    bool has_traits;
    pp_spawn spawn;
    /// Empty unless it was given.
    const char *prop_type;
} pp_tiled_meaning;

static inline bool pp_tiled_shapes_ground(const pp_tiled_meaning *meaning)
{
    return meaning->has_height || meaning->has_slope || meaning->has_cost || meaning->has_modifier;
}

bool pp_tiled_interpret(pp_tiled_glossary *words, const pp_tiled_bag *bag,
                        pp_tiled_meaning *meaning);

/// Reads the map's own properties, and what its `empty` makes of places without any tile.
bool pp_tiled_interpret_map(pp_tiled_glossary *words, const json_t *root, pp_tile_kind *empty);
