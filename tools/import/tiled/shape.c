#include "tools/import/tiled/shape.h"

#include <string.h>

/// A point's share of the work, which stands for the memory that it takes too.
enum { POINT_WORK = 12, MOST_QUARTER_SEGMENTS = 64 };

/// How far a curve's segments may stray from it, in tiles.
static const double tolerance = 0.01;

static pp_tiled_shape begin(pp_tiled_reader *in, size_t count, bool closed)
{
    pp_tiled_spend(in, POINT_WORK * (int64_t)(count + 1));
    pp_point *points = pp_tiled_allocate(in, count + 1, sizeof *points);
    return (pp_tiled_shape){.points = points, .count = points ? count : 0, .closed = closed};
}

static pp_tiled_shape finish(pp_tiled_reader *in, pp_tiled_shape shape, pp_affine to_tiles)
{
    if (in->failed || shape.count == 0) return (pp_tiled_shape){0};
    shape.closed &= shape.count > 2;
    if (shape.closed) shape.points[shape.count++] = shape.points[0];
    shape.min = shape.max = pp_affine_apply(to_tiles, shape.points[0]);
    for (size_t n = 0; n < shape.count; n++) {
        const pp_point at = shape.points[n] = pp_affine_apply(to_tiles, shape.points[n]);
        shape.min = (pp_point){fmin(shape.min.x, at.x), fmin(shape.min.y, at.y)};
        shape.max = (pp_point){fmax(shape.max.x, at.x), fmax(shape.max.y, at.y)};
        if (fabs(at.x) <= 1e9 && fabs(at.y) <= 1e9) continue;
        pp_tiled_fail(in, PP_OVER_LIMIT, "it reaches past the limit of 10^9 tiles; move it nearer");
        return (pp_tiled_shape){0};
    }
    return shape;
}

pp_tiled_shape pp_tiled_box(pp_tiled_reader *in, pp_point size, pp_affine to_tiles)
{
    const size_t sides = (size.x != 0) + (size.y != 0);
    pp_tiled_shape shape = begin(in, (size_t)1 << sides, true);
    const pp_point corners[] = {
        {0, 0}, sides == 1 ? size : (pp_point){size.x, 0}, size, {0, size.y}};
    for (size_t n = 0; n < shape.count; n++) shape.points[n] = corners[n];
    return finish(in, shape, to_tiles);
}

static double length_of(pp_point v)
{
    return hypot(v.x, v.y);
}

/// The radius in tiles of an ellipse that comes out round, or 0.
static double round_radius(pp_point radii, pp_affine to_tiles)
{
    const pp_point a = pp_affine_turn(to_tiles, (pp_point){radii.x, 0});
    const pp_point b = pp_affine_turn(to_tiles, (pp_point){0, radii.y});
    const double radius = (length_of(a) + length_of(b)) / 2;
    const bool is_round = fabs(length_of(a) - length_of(b)) <= tolerance &&
                          fabs(a.x * b.x + a.y * b.y) <= tolerance * radius;
    return is_round && radius <= PP_MAX_MAP_SIDE ? radius : 0;
}

/// A box whose corners are quarters of an ellipse. With the largest radii it is that ellipse.
static pp_tiled_shape rounded_box(pp_tiled_reader *in, pp_point size, pp_point radii,
                                  pp_affine to_tiles)
{
    const double reach =
        fmax(fabs(radii.x) * length_of(to_tiles.x), fabs(radii.y) * length_of(to_tiles.y));
    const double wanted = ceil(M_PI / 4 * sqrt(reach / tolerance / 2));
    const size_t steps = (size_t)fmin(fmax(wanted, 2), MOST_QUARTER_SEGMENTS);
    const bool ellipse = 2 * radii.x == size.x && 2 * radii.y == size.y;
    const size_t quarter_points = ellipse ? steps : steps + 1;
    pp_tiled_shape shape = begin(in, 4 * quarter_points, true);
    for (size_t n = 0; n < shape.count; n++) {
        const size_t quarter = n / quarter_points;
        const double angle =
            M_PI / 2 * ((double)quarter + (double)(n % quarter_points) / (double)steps);
        shape.points[n] =
            (pp_point){(quarter % 3 == 0 ? size.x - radii.x : radii.x) + radii.x * cos(angle),
                       (quarter < 2 ? size.y - radii.y : radii.y) + radii.y * sin(angle)};
    }
    shape.radius = ellipse ? round_radius(radii, to_tiles) : 0;
    return finish(in, shape, to_tiles);
}

