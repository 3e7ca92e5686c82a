// Objects that become the map's named regions.
#include "common/base/text.h"
#include "common/model/field.h"
#include "common/model/region.h"
#include "tools/import/tiled/builder.h"

#include <string.h>

static pp_fixed length_of(double tiles)
{
    return (pp_fixed)lround(fmin(fmax(tiles, -PP_MAX_LENGTH), PP_MAX_LENGTH) * PP_ONE);
}

static pp_vec2 point_of(pp_point at)
{
    return (pp_vec2){length_of(at.x), length_of(at.y)};
}

/// A rectangle of whole tiles on the map is written as one.
static void simplify(pp_region *region, const pp_map *map, pp_vec2 low, pp_vec2 high)
{
    if (region->point_count != 4 || (low.x | low.y | high.x | high.y) % PP_ONE != 0) return;
    if (low.x < 0 || low.y < 0 || high.x > map->width * PP_ONE || high.y > map->height * PP_ONE)
        return;
    for (int32_t n = 0; n < 4; n++) {
        const pp_vec2 at = region->points[n], next = region->points[(n + 1) % 4];
        const pp_vec2 across = pp_sub2(region->points[(n + 2) % 4], at);
        if ((at.x != next.x && at.y != next.y) || across.x == 0 || across.y == 0) return;
    }
    region->area = (pp_rect){pp_floor(low.x), pp_floor(low.y), pp_floor(high.x - low.x),
                             pp_floor(high.y - low.y)};
    region->has_area = true;
    region->points = NULL;
    region->point_count = 0;
}

static void take_shape(pp_tiled_builder *to, pp_region *region, const pp_tiled_shape *shape)
{
    if (shape->radius > 0) {
        region->centre = point_of(pp_tiled_centre(shape));
        region->radius = pp_max(length_of(shape->radius), 1);
        return;
    }
    region->points = pp_tiled_allocate(to->in, shape->count, sizeof *region->points);
    if (!region->points) return;
    for (size_t n = 1; n < shape->count; n++)
        region->points[region->point_count++] = point_of(shape->points[n - 1]);
    simplify(region, to->map, point_of(shape->min), point_of(shape->max));
}

static bool is_acceptable(pp_tiled_builder *to, const pp_tiled_shape *shape, const char *name)
{
    if (!shape->closed || shape->count < 4)
        return pp_tiled_fail(to->in, PP_INVALID,
                             "a region needs an inside; draw a rectangle, ellipse or polygon");
    if (shape->radius <= 0 && shape->count > PP_MAX_REGION_POINTS + 1)
        return pp_tiled_fail(to->in, PP_OVER_LIMIT, "a region has at most %d corners; simplify it",
                             PP_MAX_REGION_POINTS);
    if (to->map->region_count == PP_MAX_REGIONS)
        return pp_tiled_fail(to->in, PP_OVER_LIMIT, "over the limit of %d regions", PP_MAX_REGIONS);
    if (strlen(name) > PP_MAX_TEXT)
        return pp_tiled_fail(to->in, PP_OVER_LIMIT,
                             "the region's name is over the limit of %d bytes; shorten it",
                             PP_MAX_TEXT);
    if (pp_map_find_region(to->map, name) != PP_NONE)
        return pp_tiled_fail(to->in, PP_INVALID,
                             "the region's name \"%s\" is taken; give it another",
                             pp_safe(name).text);
    return true;
}

void pp_tiled_add_region(pp_tiled_builder *to, const pp_tiled_meaning *meaning,
                         const pp_tiled_shape *shape, const char *name)
{
    if (pp_tiled_measure(to, shape->min, shape->max) || !is_acceptable(to, shape, name)) return;
    pp_region *region = &to->map->regions[to->map->region_count];
    *region = (pp_region){.name = pp_arena_text(to->in->arena, name, strlen(name)),
                          .team = meaning->spawn.team,
                          .area = {0, 0, 1, 1},
                          .bottom = meaning->wall.traits.bottom,
                          .top = meaning->wall.traits.top};
    take_shape(to, region, shape);
    if (region->name)
        to->map->region_count++;
    else
        pp_tiled_fail(to->in, PP_NO_MEMORY, "out of memory");
}
