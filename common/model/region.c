#include "common/model/region.h"

#include <string.h>

/// Whether the edge crosses the line through `y`, counting its upper end and not its lower.
static bool spans(pp_vec2 a, pp_vec2 b, pp_fixed y)
{
    return (a.y > y) != (b.y > y);
}

static bool polygon_holds(const pp_region *region, pp_vec2 at)
{
    bool inside = false;
    for (int32_t n = 0; n < region->point_count; n++) {
        const pp_vec2 a = region->points[n], b = region->points[(n + 1) % region->point_count];
        if (!spans(a, b, at.y)) continue;
        const int64_t side = ((int64_t)b.x - a.x) * ((int64_t)at.y - a.y) -
                             ((int64_t)at.x - a.x) * ((int64_t)b.y - a.y);
        inside ^= b.y > a.y ? side > 0 : side < 0;
    }
    return inside;
}

bool pp_region_holds(const pp_region *region, pp_vec3 feet)
{
    if (feet.z < region->bottom || feet.z > region->top) return false;
    if (region->point_count > 0) return polygon_holds(region, pp_plan(feet));
    if (region->radius > 0)
        return pp_distance_squared(region->centre, pp_plan(feet)) <= pp_square(region->radius);
    const pp_rect area = region->area;
    const int32_t i = pp_floor(feet.x) - area.i, j = pp_floor(feet.y) - area.j;
    return i >= 0 && i < area.width && j >= 0 && j < area.height;
}

static pp_vec2 middle_of_bounds(const pp_region *region)
{
    pp_vec2 low = region->points[0], high = low;
    for (int32_t n = 1; n < region->point_count; n++) {
        const pp_vec2 point = region->points[n];
        low = (pp_vec2){pp_min(low.x, point.x), pp_min(low.y, point.y)};
        high = (pp_vec2){pp_max(high.x, point.x), pp_max(high.y, point.y)};
    }
    return (pp_vec2){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

/// The middle of the polygon's leftmost stretch of the line through `at`.
static pp_vec2 point_inside(const pp_region *region, pp_vec2 at)
{
    int64_t first = INT64_MAX, second = INT64_MAX;
    for (int32_t n = 0; n < region->point_count; n++) {
        const pp_vec2 a = region->points[n], b = region->points[(n + 1) % region->point_count];
        if (!spans(a, b, at.y)) continue;
        const int64_t x = a.x + ((int64_t)b.x - a.x) * (at.y - a.y) / (b.y - a.y);
        second = pp_min64(second, pp_max64(first, x));
        first = pp_min64(first, x);
    }
    return second == INT64_MAX ? at : (pp_vec2){(pp_fixed)((first + second) / 2), at.y};
}

pp_vec2 pp_region_middle(const pp_region *region)
{
    if (region->radius > 0) return region->centre;
    const pp_rect area = region->area;
    if (region->point_count == 0)
        return (pp_vec2){(2 * area.i + area.width) * PP_HALF, (2 * area.j + area.height) * PP_HALF};
    const pp_vec2 middle = middle_of_bounds(region);
    return polygon_holds(region, middle) ? middle : point_inside(region, middle);
}

int32_t pp_map_find_region(const pp_map *map, const char *name)
{
    for (int32_t n = 0; n < map->region_count; n++)
        if (strcmp(map->regions[n].name, name) == 0) return n;
    return PP_NONE;
}
