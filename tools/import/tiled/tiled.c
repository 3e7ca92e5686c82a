// A Tiled map as a whole: its grid, its size and the summary.
#include "common/base/text.h"
#include "common/space/terrain.h"
#include "tools/import/import.h"
#include "tools/import/tiled/walk.h"
#include "tools/import/tiled/xml.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_CELL = 1 << 20 };

typedef struct summary {
    pp_tiled_tally tally;
    int32_t lost_cells, lost_places;
    /// The names of properties that mean nothing here.
    char unknown[(PP_TILED_LISTED + 1) * (sizeof(pp_safe_text) + 2)];
} summary;

bool pp_is_tiled(const pp_import_input *input)
{
    if (input->json)
        return json_object_get(input->json, "tilewidth") ||
               pp_tiled_has_text(input->json, "type", "template");
    const pp_import_head head = pp_import_head_of(input);
    return head.text[0] == '<' &&
           (strstr(head.text, "<map") || strstr(head.text, "<!DOCTYPE map") ||
            strstr(head.text, "<tileset") || strstr(head.text, "<template"));
}

static bool read_grid(pp_tiled_walk *walk, const json_t *root)
{
    pp_tiled_reader *in = walk->in;
    const char *type = pp_tiled_text(root, "type"),
               *orientation = pp_tiled_text(root, "orientation");
    if (*type && !pp_text_equal_folded(type, "map"))
        return pp_tiled_fail(in, PP_INVALID,
                             "this is a %s, not a Tiled map; import the map that uses it",
                             pp_safe(type).text);
    walk->isometric = pp_text_equal_folded(orientation, "isometric");
    if (*orientation && !walk->isometric && !pp_text_equal_folded(orientation, "orthogonal"))
        return pp_tiled_fail(in, PP_INVALID,
                             "the map is %s, which does not fit a square grid; only orthogonal and "
                             "isometric maps do",
                             pp_safe(orientation).text);
    walk->infinite = pp_tiled_flag(root, "infinite");
    walk->cell_size.x = (double)pp_tiled_whole(in, root, "tilewidth", 1, LARGEST_CELL, 0);
    walk->cell_size.y = (double)pp_tiled_whole(in, root, "tileheight", 1, LARGEST_CELL, 0);
    return !in->failed;
}

static bool read_tilesets(pp_tiled_walk *walk, const json_t *root)
{
    const json_t *list = json_object_get(root, "tilesets");
    pp_tiled_spend(walk->in, 64 * (int64_t)json_array_size(list));
    walk->sets = pp_tiled_allocate(walk->in, json_array_size(list), sizeof *walk->sets);
    for (; !walk->in->failed && walk->set_count < json_array_size(list); walk->set_count++)
        pp_tiled_tileset_read(walk->in, json_array_get(list, walk->set_count), walk->path,
                              &walk->sets[walk->set_count]);
    return !walk->in->failed;
}

/// The defaults of classes are in the project, and in no map.
static bool read_project(pp_tiled_glossary *words, const char *path)
{
    if (!path) return true;
    const json_t *types = json_object_get(pp_tiled_open(words->in, "", path).root, "propertyTypes");
    if (!json_is_array(types))
        pp_tiled_fail(words->in, PP_INVALID,
                      "it has no \"propertyTypes\"; give a .tiled-project file");
    for (size_t n = 0; n < json_array_size(types); n++) {
        json_t *type = json_array_get(types, n);
        if (*pp_tiled_text(type, "name"))
            json_object_set(words->classes, pp_tiled_text(type, "name"), type);
    }
    return !words->in->failed || pp_fail_within(words->in->error, "--project");
}

