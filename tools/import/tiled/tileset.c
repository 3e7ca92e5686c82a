#include "tools/import/tiled/tileset.h"

#include "common/base/text.h"
#include "tools/import/tiled/cells.h"

#include <stdlib.h>
#include <string.h>

static pp_point read_pair(pp_tiled_reader *in, const json_t *object, const char *x, const char *y,
                          pp_point pair)
{
    pair.x = pp_tiled_number(in, object, x, pair.x);
    pair.y = pp_tiled_number(in, object, y, pair.y);
    return pair;
}

static pp_tiled_tile read_tile(pp_tiled_reader *in, const pp_tiled_tileset *set,
                               const json_t *definition)
{
    pp_point size =
        read_pair(in, json_object_get(definition, "image"), "width", "height", set->plain.size);
    size = read_pair(in, definition, "imagewidth", "imageheight", size);
    size = read_pair(in, definition, "width", "height", size);
    return (pp_tiled_tile){.id = (uint32_t)pp_tiled_whole(in, definition, "id", 0, PP_GID_MASK, -1),
                           .definition = definition,
                           .set = set,
                           .size = {fmax(size.x, 1), fmax(size.y, 1)}};
}

static int compare_tiles(const void *a, const void *b)
{
    const uint32_t first = ((const pp_tiled_tile *)a)->id, second = ((const pp_tiled_tile *)b)->id;
    return (first > second) - (first < second);
}

/// Before Tiled 1.2, JSON kept tiles and their properties in two objects, keyed by id.
static void update_old_tiles(json_t *root)
{
    json_t *by_id = json_object_get(root, "tiles"),
           *properties = json_object_get(root, "tileproperties");
    if (json_is_array(by_id) || (!by_id && !properties)) return;
    if (!by_id) json_object_set_new(root, "tiles", json_object());
    by_id = json_object_get(root, "tiles");
    const char *id;
    json_t *value, *list = json_array();
    json_object_foreach(properties, id, value)
    {
        if (!json_object_get(by_id, id)) json_object_set_new(by_id, id, json_object());
        json_object_set(json_object_get(by_id, id), "properties", value);
    }
    json_object_foreach(by_id, id, value)
    {
        json_object_set_new(value, "id", json_string(id));
        json_array_append(list, value);
    }
    json_object_set_new(root, "tiles", list);
}

static bool read_content(pp_tiled_reader *in, pp_tiled_tileset *set)
{
    json_t *root = set->file.root;
    const json_t *grid = json_object_get(root, "grid");
    const pp_point size = read_pair(in, root, "tilewidth", "tileheight", (pp_point){1, 1});
    set->plain = (pp_tiled_tile){.set = set, .size = {fmax(size.x, 1), fmax(size.y, 1)}};
    set->offset = read_pair(in, json_object_get(root, "tileoffset"), "x", "y", (pp_point){0, 0});
    if (pp_tiled_has_text(grid, "orientation", "isometric"))
        set->grid = read_pair(in, grid, "width", "height", set->plain.size);
    update_old_tiles(root);
    const json_t *tiles = json_object_get(root, "tiles");
    pp_tiled_spend(in, 16 * (int64_t)json_array_size(tiles));
    set->tiles = pp_tiled_allocate(in, json_array_size(tiles), sizeof *set->tiles);
    for (; !in->failed && set->tile_count < json_array_size(tiles); set->tile_count++)
        set->tiles[set->tile_count] = read_tile(in, set, json_array_get(tiles, set->tile_count));
    if (!in->failed) qsort(set->tiles, set->tile_count, sizeof *set->tiles, compare_tiles);
    return !in->failed;
}

bool pp_tiled_tileset_read(pp_tiled_reader *in, json_t *entry, const char *path,
                           pp_tiled_tileset *set)
{
    const char *source = pp_tiled_text(entry, "source");
    *set = (pp_tiled_tileset){.file = {path, entry}};
    set->first_gid = (uint32_t)pp_tiled_whole(in, entry, "firstgid", 1, PP_GID_MASK, 1);
    // One that starts with a colon is built into Tiled, and means nothing here.
    if (*source && *source != ':') {
        set->file = pp_tiled_open(in, path, source);
        const json_t *root = set->file.root;
        if (json_object_get(root, "source"))
            pp_tiled_fail(
                in, PP_INVALID,
                "it names a further tileset, which could be a loop; name that one itself");
        if (!json_object_get(root, "tilewidth") || json_object_get(root, "layers") ||
            pp_tiled_has_text(root, "type", "map"))
            pp_tiled_fail(in, PP_INVALID, "this file is no tileset");
    }
    return (!in->failed && read_content(in, set)) ||
           pp_fail_within(in->error, "tileset \"%s\"",
                          pp_safe(*source ? source : pp_tiled_text(entry, "name")).text);
}

