// Collects what the layers make into a map. Places are in the map's own tiles, on it or off.
#pragma once

#include "tools/import/tiled/meaning.h"
#include "tools/import/tiled/shape.h"

typedef struct pp_tiled_builder {
    pp_tiled_reader *in;
    pp_map *map;
    /// Without it the builder only measures, in `min` and `max`, how large the map has to be.
    pp_tile_patch *floor;
    pp_point min, max;
    /// For each tile: some layer has put something there.
    bool *used;
    pp_outlines outlines;
    int32_t platform_capacity;
    /// What lay off the map.
    int32_t lost_cells, lost_places;
} pp_tiled_builder;

/// Once the map has its size.
bool pp_tiled_builder_begin(pp_tiled_builder *to, double weld);

/// Takes in these bounds while the builder only measures. Returns whether that is all to be done.
bool pp_tiled_measure(pp_tiled_builder *to, pp_point min, pp_point max);

/// Applies the meaning to the tile that holds `at`: to its floor, or as a platform over it.
void pp_tiled_add_ground(pp_tiled_builder *to, const pp_tiled_meaning *meaning, pp_point at);

/// The same for each tile whose centre is in the shape. Heights hold at the shape's centre.
void pp_tiled_add_patch(pp_tiled_builder *to, const pp_tiled_meaning *meaning,
                        const pp_tiled_shape *shape);

/// It is called `name` unless it has an id.
void pp_tiled_add_wall(pp_tiled_builder *to, const pp_tiled_meaning *meaning,
                       const pp_tiled_shape *shape, const char *name);

void pp_tiled_add_region(pp_tiled_builder *to, const pp_tiled_meaning *meaning,
                         const pp_tiled_shape *shape, const char *name);

/// A spawn, or a prop, whose type is `name` unless it has one.
void pp_tiled_add_place(pp_tiled_builder *to, const pp_tiled_meaning *meaning, pp_point at,
                        const char *name);

bool pp_tiled_builder_end(pp_tiled_builder *to, pp_tile_kind empty);
