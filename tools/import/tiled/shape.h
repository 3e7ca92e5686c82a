// An object's outline, wherever its layer, its tile and its own rotation put it.
#pragma once

#include "tools/import/tiled/affine.h"
#include "tools/import/tiled/reader.h"

typedef struct pp_tiled_shape {
    /// In tiles. One point is a marker. A closed outline ends with its first point again.
    pp_point *points;
    size_t count;
    bool closed;
    pp_point min, max;
    /// Above zero if the outline stands for a true circle.
    double radius;
} pp_tiled_shape;

/// The coordinates that objects are given in.
typedef struct pp_tiled_space {
    /// Objects turn on the screen, so the way from them to tiles has two parts.
    pp_affine to_screen, to_tiles;
} pp_tiled_space;

/// From the screen, measured from the object's anchor before it turns, to tiles.
pp_affine pp_tiled_placement(pp_tiled_reader *in, const json_t *object, pp_tiled_space space);

/// Of any object but a tile. It has no points after a failure.
pp_tiled_shape pp_tiled_shape_of(pp_tiled_reader *in, const json_t *object, pp_tiled_space space);

/// The rectangle from the origin to `size`.
pp_tiled_shape pp_tiled_box(pp_tiled_reader *in, pp_point size, pp_affine to_tiles);

/// Of its bounds.
static inline pp_point pp_tiled_centre(const pp_tiled_shape *shape)
{
    return (pp_point){(shape->min.x + shape->max.x) / 2, (shape->min.y + shape->max.y) / 2};
}

/// By the even-odd rule, as Tiled fills an outline that crosses itself.
bool pp_tiled_contains(const pp_tiled_shape *shape, pp_point at);
