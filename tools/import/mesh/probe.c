#include "tools/import/mesh/probe.h"

#include <math.h>

/// Tiles from `first` to `last`, or none.
typedef struct run {
    int32_t first, last;
} run;

static run tiles_between(double low, double high, int32_t count)
{
    if (high < 0 || low >= count) return (run){0, -1};
    return (run){(int32_t)fmax(low, 0), (int32_t)fmin(high, count - 1)};
}

/// The tiles of row `j` that a triangle touches.
static run row_of(const pp_triangle *triangle, int32_t j, int32_t width)
{
    double low = INFINITY, high = -INFINITY;
    for (int k = 0; k < 3; k++) {
        const pp_xyz a = triangle->corners[k], b = triangle->corners[(k + 1) % 3];
        if ((a.y < j && b.y < j) || (a.y > j + 1 && b.y > j + 1)) continue;
        for (int end = 0; end < 2; end++) {
            const pp_xyz at = end ? b : a;
            const double y = at.y < j ? j : at.y > j + 1 ? j + 1 : at.y;
            const double x = y == at.y ? at.x : a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
            if (x < low) low = x;
            if (x > high) high = x;
        }
    }
    return tiles_between(low, high, width);
}

/// Counts the triangle in each tile that it touches or, once there are entries, lists it there.
/// Returns the work that this was.
static int32_t enter(pp_probe *probe, int32_t number)
{
    const pp_triangle *triangle = &probe->soup->triangles[number];
    const pp_xyz *c = triangle->corners;
    const run rows = tiles_between(fmin(c[0].y, fmin(c[1].y, c[2].y)),
                                   fmax(c[0].y, fmax(c[1].y, c[2].y)), probe->height);
    int32_t work = 0;
    for (int32_t j = rows.first; j <= rows.last; j++) {
        const run row = row_of(triangle, j, probe->width);
        work += pp_max(row.last - row.first + 1, 1);
        for (int32_t i = row.first; i <= row.last; i++) {
            int32_t *from = &probe->from[j * probe->width + i];
            if (probe->entries)
                probe->entries[--*from] = number;
            else
                ++*from;
        }
    }
    return work;
}

bool pp_probe_build(pp_probe *probe, const pp_soup *soup, const pp_map *map, pp_arena *arena,
                    pp_error *error)
{
    const int32_t tiles = map->width * map->height;
    *probe = (pp_probe){.soup = soup, .width = map->width, .height = map->height};
    probe->from = PP_ARENA_NEW(arena, int32_t, tiles + 1);
    if (!probe->from) return pp_fail_memory(error);
    for (int32_t n = 0, coverage = 0; n < soup->triangle_count; n++)
        if ((coverage += enter(probe, n)) > PP_MAX_COVERAGE)
            return pp_fail(error, PP_OVER_LIMIT,
                           "the triangles together pass the limit of %d tiles covered; give a "
                           "larger --tile-size, or --bounds",
                           PP_MAX_COVERAGE);
    for (int32_t tile = 0; tile <= tiles; tile++) {
        probe->most = pp_max(probe->most, probe->from[tile]);
        if (tile > 0) probe->from[tile] += probe->from[tile - 1];
    }
    probe->entries = PP_ARENA_NEW(arena, int32_t, probe->from[tiles] + 1);
    if (!probe->entries) return pp_fail_memory(error);
    for (int32_t n = soup->triangle_count - 1; n >= 0; n--) enter(probe, n);
    return true;
}

bool pp_ray_meets(const pp_triangle *triangle, double x, double y, pp_ray_hit *hit)
{
    const pp_xyz *c = triangle->corners;
    const double u = (c[1].x - x) * (c[2].y - y) - (c[1].y - y) * (c[2].x - x);
    const double v = (c[2].x - x) * (c[0].y - y) - (c[2].y - y) * (c[0].x - x);
    const double w = (c[0].x - x) * (c[1].y - y) - (c[0].y - y) * (c[1].x - x);
    if (!(u >= 0 && v >= 0 && w >= 0) && !(u <= 0 && v <= 0 && w <= 0)) return false;
    const pp_xyz normal = pp_triangle_normal(triangle);
    const double z = c[0].z + (v * (c[1].z - c[0].z) + w * (c[2].z - c[0].z)) / (u + v + w);
    if (normal.z == 0 || !isfinite(z)) return false;
    *hit = (pp_ray_hit){triangle, z, {-normal.x / normal.z, -normal.y / normal.z}, normal.z > 0};
    return true;
}

/// A point of a section: how far along it is, and how high.
typedef struct station {
    double along, z;
} station;

static station pull_within(station end, station other)
{
    const double along = fmin(fmax(end.along, 0), 1);
    if (along == end.along) return end;
    return (station){along,
                     end.z + (other.z - end.z) * ((along - end.along) / (other.along - end.along))};
}

bool pp_section_cuts(pp_section section, const pp_triangle *triangle, pp_cut *cut)
{
    station ends[3];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        const pp_xyz a = triangle->corners[k], b = triangle->corners[(k + 1) % 3];
        const double from = (section.axis ? a.x : a.y) - section.across;
        const double to = (section.axis ? b.x : b.y) - section.across;
        if ((from < 0) == (to < 0)) continue;
        const double part = from / (from - to);
        const double along = section.axis ? a.y + (b.y - a.y) * part : a.x + (b.x - a.x) * part;
        ends[count++] = (station){along - section.start, a.z + (b.z - a.z) * part};
    }
    if (count != 2 || fmax(ends[0].along, ends[1].along) < 0 ||
        fmin(ends[0].along, ends[1].along) > 1)
        return false;
    const station first = pull_within(ends[0], ends[1]), second = pull_within(ends[1], ends[0]);
    *cut = (pp_cut){fmin(first.z, second.z), fmax(first.z, second.z),
                    (first.along + second.along) / 2};
    return isfinite(cut->bottom + cut->top + cut->along);
}
