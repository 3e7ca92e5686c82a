// Gives each slab the plane through the ground at its tile's centre and corners.
#include "tools/import/mesh/grid.h"

enum { CORNERS = 4, RAYS_TO_CORNER = 4, RAYS_ALONG = 10 };

static const double corner_reach = 0.499, ray_spacing = 0.125;
/// Heights that differ by less are on one face, and by less than the second are no ledge.
static const double on_face = 0.002, unevenness = 0.02;

bool pp_grid_ground_near(const pp_grid *grid, pp_xyz at, double reach, pp_ray_hit *hit)
{
    const double x = at.x + PP_NUDGE_X, y = at.y + PP_NUDGE_Y;
    pp_probe_query near = pp_probe_tile(&grid->probe, (int32_t)floor(x), (int32_t)floor(y));
    bool found = false;
    pp_ray_hit next;
    for (const pp_triangle *triangle; (triangle = pp_probe_next(&near));) {
        if (!pp_ray_meets(triangle, x, y, &next) || fabs(next.z - at.z) > reach) continue;
        const pp_mesh_role role = pp_grid_object(grid, triangle)->role;
        if (role == PP_ROLE_WALL || (!next.faces_up && role != PP_ROLE_GROUND)) continue;
        if (found && next.z <= hit->z) continue;
        *hit = next;
        found = true;
    }
    return found;
}

static pp_xyz corner_offset(int corner, double part)
{
    const double reach = corner_reach * part;
    return (pp_xyz){corner % 2 ? reach : -reach, corner / 2 ? reach : -reach, 0};
}

static double rise_to(const double slope[2], pp_xyz offset)
{
    return slope[0] * offset.x + slope[1] * offset.y;
}

static bool is_one_face(const pp_grid *grid, const pp_slab *slab, pp_xyz centre)
{
    for (int corner = 0; corner < CORNERS; corner++) {
        const pp_xyz to = corner_offset(corner, 1);
        const pp_xyz at = {centre.x + to.x, centre.y + to.y, centre.z + rise_to(slab->slope, to)};
        pp_ray_hit hit;
        if (!pp_grid_ground_near(grid, at, pp_grid_riser(grid), &hit) ||
            fabs(hit.z - at.z) > on_face)
            return false;
    }
    return true;
}

/// What the rays from a tile's centre to its corners found.
typedef struct survey {
    /// From the centre: each corner, or the last ground before a cliff on the way to it.
    pp_xyz points[CORNERS];
    double tallest_riser;
    int rays, level_rays, walkable_rays;
} survey;

static void walk_to_corner(const pp_grid *grid, pp_xyz centre, int corner, survey *found)
{
    pp_xyz *last = &found->points[corner];
    for (int n = 1; n <= RAYS_TO_CORNER; n++) {
        const pp_xyz to = corner_offset(corner, (double)n / RAYS_TO_CORNER);
        const pp_xyz at = {centre.x + to.x, centre.y + to.y, centre.z + last->z};
        pp_ray_hit hit;
        if (!pp_grid_ground_near(grid, at, pp_grid_riser(grid), &hit)) return;
        found->tallest_riser = fmax(found->tallest_riser, fabs(hit.z - at.z));
        found->rays++;
        found->level_rays += pp_is_level(hit.slope);
        found->walkable_rays += pp_steepness(hit.slope) <= grid->max_rise;
        *last = (pp_xyz){to.x, to.y, hit.z - centre.z};
    }
}

/// Least squares through the points and the centre. False if they lie in a line.
static bool fit_plane(const survey *found, double slope[2])
{
    pp_xyz mean = {0, 0, 0};
    for (int n = 0; n < CORNERS; n++) {
        const pp_xyz at = found->points[n];
        mean = (pp_xyz){mean.x + at.x / (CORNERS + 1), mean.y + at.y / (CORNERS + 1), 0};
    }
    double xx = mean.x * mean.x, xy = mean.x * mean.y, yy = mean.y * mean.y, xz = 0, yz = 0;
    for (int n = 0; n < CORNERS; n++) {
        const double x = found->points[n].x - mean.x, y = found->points[n].y - mean.y;
        xx += x * x;
        xy += x * y;
        yy += y * y;
        xz += x * found->points[n].z;
        yz += y * found->points[n].z;
    }
    const double determinant = xx * yy - xy * xy;
    if (determinant < 1e-3) return false;
    slope[0] = (xz * yy - yz * xy) / determinant;
    slope[1] = (yz * xx - xz * xy) / determinant;
    return true;
}

