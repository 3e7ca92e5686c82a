// Universal VTT: lengths are grid squares, measured from somewhere other than the map's corner.
#include "common/base/text.h"
#include "tools/image_file.h"
#include "tools/import/base64.h"
#include "tools/import/import.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WALL, OBJECT, DOOR, WINDOW, MATERIAL_COUNT };

typedef struct uvtt {
    pp_import *import;
    pp_outlines outlines;
    pp_point origin;
    pp_error *error;
} uvtt;

bool pp_is_uvtt(const pp_import_input *input)
{
    return json_object_get(input->json, "resolution") ||
           json_object_get(input->json, "line_of_sight");
}

static bool read_point(const json_t *value, pp_point *point, pp_error *error)
{
    const json_t *x = json_object_get(value, "x"), *y = json_object_get(value, "y");
    *point = (pp_point){json_number_value(x), json_number_value(y)};
    if (json_is_number(x) && json_is_number(y) && fmax(fabs(point->x), fabs(point->y)) <= 1e9)
        return true;
    return pp_fail(error, PP_INVALID,
                   "this is no point; give {\"x\": 1.5, \"y\": 2}, with numbers up to 10^9");
}

static bool read_resolution(uvtt *in, const json_t *resolution)
{
    const json_t *origin = json_object_get(resolution, "map_origin");
    pp_point size;
    if (origin && !read_point(origin, &in->origin, in->error))
        return pp_fail_within(in->error, "resolution.map_origin");
    if (!read_point(json_object_get(resolution, "map_size"), &size, in->error))
        return pp_fail_within(in->error, "resolution.map_size");
    // A part of a square needs a whole tile, but an exporter's rounding error does not.
    const double width = ceil(size.x - 0.001), height = ceil(size.y - 0.001);
    if (fmin(width, height) < 1 || fmax(width, height) > PP_MAX_MAP_SIDE)
        return pp_fail(in->error, PP_OVER_LIMIT,
                       "resolution.map_size: %g by %g is outside the limit of 1 to %d tiles a side",
                       size.x, size.y, PP_MAX_MAP_SIDE);
    pp_map *map = &in->import->map;
    *map = pp_default_map((int32_t)width, (int32_t)height);
    map->frame.origin[0] = llround(in->origin.x * PP_FRAME_UNIT);
    map->frame.origin[1] = llround(in->origin.y * PP_FRAME_UNIT);
    map->frame.has_origin = map->frame.origin[0] || map->frame.origin[1];
    const double pixels = json_number_value(json_object_get(resolution, "pixels_per_grid"));
    map->image.pixels_per_tile =
        (pp_fixed)lround((pixels >= 1 && pixels <= PP_MAX_LENGTH ? pixels : 64) * PP_ONE);
    return true;
}

static bool add_materials(pp_map *map, pp_arena *arena)
{
    static const char *const names[MATERIAL_COUNT] = {"wall", "object", "door", "window"};
    map->materials = PP_ARENA_NEW(arena, pp_material, MATERIAL_COUNT);
    if (!map->materials) return false;
    map->material_count = MATERIAL_COUNT;
    for (int n = 0; n < MATERIAL_COUNT; n++)
        map->materials[n] = (pp_material){names[n], pp_default_wall_traits()};
    map->materials[DOOR].traits.door = true;
    map->materials[WINDOW].traits.see_through = true;
    return true;
}

static bool add_polyline(uvtt *in, const json_t *line, int32_t material, size_t index, bool open)
{
    const size_t count = json_array_size(line);
    if (!json_is_array(line)) return pp_fail(in->error, PP_INVALID, "give a list of points");
    pp_point *points = PP_ARENA_NEW(in->import->arena, pp_point, count);
    if (!points) return pp_fail_memory(in->error);
    for (size_t n = 0; n < count; n++) {
        if (!read_point(json_array_get(line, n), &points[n], in->error))
            return pp_fail_within(in->error, "point %zu", n);
        points[n] = (pp_point){points[n].x - in->origin.x, points[n].y - in->origin.y};
    }
    const pp_material *made_of = &in->import->map.materials[material];
    char id[48];
    snprintf(id, sizeof id, "%s-%zu", made_of->name, index);
    pp_wall model = {.id = id, .material = material, .traits = made_of->traits};
    model.traits.open = open;
    return pp_outlines_add(&in->outlines, &model, points, count, in->error);
}

