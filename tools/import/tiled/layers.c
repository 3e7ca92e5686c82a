// Groups and tile layers.
#include "common/base/text.h"
#include "tools/import/tiled/cells.h"
#include "tools/import/tiled/walk.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_CHUNK = 4096, FARTHEST_CHUNK = 100000000 };

/// Worked out once for each layer, since a layer may have a million cells.
static const pp_tiled_meaning *meaning_of(pp_tiled_walk *walk, pp_tiled_tile *tile,
                                          const pp_tiled_bag *outer)
{
    if (tile->layer == walk->layer) return tile->meaning;
    if (!tile->meaning) tile->meaning = pp_tiled_allocate(walk->in, 1, sizeof *tile->meaning);
    pp_tiled_bag bag = *outer;
    pp_tiled_gather(walk->words, &bag, tile->definition, false);
    if (!pp_tiled_spend(walk->in, 32) || !pp_tiled_interpret(walk->words, &bag, tile->meaning))
        return NULL;
    tile->layer = walk->layer;
    pp_tiled_meaning *meaning = tile->meaning;
    // A whole tile of plain wall is a blocked tile, which costs no segments.
    if (meaning->role == PP_TILED_WALL && !meaning->has_traits &&
        !json_array_size(pp_tiled_collisions(tile)))
        meaning->role = PP_TILED_BLOCKED;
    return meaning;
}

/// A slope turns with its image. On an isometric map that is mirrored about the diamond's axes.
static pp_vec2 flipped(pp_vec2 slope, uint32_t cell, bool isometric)
{
    if (isometric) {
        if (cell & PP_FLIP_DIAGONAL) slope.y = -slope.y;
        if (cell & PP_FLIP_X) slope = (pp_vec2){slope.y, slope.x};
        return cell & PP_FLIP_Y ? (pp_vec2){-slope.y, -slope.x} : slope;
    }
    if (cell & PP_FLIP_DIAGONAL) slope = (pp_vec2){slope.y, slope.x};
    return (pp_vec2){cell & PP_FLIP_X ? -slope.x : slope.x, cell & PP_FLIP_Y ? -slope.y : slope.y};
}

/// The top left of a cell's square, in the map's tiles.
static pp_point corner_of(const pp_tiled_scope *scope, int64_t i, int64_t j)
{
    const pp_point origin = scope->space.to_tiles.origin;
    return (pp_point){origin.x + (double)i, origin.y + (double)j};
}

static void add_walls(pp_tiled_walk *walk, const pp_tiled_scope *scope, const pp_tiled_tile *tile,
                      uint32_t cell, pp_point corner)
{
    const pp_point size = walk->cell_size;
    char name[64];
    snprintf(name, sizeof name, "tile-%lld-%lld", llround(corner.x), llround(corner.y));
    if (!json_array_size(pp_tiled_collisions(tile))) {
        const pp_affine square = pp_affine_moved(pp_affine_scale(1, 1), corner.x, corner.y);
        const pp_tiled_shape outline = pp_tiled_box(walk->in, (pp_point){1, 1}, square);
        pp_tiled_add_wall(walk->to, tile->meaning, &outline, name);
        return;
    }
    const pp_affine on_screen = pp_affine_moved(pp_tiled_image_in_cell(tile, cell, size),
                                                walk->isometric ? -size.x / 2 : 0, size.y);
    const pp_affine to_tiles = {scope->space.to_tiles.x, scope->space.to_tiles.y, corner};
    pp_tiled_walk_collisions(walk, tile, &tile->meaning->bag, pp_affine_then(on_screen, to_tiles),
                             name);
}

static void walk_cell(pp_tiled_walk *walk, const pp_tiled_scope *scope, uint32_t cell,
                      pp_point corner)
{
    pp_tiled_tile *tile = pp_tiled_find_tile(walk->in, walk->sets, walk->set_count, cell);
    const pp_tiled_meaning *meaning = tile ? meaning_of(walk, tile, &scope->bag) : NULL;
    if (!meaning) return;
    const bool has_shapes = json_array_size(pp_tiled_collisions(tile)) > 0;
    const pp_point centre = {corner.x + 0.5, corner.y + 0.5};
    walk->tally.cells++;
    walk->tally.collision_cells += has_shapes;
    if (meaning->role == PP_TILED_IGNORE || meaning->role == PP_TILED_REGION) return;
    if (meaning->has_slope) {
        pp_tiled_meaning turned = *meaning;
        turned.ground.slope = flipped(meaning->ground.slope, cell, walk->isometric);
        pp_tiled_add_ground(walk->to, &turned, centre);
    } else {
        pp_tiled_add_ground(walk->to, meaning, centre);
    }
    if (meaning->role == PP_TILED_SPAWN || meaning->role == PP_TILED_PROP)
        pp_tiled_add_place(walk->to, meaning, centre, "");
    else if (meaning->role == PP_TILED_FLOOR
                 ? has_shapes
                 : meaning->role >= PP_TILED_WALL && (has_shapes || meaning->has_traits))
        add_walls(walk, scope, tile, cell, corner);
}

