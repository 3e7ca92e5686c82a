// From the level's coordinates to the map's.
#include "common/base/text.h"
#include "tools/import/mesh/soup.h"

#include <math.h>
#include <stdlib.h>

/// An exporter's rounding must not add a row of tiles.
static const double rounding = 1e-4;

/// Along the map's axes, in the level's units.
typedef struct extent {
    pp_xyz low, high;
} extent;

static const extent nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

/// Either way it is a reflection, because the map's y points down the page.
static pp_xyz along_map(pp_xyz at, pp_up_axis up)
{
    return up == PP_UP_Y ? (pp_xyz){at.x, at.z, at.y} : (pp_xyz){at.x, -at.y, at.z};
}

static void include(extent *box, pp_xyz at)
{
    box->low = (pp_xyz){fmin(box->low.x, at.x), fmin(box->low.y, at.y), fmin(box->low.z, at.z)};
    box->high = (pp_xyz){fmax(box->high.x, at.x), fmax(box->high.y, at.y), fmax(box->high.z, at.z)};
}

static bool overlap(const extent *a, const extent *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

/// How many finite numbers the text is a list of, or 0.
static int parse_numbers(const char *text, double numbers[6])
{
    for (int count = 0; count < 6; count++) {
        char *end;
        numbers[count] = strtod(text, &end);
        if (end == text || !isfinite(numbers[count]) || (*end && *end != ',')) return 0;
        if (!*end) return count + 1;
        text = end + 1;
    }
    return 0;
}

static bool parse_bounds(const char *text, pp_up_axis up, extent *bounds, pp_error *error)
{
    *bounds = (extent){nothing.high, nothing.low};
    if (!text) return true;
    double v[6];
    const int count = parse_numbers(text, v);
    if (count != 4 && count != 6)
        return pp_fail(
            error, PP_INVALID,
            "--bounds: \"%s\" is not two corners; give four numbers on the plan, such as "
            "-20,-20,20,20, or six as X,Y,Z,X,Y,Z",
            pp_safe(text).text);
    *bounds = nothing;
    for (int n = 0; n < count; n += count / 2) {
        const double height = n == 0 ? -INFINITY : INFINITY;
        include(bounds, count == 6 ? along_map((pp_xyz){v[n], v[n + 1], v[n + 2]}, up)
                                   : (pp_xyz){v[n], up == PP_UP_Y ? v[n + 1] : -v[n + 1], height});
    }
    return true;
}

/// Turns the triangles to the map's axes, keeps those that count and returns their extent.
static extent sift(pp_soup *soup, const extent *bounds, pp_mesh_tally *tally)
{
    extent all = nothing;
    double facing_up = 0, facing_y = 0;
    int32_t kept = 0;
    for (int32_t n = 0; n < soup->triangle_count; n++) {
        pp_triangle triangle = soup->triangles[n];
        extent own = nothing;
        for (int k = 0; k < 3; k++) triangle.corners[k] = along_map(triangle.corners[k], soup->up);
        for (int k = 0; k < 3; k++) include(&own, triangle.corners[k]);
        pp_triangle_flip(&triangle);
        const pp_xyz normal = pp_triangle_normal(&triangle);
        const bool has_area = normal.x != 0 || normal.y != 0 || normal.z != 0;
        tally->without_area += !has_area;
        tally->outside += has_area && !overlap(&own, bounds);
        if (!has_area || !overlap(&own, bounds)) continue;
        facing_up += fabs(normal.z);
        facing_y += fabs(normal.y);
        include(&all, own.low);
        include(&all, own.high);
        soup->triangles[kept++] = triangle;
    }
    tally->triangles = soup->triangle_count;
    tally->looks_sideways = facing_y > 2 * facing_up;
    soup->triangle_count = kept;
    return all;
}

static bool check_limits(const extent *all, pp_xyz origin, pp_xyz size, double tile,
                         pp_error *error)
{
    if (fabs(origin.x) > PP_MAX_ORIGIN || fabs(origin.y) > PP_MAX_ORIGIN)
        return pp_fail(error, PP_OVER_LIMIT,
                       "the level reaches past the limit of %d units from its origin; move it "
                       "nearer, or give --bounds",
                       PP_MAX_ORIGIN);
    if (size.x > PP_MAX_MAP_SIDE || size.y > PP_MAX_MAP_SIDE)
        return pp_fail(
            error, PP_OVER_LIMIT,
            "the level is %.6g by %.6g tiles, over the limit of %d on a map's side; give "
            "a larger --tile-size, or --bounds",
            size.x, size.y, PP_MAX_MAP_SIDE);
    // A ramp's corners may lie a little beyond the mesh.
    enum { HIGHEST = PP_MAX_LENGTH - 16 };
    if (fmax(-all->low.z, all->high.z) / tile > HIGHEST)
        return pp_fail(error, PP_OVER_LIMIT,
                       "the level's heights pass the limit of %d tiles; move it nearer to height "
                       "0, or give a larger --tile-size",
                       HIGHEST);
    return true;
}

static pp_xyz on_map(pp_xyz at, pp_xyz origin, double tile)
{
    return (pp_xyz){(at.x - origin.x) / tile, (at.y - origin.y) / tile, at.z / tile};
}

static void move_onto_map(pp_soup *soup, pp_xyz origin, double tile)
{
    for (int32_t n = 0; n < soup->triangle_count; n++)
        for (int k = 0; k < 3; k++)
            soup->triangles[n].corners[k] = on_map(soup->triangles[n].corners[k], origin, tile);
    for (int32_t n = 0; n < soup->object_count; n++)
        soup->objects[n].at = on_map(along_map(soup->objects[n].at, soup->up), origin, tile);
}

bool pp_soup_frame(pp_soup *soup, const pp_mesh_options *options, pp_map *map, pp_mesh_tally *tally,
                   pp_error *error)
{
    extent bounds;
    if (!parse_bounds(options->bounds, soup->up, &bounds, error)) return false;
    const extent all = sift(soup, &bounds, tally);
    if (soup->triangle_count == 0)
        return pp_fail(error, PP_INVALID, "%s",
                       tally->outside ? "no triangle lies within --bounds"
                                      : "the mesh has no triangles that count: it is truncated or "
                                        "empty, or every object is ignored or a spawn");
    const extent *plan = options->bounds ? &bounds : &all;
    pp_xyz origin = plan->low;
    if (!options->bounds)
        origin = (pp_xyz){floor(origin.x + rounding), floor(origin.y + rounding), 0};
    const double tile = round(options->tile_size * PP_FRAME_UNIT) / PP_FRAME_UNIT;
    const pp_xyz far = on_map(plan->high, origin, tile);
    const pp_xyz size = {fmax(ceil(far.x - rounding), 1), fmax(ceil(far.y - rounding), 1), 0};
    if (!check_limits(&all, origin, size, tile, error)) return false;

    map->width = (int32_t)size.x;
    map->height = (int32_t)size.y;
    const double second = soup->up == PP_UP_Y ? origin.y : -origin.y;
    map->frame =
        (pp_map_frame){true,
                       {llround(origin.x * PP_FRAME_UNIT), llround(second * PP_FRAME_UNIT)},
                       llround(tile * PP_FRAME_UNIT),
                       soup->up};
    move_onto_map(soup, origin, tile);
    return true;
}
