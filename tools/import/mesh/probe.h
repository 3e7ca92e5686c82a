// Rays and sections through a soup, by way of a list of the triangles over each tile.
#pragma once

#include "tools/import/mesh/soup.h"

/// Triangles times the tiles that each covers.
enum { PP_MAX_COVERAGE = 40000000 };

/// Rays pass this far from round coordinates, where they would run along the mesh's edges.
#define PP_NUDGE_X 1.37e-5
#define PP_NUDGE_Y 2.91e-5

typedef struct pp_probe {
    const pp_soup *soup;
    int32_t width, height;
    /// Tile t's triangles are entries from[t] to from[t + 1] - 1, in the soup's order.
    int32_t *from, *entries;
    /// The most that any tile has.
    int32_t most;
} pp_probe;

bool pp_probe_build(pp_probe *probe, const pp_soup *soup, const pp_map *map, pp_arena *arena,
                    pp_error *error);

/// Visits the triangles over one tile. There are none off the map.
typedef struct pp_probe_query {
    const pp_triangle *triangles;
    const int32_t *next, *end;
} pp_probe_query;

static inline pp_probe_query pp_probe_tile(const pp_probe *probe, int32_t i, int32_t j)
{
    if (i < 0 || j < 0 || i >= probe->width || j >= probe->height) return (pp_probe_query){0};
    const int32_t *from = &probe->from[j * probe->width + i];
    return (pp_probe_query){probe->soup->triangles, probe->entries + from[0],
                            probe->entries + from[1]};
}

static inline const pp_triangle *pp_probe_next(pp_probe_query *query)
{
    return query->next == query->end ? NULL : &query->triangles[*query->next++];
}

/// Where a vertical line meets a triangle.
typedef struct pp_ray_hit {
    const pp_triangle *triangle;
    double z;
    /// The triangle's rise per tile along x and y.
    double slope[2];
    bool faces_up;
} pp_ray_hit;

bool pp_ray_meets(const pp_triangle *triangle, double x, double y, pp_ray_hit *hit);

/// A line across the plan: along x (axis 0) or y (axis 1), from `start` to one tile further.
typedef struct pp_section {
    int axis;
    double start, across;
} pp_section;

/// The part of a triangle that lies over a section.
typedef struct pp_cut {
    double bottom, top;
    /// Of its middle, from 0 to 1.
    double along;
} pp_cut;

bool pp_section_cuts(pp_section section, const pp_triangle *triangle, pp_cut *cut);