/// Whether the ground leaves the centre's face at one place only, or not at all, along the line
/// that the fit would tilt it. A flight of stairs does so again within a tile or so.
static bool is_ledge(const pp_grid *grid, const pp_slab *slab, pp_xyz centre, const double fit[2])
{
    const double tilt[2] = {fit[0] - slab->slope[0], fit[1] - slab->slope[1]};
    const double size = pp_steepness(tilt);
    if (size < on_face) return true;
    int first = 2 * RAYS_ALONG, last = -2 * RAYS_ALONG;
    double tallest = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        const pp_xyz pace = {sign * ray_spacing * tilt[0] / size,
                             sign * ray_spacing * tilt[1] / size, 0};
        pp_xyz at = centre;
        pp_ray_hit hit;
        for (int n = 0; n < RAYS_ALONG; n++) {
            at = (pp_xyz){at.x + pace.x, at.y + pace.y, at.z + rise_to(slab->slope, pace)};
            if (!pp_grid_ground_near(grid, at, pp_grid_riser(grid), &hit)) break;
            const double rise = sign * (hit.z - at.z);
            at.z = hit.z;
            if (rise < unevenness) continue;
            tallest = fmax(tallest, rise);
            first = pp_min(first, sign > 0 ? n : -n - 1);
            last = pp_max(last, sign > 0 ? n : -n - 1);
        }
    }
    // Gently rolling ground has no rise that counts, and its corners stay near the face.
    return tallest > 0 ? last - first <= 1 : size > 2 * unevenness / ray_spacing;
}

/// A centre that lies exactly on a riser belongs to the upper tread.
static void take_upper_tread(const pp_grid *grid, pp_slab *slab, pp_xyz centre)
{
    const pp_xyz opposite = {centre.x - 2 * PP_NUDGE_X, centre.y - 2 * PP_NUDGE_Y, centre.z};
    pp_ray_hit hit;
    if (pp_grid_ground_near(grid, opposite, pp_grid_riser(grid), &hit) && hit.z > slab->top)
        slab->top = slab->tread = slab->measured = hit.z;
}

static pp_shape fit_slab(const pp_grid *grid, pp_slab *slab, pp_xyz centre)
{
    const bool is_steep = pp_steepness(slab->slope) > grid->max_rise;
    const pp_shape as_face = is_steep ? PP_SHAPE_CLIFF : PP_SHAPE_PLANE;
    if (is_one_face(grid, slab, centre)) return as_face;
    survey found = {0};
    for (int corner = 0; corner < CORNERS; corner++) walk_to_corner(grid, centre, corner, &found);
    double fit[2];
    if (!fit_plane(&found, fit) || (!is_steep && is_ledge(grid, slab, centre, fit))) return as_face;

    // The corners may take in one riser more than a stair's true slope would.
    const bool is_stair = 2 * found.level_rays > found.rays;
    if (pp_steepness(fit) > grid->max_rise + (is_stair ? found.tallest_riser : 0) ||
        2 * found.walkable_rays < found.rays) {
        if (is_steep || is_stair) return PP_SHAPE_CLIFF;
    }
    pp_grid_limit_slope(grid, fit);
    slab->slope[0] = fit[0];
    slab->slope[1] = fit[1];
    if (is_stair) take_upper_tread(grid, slab, centre);
    return is_stair ? PP_SHAPE_STAIR : PP_SHAPE_FITTED;
}

void pp_grid_fit_slopes(pp_grid *grid)
{
    for (int32_t j = 0; j < grid->map->height; j++)
        for (int32_t i = 0; i < grid->map->width; i++) {
            const pp_slabs column = pp_grid_column(grid, i, j);
            for (pp_slab *slab = column.first; slab < column.end; slab++) {
                if (!pp_slab_is_ground(slab)) continue;
                slab->shape = fit_slab(grid, slab, (pp_xyz){i + 0.5, j + 0.5, slab->top});
                grid->tally->steep += slab->shape == PP_SHAPE_CLIFF;
            }
        }
}
