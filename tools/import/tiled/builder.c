#include "tools/import/tiled/builder.h"

#include "common/model/field.h"
#include "tools/import/floor.h"

#include <stdio.h>
#include <string.h>

/// Of a platform that gives no `bottom`.
enum { THICKNESS = PP_ONE / 4 };

bool pp_tiled_builder_begin(pp_tiled_builder *to, double weld)
{
    pp_map *map = to->map;
    map->spawns = pp_tiled_allocate(to->in, PP_MAX_BODIES, sizeof *map->spawns);
    map->props = pp_tiled_allocate(to->in, PP_MAX_BODIES, sizeof *map->props);
    map->regions = pp_tiled_allocate(to->in, PP_MAX_REGIONS, sizeof *map->regions);
    to->used = pp_tiled_allocate(to->in, (size_t)map->width * map->height, sizeof *to->used);
    to->floor = pp_floor_create(map, to->in->arena);
    if (!to->floor || !pp_outlines_begin(&to->outlines, map, weld, to->in->arena))
        pp_tiled_fail(to->in, PP_NO_MEMORY, "out of memory");
    return !to->in->failed;
}

bool pp_tiled_measure(pp_tiled_builder *to, pp_point min, pp_point max)
{
    if (to->floor) return to->in->failed;
    to->min = (pp_point){fmin(to->min.x, min.x), fmin(to->min.y, min.y)};
    to->max = (pp_point){fmax(to->max.x, max.x), fmax(to->max.y, max.y)};
    return true;
}

static bool measure_tile(pp_tiled_builder *to, pp_point at)
{
    const pp_point corner = {floor(at.x), floor(at.y)};
    return pp_tiled_measure(to, corner, (pp_point){corner.x + 1, corner.y + 1});
}

static bool is_on_map(const pp_map *map, pp_point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < map->width && at.y < map->height;
}

static pp_fixed raised(pp_tiled_builder *to, int64_t height, int64_t rise)
{
    if (pp_abs64(height + rise) <= PP_LONGEST) return (pp_fixed)(height + rise);
    return pp_tiled_fail(to->in, PP_OVER_LIMIT, "it passes the limit of heights, %d either way",
                         PP_MAX_LENGTH);
}

static bool continues(const pp_platform *last, const pp_platform *next)
{
    return last->area.j == next->area.j && last->area.i + last->area.width == next->area.i &&
           last->bottom == next->bottom && last->top == next->top && next->slope.x == 0 &&
           pp_equal2(last->slope, next->slope) && last->cost == next->cost &&
           last->modifier == next->modifier;
}

static void append_platform(pp_tiled_builder *to, const pp_platform *platform)
{
    pp_map *map = to->map;
    if (map->platform_count > 0 && continues(&map->platforms[map->platform_count - 1], platform)) {
        map->platforms[map->platform_count - 1].area.width++;
        return;
    }
    if (map->platform_count == to->platform_capacity) {
        to->platform_capacity = 2 * to->platform_capacity + 64;
        pp_platform *larger =
            pp_tiled_allocate(to->in, (size_t)to->platform_capacity, sizeof *larger);
        if (!larger) return;
        for (int32_t n = 0; n < map->platform_count; n++) larger[n] = map->platforms[n];
        map->platforms = larger;
    }
    if (pp_tiled_spend(to->in, 16)) map->platforms[map->platform_count++] = *platform;
}

static void add_platform(pp_tiled_builder *to, const pp_tiled_meaning *meaning, pp_rect tile,
                         int64_t rise)
{
    const pp_wall_traits *traits = &meaning->wall.traits;
    const pp_tile_patch *ground = &meaning->ground;
    const pp_fixed top = traits->top == PP_NO_TOP ? ground->height : traits->top;
    const pp_fixed bottom = traits->bottom == PP_NO_BOTTOM ? top - THICKNESS : traits->bottom;
    if ((traits->top == PP_NO_TOP && !meaning->has_height) || bottom > top)
        pp_tiled_fail(to->in, PP_INVALID,
                      "a platform needs the property \"top\", above its bottom");
    pp_platform platform = {tile, .slope = ground->slope, .cost = ground->cost,
                            .modifier = ground->modifier};
    platform.bottom = raised(to, bottom, rise);
    platform.top = raised(to, top, rise);
    if (!to->in->failed) append_platform(to, &platform);
}

static void paint(pp_tiled_builder *to, const pp_tiled_meaning *meaning, int32_t n, int64_t rise)
{
    pp_tile_patch *tile = &to->floor[n];
    if (meaning->role == PP_TILED_PLATFORM) {
        add_platform(to, meaning, tile->area, rise);
        return;
    }
    to->used[n] = true;
    if (meaning->role <= PP_TILED_VOID) tile->kind = (pp_tile_kind)meaning->role;
    if (meaning->has_height || meaning->has_slope) {
        tile->height =
            raised(to, meaning->has_height ? meaning->ground.height : tile->height, rise);
        tile->slope = meaning->ground.slope;
    }
    if (meaning->has_cost) tile->cost = meaning->ground.cost;
    if (meaning->has_modifier) tile->modifier = meaning->ground.modifier;
}