/// From a list, or from XML's "x,y x,y".
static pp_tiled_shape listed_points(pp_tiled_reader *in, const json_t *list, bool closed,
                                    pp_affine to_tiles)
{
    const char *text = json_string_value(list);
    size_t count = json_array_size(list);
    for (const char *at = text; at && (at = strchr(at, ',')); at++) count++;
    pp_tiled_shape shape = begin(in, count, closed);
    for (size_t n = 0; n < shape.count && !in->failed; n++) {
        const json_t *point = json_array_get(list, n);
        shape.points[n].x =
            text ? pp_tiled_scan(in, &text, "points") : pp_tiled_number(in, point, "x", NAN);
        if (text) text += *text == ',';
        shape.points[n].y =
            text ? pp_tiled_scan(in, &text, "points") : pp_tiled_number(in, point, "y", NAN);
        if (isnan(shape.points[n].x + shape.points[n].y))
            pp_tiled_fail(in, PP_INVALID, "point %zu needs \"x\" and \"y\"", n);
    }
    if (text && text[strspn(text, " \t\r\n")])
        pp_tiled_fail(in, PP_INVALID, "points: give pairs, as in \"0,0 16,8\"");
    return finish(in, shape, to_tiles);
}

pp_affine pp_tiled_placement(pp_tiled_reader *in, const json_t *object, pp_tiled_space space)
{
    const double x = pp_tiled_number(in, object, "x", 0);
    const double y = pp_tiled_number(in, object, "y", 0);
    pp_affine turn = pp_affine_rotation(pp_tiled_number(in, object, "rotation", 0));
    turn.origin = pp_affine_apply(space.to_screen, (pp_point){x, y});
    return pp_affine_then(turn, space.to_tiles);
}

pp_tiled_shape pp_tiled_shape_of(pp_tiled_reader *in, const json_t *object, pp_tiled_space space)
{
    const pp_affine projection = {space.to_screen.x, space.to_screen.y, {0, 0}};
    const pp_affine to_tiles = pp_affine_then(projection, pp_tiled_placement(in, object, space));
    const json_t *polygon = json_object_get(object, "polygon");
    const json_t *line = polygon ? polygon : json_object_get(object, "polyline");
    if (line) return listed_points(in, line, polygon != NULL, to_tiles);
    pp_point size = {pp_tiled_number(in, object, "width", 0), 0};
    size.y = pp_tiled_number(in, object, "height", 0);
    if (pp_tiled_flag(object, "point")) size = (pp_point){0, 0};
    if (size.x == 0 || size.y == 0) return pp_tiled_box(in, size, to_tiles);
    if (pp_tiled_flag(object, "ellipse"))
        return rounded_box(in, size, (pp_point){size.x / 2, size.y / 2}, to_tiles);
    const double radius = fmin(size.x, size.y) / 2;
    return pp_tiled_flag(object, "capsule")
               ? rounded_box(in, size, (pp_point){radius, radius}, to_tiles)
               : pp_tiled_box(in, size, to_tiles);
}

bool pp_tiled_contains(const pp_tiled_shape *shape, pp_point at)
{
    bool inside = false;
    for (size_t n = 0; n + 1 < shape->count; n++) {
        const pp_point a = shape->points[n], b = shape->points[n + 1];
        if ((a.y > at.y) != (b.y > at.y))
            inside ^= at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}