pp_tiled_tile *pp_tiled_find_tile(pp_tiled_reader *in, pp_tiled_tileset *sets, size_t count,
                                  uint32_t cell)
{
    const uint32_t gid = cell & PP_GID_MASK;
    pp_tiled_tileset *set = NULL;
    for (size_t n = 0; n < count; n++)
        if (sets[n].first_gid <= gid && (!set || sets[n].first_gid > set->first_gid))
            set = &sets[n];
    pp_tiled_spend(in, (int64_t)count / 16);
    if (!set) {
        pp_tiled_fail(in, PP_INVALID, "tile %u is in no tileset", (unsigned)gid);
        return NULL;
    }
    const pp_tiled_tile wanted = {.id = gid - set->first_gid};
    pp_tiled_tile *tile =
        bsearch(&wanted, set->tiles, set->tile_count, sizeof wanted, compare_tiles);
    return tile ? tile : &set->plain;
}

/// Stretches the image over a box whose bottom left is the origin, and flips it there.
static pp_affine fit_image(const pp_tiled_tile *tile, uint32_t cell, pp_point box, pp_point size)
{
    const pp_point scale = {size.x / tile->size.x, size.y / tile->size.y};
    pp_affine map = pp_affine_moved(pp_affine_scale(scale.x, scale.y), -size.x / 2, -size.y / 2);
    if (cell & PP_FLIP_DIAGONAL) {
        map = pp_affine_then(map, (pp_affine){{0, 1}, {1, 0}, {0, 0}});
        box = (pp_point){box.y, box.x};
    }
    map =
        pp_affine_then(map, pp_affine_scale(cell & PP_FLIP_X ? -1 : 1, cell & PP_FLIP_Y ? -1 : 1));
    return pp_affine_moved(map, box.x / 2 + tile->set->offset.x * scale.x,
                           -box.y / 2 + tile->set->offset.y * scale.y);
}

static pp_affine image_in_box(const pp_tiled_tile *tile, uint32_t cell, pp_point box)
{
    if (!pp_tiled_has_text(tile->set->file.root, "fillmode", "preserve-aspect-fit"))
        return fit_image(tile, cell, box, box);
    const double scale = fmin(box.x / tile->size.x, box.y / tile->size.y);
    return fit_image(tile, cell, box, (pp_point){tile->size.x * scale, tile->size.y * scale});
}

pp_affine pp_tiled_image_in_cell(const pp_tiled_tile *tile, uint32_t cell, pp_point cell_size)
{
    const bool fills_cell = pp_tiled_has_text(tile->set->file.root, "tilerendersize", "grid");
    return image_in_box(tile, cell, fills_cell ? cell_size : tile->size);
}

pp_affine pp_tiled_image_in_object(const pp_tiled_tile *tile, uint32_t cell, pp_point size,
                                   bool isometric)
{
    static const char *const anchors[] = {"bottomleft", "bottom", "bottomright", "left",
                                          "center",     "right",  "topleft",     "top",
                                          "topright",   NULL};
    int anchor = pp_text_choose(anchors, pp_tiled_text(tile->set->file.root, "objectalignment"));
    if (anchor < 0) anchor = isometric;
    const int column = anchor % 3, row = anchor / 3;
    return pp_affine_moved(image_in_box(tile, cell, size), -size.x * column / 2, size.y * row / 2);
}

pp_affine pp_tiled_collision_in_image(const pp_tiled_tile *tile)
{
    const pp_point grid = tile->set->grid;
    if (grid.x < 1 || grid.y < 1) return pp_affine_scale(1, 1);
    return pp_affine_moved(pp_affine_isometric(grid), grid.x / 2, tile->size.y - grid.y);
}
