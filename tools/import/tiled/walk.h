// One pass over a map's layers, from the bottom up, which hands what they mean to the builder.
#pragma once

#include "tools/import/tiled/builder.h"
#include "tools/import/tiled/tileset.h"

typedef struct pp_tiled_tally {
    int32_t tile_layers, cells, objects, collision_cells;
    /// Tile layers whose offset is no whole number of tiles.
    int32_t snapped_layers;
    int32_t ignored, image_layers, texts, markers, bare_tiles;
} pp_tiled_tally;

typedef struct pp_tiled_walk {
    pp_tiled_reader *in;
    pp_tiled_glossary *words;
    pp_tiled_builder *to;
    const char *path;
    bool isometric, infinite;
    /// Pixels.
    pp_point cell_size;
    pp_tiled_tileset *sets;
    size_t set_count;
    /// The tileset of the template that was last used for a tile.
    pp_tiled_tileset template_set;
    const json_t *last_template;
    /// Numbers the tile layers of every pass.
    int64_t layer;
    pp_tiled_tally tally;
} pp_tiled_walk;

/// What a layer hands down.
typedef struct pp_tiled_scope {
    pp_tiled_bag bag;
    pp_tiled_space space;
} pp_tiled_scope;

/// The layers of a map or a group.
bool pp_tiled_walk_layers(pp_tiled_walk *walk, const json_t *parent, const pp_tiled_scope *scope);

bool pp_tiled_walk_object(pp_tiled_walk *walk, json_t *object, const pp_tiled_scope *scope);

/// The collision shapes of a tile, as a list that may be empty or NULL.
static inline const json_t *pp_tiled_collisions(const pp_tiled_tile *tile)
{
    return json_object_get(json_object_get(tile->definition, "objectgroup"), "objects");
}

/// Makes walls of them. `image` goes from the tile's image to tiles.
void pp_tiled_walk_collisions(pp_tiled_walk *walk, const pp_tiled_tile *tile,
                              const pp_tiled_bag *bag, pp_affine image, const char *name);