void pp_tiled_add_ground(pp_tiled_builder *to, const pp_tiled_meaning *meaning, pp_point at)
{
    if (measure_tile(to, at)) return;
    if (is_on_map(to->map, at))
        paint(to, meaning, (int32_t)at.y * to->map->width + (int32_t)at.x, 0);
    else
        to->lost_cells++;
}

static int32_t line_within(double at, int32_t size)
{
    return (int32_t)fmin(fmax(round(at), 0), size);
}

void pp_tiled_add_patch(pp_tiled_builder *to, const pp_tiled_meaning *meaning,
                        const pp_tiled_shape *shape)
{
    if (pp_tiled_measure(to, shape->min, shape->max)) return;
    const pp_map *map = to->map;
    const pp_point centre = pp_tiled_centre(shape);
    const pp_vec2 slope = meaning->ground.slope;
    const int32_t left = line_within(shape->min.x - 0.01, map->width),
                  right = line_within(shape->max.x, map->width);
    const int32_t bottom = line_within(shape->max.y, map->height);
    for (int32_t j = line_within(shape->min.y - 0.01, map->height); j < bottom; j++) {
        pp_tiled_spend(to->in, (right - left) * (1 + (int64_t)shape->count / 16));
        for (int32_t i = left; i < right && !to->in->failed; i++) {
            const pp_point at = {i + 0.5, j + 0.5};
            if (pp_tiled_contains(shape, at))
                paint(to, meaning, j * map->width + i,
                      llround(slope.x * (at.x - centre.x) + slope.y * (at.y - centre.y)));
        }
    }
}

void pp_tiled_add_wall(pp_tiled_builder *to, const pp_tiled_meaning *meaning,
                       const pp_tiled_shape *shape, const char *name)
{
    if (pp_tiled_measure(to, shape->min, shape->max)) return;
    pp_wall model = meaning->wall;
    if (!*model.id) model.id = name;
    size_t count = shape->count;
    if (model.closed && !shape->closed && count > 2) shape->points[count++] = shape->points[0];
    model.closed = false;
    to->in->failed =
        shape->radius > 0
            ? !pp_outlines_add_circle(&to->outlines, &model, pp_tiled_centre(shape), shape->radius,
                                      to->in->error)
            : !pp_outlines_add(&to->outlines, &model, shape->points, count, to->in->error);
}

void pp_tiled_add_place(pp_tiled_builder *to, const pp_tiled_meaning *meaning, pp_point at,
                        const char *name)
{
    if (measure_tile(to, at)) return;
    pp_map *map = to->map;
    to->lost_places += !is_on_map(map, at);
    if (!is_on_map(map, at)) return;
    pp_spawn spawn = meaning->spawn;
    spawn.place.at = (pp_vec2){(pp_fixed)lround(at.x * PP_ONE), (pp_fixed)lround(at.y * PP_ONE)};
    const char *type = *meaning->prop_type ? meaning->prop_type : name;
    if ((meaning->role == PP_TILED_SPAWN ? map->spawn_count : map->prop_count) == PP_MAX_BODIES)
        pp_tiled_fail(to->in, PP_OVER_LIMIT, "over the limit of %d spawns or props", PP_MAX_BODIES);
    else if (meaning->role == PP_TILED_SPAWN)
        map->spawns[map->spawn_count++] = spawn;
    else if (strlen(type) > PP_MAX_TEXT)
        pp_tiled_fail(to->in, PP_OVER_LIMIT,
                      "the prop's type is over the limit of %d bytes; shorten it", PP_MAX_TEXT);
    else if (!*type)
        pp_tiled_fail(to->in, PP_INVALID,
                      "a prop needs the property \"type\", or a name, to say its unit type");
    else
        map->props[map->prop_count++] =
            (pp_prop){pp_arena_text(to->in->arena, type, strlen(type)), spawn.place};
}

/// Tiled lets objects share a name. `uses` has how often each id was met.
static void make_id_unique(pp_tiled_builder *to, pp_wall *wall, json_t *uses)
{
    json_t *count = json_object_get(uses, wall->id);
    char id[PP_MAX_TEXT];
    snprintf(id, sizeof id, "%s", wall->id);
    while (json_object_get(uses, id)) {
        json_integer_set(count, json_integer_value(count) + 1);
        snprintf(id, sizeof id, "%s#%lld", wall->id, (long long)json_integer_value(count));
    }
    if (count) wall->id = pp_arena_text(to->in->arena, id, strlen(id));
    if (json_object_set_new(uses, id, json_integer(1)) != 0 || to->in->arena->failed)
        pp_tiled_fail(to->in, PP_NO_MEMORY, "out of memory");
}

bool pp_tiled_builder_end(pp_tiled_builder *to, pp_tile_kind empty)
{
    pp_map *map = to->map;
    for (int32_t n = 0; n < map->width * map->height; n++)
        if (!to->used[n]) to->floor[n].kind = empty;
    pp_floor_finish(map, to->floor);
    json_t *uses = json_object();
    for (int32_t n = 0; n < map->wall_count && !to->in->failed; n++)
        make_id_unique(to, &map->walls[n], uses);
    json_decref(uses);
    return !to->in->failed && pp_outlines_finish(&to->outlines, to->in->error);
}
