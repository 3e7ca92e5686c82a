// Affine maps of the plane, with y down.
#pragma once

#include "tools/import/outlines.h"

#include <math.h>

/// Where it takes the two unit vectors and the origin.
typedef struct pp_affine {
    pp_point x, y, origin;
} pp_affine;

static inline pp_point pp_affine_turn(pp_affine map, pp_point v)
{
    return (pp_point){map.x.x * v.x + map.y.x * v.y, map.x.y * v.x + map.y.y * v.y};
}

static inline pp_point pp_affine_apply(pp_affine map, pp_point at)
{
    const pp_point turned = pp_affine_turn(map, at);
    return (pp_point){turned.x + map.origin.x, turned.y + map.origin.y};
}

static inline pp_affine pp_affine_then(pp_affine first, pp_affine second)
{
    return (pp_affine){pp_affine_turn(second, first.x), pp_affine_turn(second, first.y),
                       pp_affine_apply(second, first.origin)};
}

static inline pp_affine pp_affine_scale(double x, double y)
{
    return (pp_affine){{x, 0}, {0, y}, {0, 0}};
}

static inline pp_affine pp_affine_moved(pp_affine map, double x, double y)
{
    return (pp_affine){map.x, map.y, {map.origin.x + x, map.origin.y + y}};
}

/// Clockwise.
static inline pp_affine pp_affine_rotation(double degrees)
{
    const double angle = degrees * M_PI / 180;
    return (pp_affine){{cos(angle), sin(angle)}, {-sin(angle), cos(angle)}, {0, 0}};
}

/// From an isometric grid's object coordinates, which are tile heights on both axes, to the screen.
static inline pp_affine pp_affine_isometric(pp_point tile_size)
{
    const double across = tile_size.x / tile_size.y / 2;
    return (pp_affine){{across, 0.5}, {-across, 0.5}, {0, 0}};
}