static bool add_portal(uvtt *in, const json_t *portal, size_t index)
{
    const json_t *closed = json_object_get(portal, "closed");
    const json_t *bounds = json_object_get(portal, "bounds");
    if (json_array_size(bounds) < 2)
        return pp_fail(in->error, PP_INVALID, "\"bounds\" needs the portal's two ends");
    if (closed && !json_is_boolean(closed))
        return pp_fail(in->error, PP_INVALID, "\"closed\" needs true or false, without quotes");
    const pp_portal_use use =
        json_is_false(closed) ? in->import->options.open_portals : PP_PORTAL_CLOSED;
    return add_polyline(in, bounds, use == PP_PORTAL_WINDOW ? WINDOW : DOOR, index,
                        use == PP_PORTAL_OPEN);
}

static bool add_all(uvtt *in, const json_t *root, const char *key, int32_t material)
{
    const json_t *list = json_object_get(root, key);
    if (list && !json_is_array(list) && !json_is_null(list))
        return pp_fail(in->error, PP_INVALID, "%s: give a list in square brackets", key);
    if (material == OBJECT && in->import->options.no_objects) {
        in->import->skipped_objects = (int32_t)json_array_size(list);
        return true;
    }
    for (size_t n = 0; n < json_array_size(list); n++) {
        const json_t *item = json_array_get(list, n);
        if (material == DOOR ? !add_portal(in, item, n)
                             : !add_polyline(in, item, material, n, false))
            return pp_fail_within(in->error, "%s[%zu]", key, n);
    }
    return true;
}

/// Takes the image from base64 text. Any other text, such as a path, is only noted.
static bool take_image(pp_import *import, const char *text, pp_error *error)
{
    if (!text || !*text) return true;
    if (strncmp(text, "data:", 5) == 0 && strchr(text, ',')) text = strchr(text, ',') + 1;
    unsigned char *bytes = pp_arena_alloc(import->arena, strlen(text), 1);
    if (!bytes) return pp_fail_memory(error);
    import->image = bytes;
    import->image_size = pp_base64_decode(text, bytes);
    import->image_suffix = pp_image_suffix(bytes, import->image_size);
    import->image_note = "skipped: it is no embedded PNG, JPEG or WebP, and paths are not followed";
    return true;
}

static void print_summary(const pp_import *import)
{
    const pp_map *map = &import->map;
    const pp_outline_tally *tally = &import->tally;
    int doors = 0, windows = 0;
    for (int32_t n = 0; n < map->wall_count; n++) {
        doors += map->walls[n].traits.door;
        windows += map->walls[n].traits.see_through;
    }
    printf("  made     walls: %d, doors: %d, windows: %d, segments in all: %d\n",
           (int)map->wall_count - doors - windows, doors, windows, (int)tally->kept);
    pp_outline_tally_print(tally);
    printf("; objects: %d; lights: %d\n", (int)import->skipped_objects,
           (int)import->skipped_lights);
    printf("  image    %s\n",
           *map->image.file ? pp_safe(map->image.file).text : import->image_note);
}

bool pp_import_uvtt(pp_import *import, const pp_import_input *input, pp_error *error)
{
    const json_t *root = input->json;
    uvtt in = {.import = import, .error = error};
    if (!read_resolution(&in, json_object_get(root, "resolution"))) return false;
    if (!add_materials(&import->map, import->arena) ||
        !pp_outlines_begin(&in.outlines, &import->map, import->options.weld, import->arena))
        return pp_fail_memory(error);
    if (!add_all(&in, root, "line_of_sight", WALL) || !add_all(&in, root, "portals", DOOR) ||
        !add_all(&in, root, "objects_line_of_sight", OBJECT) ||
        !pp_outlines_finish(&in.outlines, error))
        return false;
    import->print_summary = print_summary;
    import->tally = in.outlines.tally;
    import->skipped_lights = (int32_t)json_array_size(json_object_get(root, "lights"));
    return take_image(import, json_string_value(json_object_get(root, "image")), error);
}