/// `corner` is the tile of Tiled's that becomes [0, 0].
static bool walk_map(pp_tiled_walk *walk, const json_t *root, pp_point corner)
{
    const pp_point per_pixel = {1 / walk->cell_size.x, 1 / walk->cell_size.y};
    pp_tiled_scope scope = {
        .bag.role = PP_TILED_UNSET,
        .space = {pp_affine_scale(1, 1), pp_affine_scale(per_pixel.x, per_pixel.y)}};
    if (walk->isometric)
        scope.space =
            (pp_tiled_space){pp_affine_isometric(walk->cell_size),
                             {{per_pixel.x, -per_pixel.x}, {per_pixel.y, per_pixel.y}, {0, 0}}};
    scope.space.to_tiles.origin = (pp_point){-corner.x, -corner.y};
    walk->tally = (pp_tiled_tally){0};
    return pp_tiled_walk_layers(walk, root, &scope);
}

/// An infinite map's stated size means nothing, so it gets the size of what it holds.
static bool measure(pp_tiled_walk *walk, const json_t *root, pp_point *corner)
{
    pp_tiled_builder *to = walk->to;
    const int64_t work = walk->in->work;
    to->min = (pp_point){INFINITY, INFINITY};
    to->max = (pp_point){-INFINITY, -INFINITY};
    if (!walk_map(walk, root, (pp_point){0, 0})) return false;
    walk->in->work = work;
    if (to->min.x > to->max.x)
        return pp_tiled_fail(walk->in, PP_INVALID,
                             "the map is infinite and empty, so it has no size");
    *corner = (pp_point){floor(to->min.x + 0.001), floor(to->min.y + 0.001)};
    const double width = fmax(ceil(to->max.x - 0.001) - corner->x, 1),
                 height = fmax(ceil(to->max.y - 0.001) - corner->y, 1);
    if (fmax(width, height) > PP_MAX_MAP_SIDE ||
        fmax(fabs(corner->x), fabs(corner->y)) > PP_MAX_ORIGIN)
        return pp_tiled_fail(walk->in, PP_OVER_LIMIT,
                             "the map holds %.0f by %.0f tiles from [%.0f, %.0f], over the limit "
                             "of %d tiles a side; "
                             "remove what lies far out, or --skip its layer",
                             width, height, corner->x, corner->y, PP_MAX_MAP_SIDE);
    to->map->width = (int32_t)width;
    to->map->height = (int32_t)height;
    to->map->frame =
        (pp_map_frame){true,
                       {llround(corner->x) * PP_FRAME_UNIT, llround(corner->y) * PP_FRAME_UNIT},
                       .tile_size = PP_FRAME_UNIT};
    return true;
}

static bool read_size(pp_tiled_walk *walk, const json_t *root, pp_point *corner)
{
    if (walk->infinite) return measure(walk, root, corner);
    walk->to->map->width = (int32_t)pp_tiled_whole(walk->in, root, "width", 1, PP_MAX_MAP_SIDE, 0);
    walk->to->map->height =
        (int32_t)pp_tiled_whole(walk->in, root, "height", 1, PP_MAX_MAP_SIDE, 0);
    return !walk->in->failed;
}

static void print_made(const pp_map *map, int32_t segments)
{
    int tiles[3] = {0}, doors = 0;
    for (int32_t n = 0; n < map->tile_count; n++)
        tiles[map->tiles[n].kind] += map->tiles[n].area.width * map->tiles[n].area.height;
    for (int32_t n = 0; n < map->wall_count; n++) doors += map->walls[n].traits.door;
    printf("  made     tiles blocked: %d, void: %d, with a height, cost or modifier: %d; "
           "platforms: %d\n"
           "           walls: %d, doors: %d, segments in all: %d; spawns: %d; props: %d\n",
           tiles[PP_TILE_BLOCKED], tiles[PP_TILE_VOID], tiles[PP_TILE_FLOOR],
           (int)map->platform_count, (int)map->wall_count - doors, doors, (int)segments,
           (int)map->spawn_count, (int)map->prop_count);
    if (map->region_count > 0) printf("           regions: %d\n", (int)map->region_count);
}