/// `chunk` is the layer itself, on a finite map.
static void walk_chunk(pp_tiled_walk *walk, const json_t *layer, const json_t *chunk,
                       const pp_tiled_scope *scope)
{
    pp_tiled_reader *in = walk->in;
    const int64_t left = pp_tiled_whole(in, chunk, "x", -FARTHEST_CHUNK, FARTHEST_CHUNK, 0);
    const int64_t top = pp_tiled_whole(in, chunk, "y", -FARTHEST_CHUNK, FARTHEST_CHUNK, 0);
    const int64_t width = pp_tiled_whole(in, chunk, "width", 0, LONGEST_CHUNK, -1);
    const int64_t height = pp_tiled_whole(in, chunk, "height", 0, LONGEST_CHUNK, -1);
    if (in->failed || width * height == 0) return;
    uint32_t *cells =
        pp_tiled_cells(in, layer, json_object_get(chunk, "data"), (size_t)(width * height));
    for (int64_t n = 0; cells && n < width * height && !in->failed; n++) {
        if (!(cells[n] & PP_GID_MASK)) continue;
        const int64_t i = left + n % width, j = top + n / width;
        walk_cell(walk, scope, cells[n], corner_of(scope, i, j));
        if (in->failed) pp_fail_within(in->error, "cell [%lld, %lld]", (long long)i, (long long)j);
    }
    free(cells);
}

static void walk_tiles(pp_tiled_walk *walk, const json_t *layer, const pp_tiled_scope *scope)
{
    const pp_point origin = scope->space.to_tiles.origin;
    const json_t *chunks = json_object_get(layer, "chunks");
    walk->layer++;
    walk->tally.tile_layers++;
    walk->tally.snapped_layers +=
        hypot(origin.x - round(origin.x), origin.y - round(origin.y)) > 0.001;
    if (!chunks && !walk->infinite) walk_chunk(walk, layer, layer, scope);
    for (size_t n = 0; n < json_array_size(chunks) && !walk->in->failed; n++)
        walk_chunk(walk, layer, json_array_get(chunks, n), scope);
}

static void walk_layer(pp_tiled_walk *walk, const json_t *layer, pp_tiled_scope scope)
{
    pp_tiled_reader *in = walk->in;
    pp_point offset = {pp_tiled_number(in, layer, "offsetx", 0), 0};
    offset.y = pp_tiled_number(in, layer, "offsety", 0);
    scope.space.to_tiles.origin = pp_affine_apply(scope.space.to_tiles, offset);
    pp_tiled_gather(walk->words, &scope.bag, layer, true);
    const json_t *objects = json_object_get(layer, "objects");
    if (in->failed) return;
    if (scope.bag.role == PP_TILED_IGNORE)
        walk->tally.ignored++;
    else if (pp_tiled_has_text(layer, "type", "tilelayer"))
        walk_tiles(walk, layer, &scope);
    else if (pp_tiled_has_text(layer, "type", "imagelayer"))
        walk->tally.image_layers++;
    else if (pp_tiled_has_text(layer, "type", "group"))
        pp_tiled_walk_layers(walk, layer, &scope);
    else if (!pp_tiled_has_text(layer, "type", "objectgroup"))
        pp_tiled_fail(in, PP_INVALID,
                      "its type is none of tilelayer, objectgroup, imagelayer and group");
    else
        for (size_t n = 0; n < json_array_size(objects) && !in->failed; n++)
            pp_tiled_walk_object(walk, json_array_get(objects, n), &scope);
}

bool pp_tiled_walk_layers(pp_tiled_walk *walk, const json_t *parent, const pp_tiled_scope *scope)
{
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t n = 0; n < json_array_size(layers); n++) {
        const json_t *layer = json_array_get(layers, n);
        walk_layer(walk, layer, *scope);
        if (walk->in->failed)
            return pp_fail_within(walk->in->error, "layer \"%s\"",
                                  pp_safe(pp_tiled_text(layer, "name")).text);
    }
    return true;
}
