// Tilesets: which tile a cell names, and where its image and so its collision shapes lie.
#pragma once

#include "tools/import/tiled/shape.h"

typedef struct pp_tiled_tile {
    uint32_t id;
    /// NULL for the tiles of which the tileset says nothing.
    const json_t *definition;
    const struct pp_tiled_tileset *set;
    /// Of its image, in pixels.
    pp_point size;
    /// What it means in the layer of this number. For whoever walks the layers.
    struct pp_tiled_meaning *meaning;
    int64_t layer;
} pp_tiled_tile;

typedef struct pp_tiled_tileset {
    uint32_t first_gid;
    pp_tiled_file file;
    /// Pixels. `grid` is zero unless the collision shapes are drawn on an isometric one.
    pp_point offset, grid;
    /// By rising id.
    pp_tiled_tile *tiles;
    size_t tile_count;
    pp_tiled_tile plain;
} pp_tiled_tileset;

/// `entry` is the tileset, or names its file, and lies in the file at `path`.
bool pp_tiled_tileset_read(pp_tiled_reader *in, json_t *entry, const char *path,
                           pp_tiled_tileset *set);

/// Takes a cell, flips and all. NULL, and a failure, if it is below every `first_gid`.
pp_tiled_tile *pp_tiled_find_tile(pp_tiled_reader *in, pp_tiled_tileset *sets, size_t count,
                                  uint32_t cell);

/// From the tile's image to the screen, measured from the bottom left of a cell's bounds.
pp_affine pp_tiled_image_in_cell(const pp_tiled_tile *tile, uint32_t cell, pp_point cell_size);

/// The same for an object of this size, measured from its anchor.
pp_affine pp_tiled_image_in_object(const pp_tiled_tile *tile, uint32_t cell, pp_point size,
                                   bool isometric);

/// From the coordinates of a tile's collision shapes to its image.
pp_affine pp_tiled_collision_in_image(const pp_tiled_tile *tile);