static void print_summary(const pp_import *import)
{
    const summary *kept = import->details;
    const pp_tiled_tally *tally = &kept->tally;
    printf("  read     tile layers: %d, cells: %d, with collision shapes: %d; objects: %d\n",
           (int)tally->tile_layers, (int)tally->cells, (int)tally->collision_cells,
           (int)tally->objects);
    print_made(&import->map, import->tally.kept);
    pp_outline_tally_print(&import->tally);
    printf("; off the map, cells: %d, spawns and props: %d\n"
           "           points: %d, tile objects without shapes: %d, texts: %d, image layers: %d, "
           "ignored: %d\n",
           (int)kept->lost_cells, (int)kept->lost_places, (int)tally->markers,
           (int)tally->bare_tiles, (int)tally->texts, (int)tally->image_layers,
           (int)tally->ignored);
    if (*kept->unknown) printf("           properties: %s\n", kept->unknown);
    if (tally->snapped_layers)
        printf("  snapped  tile layers whose offset is between tiles: %d\n",
               (int)tally->snapped_layers);
    for (int32_t n = 0; n < pp_min(import->map.modifier_count, 100); n++) {
        const pp_modifier *modifier = &import->map.modifiers[n];
        if (modifier->speed_factor == PP_ONE && !modifier->damage_per_second && !modifier->defense)
            printf("  note     the modifier \"%s\" has no effect\n", pp_safe(modifier->name).text);
    }
}

static bool keep_summary(pp_import *import, const pp_tiled_walk *walk)
{
    summary *kept = import->details = pp_tiled_allocate(walk->in, 1, sizeof *kept);
    if (!kept) return false;
    *kept = (summary){walk->tally, walk->to->lost_cells, walk->to->lost_places, ""};
    for (int32_t n = 0, size = 0; n < walk->words->unknown_count; n++)
        size += sprintf(kept->unknown + size, "%s%s", n ? ", " : "",
                        pp_safe(n < PP_TILED_LISTED ? walk->words->unknown[n] : "and more").text);
    import->tally = walk->to->outlines.tally;
    import->print_summary = print_summary;
    return true;
}

static bool convert(pp_import *import, pp_tiled_walk *walk, const json_t *root)
{
    pp_tile_kind empty;
    pp_point corner = {0, 0};
    pp_terrain terrain;
    import->map = pp_default_map(0, 0);
    return read_grid(walk, root) && read_project(walk->words, import->options.project) &&
           pp_tiled_interpret_map(walk->words, root, &empty) && read_tilesets(walk, root) &&
           read_size(walk, root, &corner) &&
           pp_tiled_builder_begin(walk->to, import->options.weld) && walk_map(walk, root, corner) &&
           pp_tiled_builder_end(walk->to, empty) &&
           pp_terrain_build(&terrain, &import->map, import->arena, walk->in->error) &&
           keep_summary(import, walk);
}

bool pp_import_tiled(pp_import *import, const pp_import_input *input, pp_error *error)
{
    json_t *root = input->json ? json_incref(input->json)
                               : pp_tiled_parse_xml(input->file.bytes, input->file.size, error);
    if (!root) return false;
    pp_tiled_reader in = {.arena = import->arena, .error = error, .documents = json_object()};
    pp_tiled_glossary words = {&in,
                               &import->map,
                               import->options.skip.items,
                               import->options.skip.count,
                               .classes = json_object(),
                               .materials = json_object(),
                               .modifiers = json_object()};
    pp_tiled_builder builder = {.in = &in, .map = &import->map};
    pp_tiled_walk walk = {.in = &in, .words = &words, .to = &builder, .path = input->path};
    json_t *const owned[] = {root, in.documents, words.classes, words.materials, words.modifiers};
    const bool ready = in.documents && words.classes && words.materials && words.modifiers;
    const bool ok = ready ? convert(import, &walk, root) : pp_fail_memory(error);
    for (size_t n = 0; n < PP_COUNT_OF(owned); n++) json_decref(owned[n]);
    return ok;
}
