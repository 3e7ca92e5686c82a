#include "server/sim/area.h"

#include "common/space/crossing.h"

static pp_vec2 point_at(const pp_area *area, int64_t off_aim, pp_fixed distance)
{
    return pp_add2(area->origin,
                   pp_along2(pp_direction_of(area->aim + (pp_angle)off_aim), distance));
}

void pp_area_of_swing(pp_area *area, const pp_swing *swing, pp_vec2 origin, pp_angle aim)
{
    const pp_fixed inner = swing->inner, reach = swing->reach;
    area->origin = origin;
    area->bounds = pp_box_around(origin, origin, pp_max(inner, reach));
    area->swing = swing;
    area->aim = aim;
    area->edge_count = 0;
    if (reach <= inner) return;
    const pp_fixed edge_length = (pp_fixed)pp_sqrt((uint64_t)(pp_square(reach) - pp_square(inner)));
    area->to_arc_end = pp_div_round((int64_t)swing->angle * PP_HALF, 360);
    area->to_tangent = area->to_arc_end + pp_angle_of((pp_vec2){inner, edge_length});
    for (int32_t ray = 0; ray < swing->rays; ray++) {
        const int64_t gaps = swing->rays - 1;
        const int64_t off_aim =
            gaps > 0 ? pp_div_round(area->to_arc_end * (2 * ray - gaps), gaps) : 0;
        area->edges[area->edge_count++] =
            (pp_edge){point_at(area, off_aim, inner), point_at(area, off_aim, reach)};
    }
    for (int side = -1; swing->rays == 0 && side <= 1; side += 2)
        area->edges[area->edge_count++] = (pp_edge){point_at(area, side * area->to_tangent, inner),
                                                    point_at(area, side * area->to_arc_end, reach)};
}

static int64_t turn_at(pp_vec2 a, pp_vec2 b, pp_vec2 c)
{
    return pp_cross2(pp_sub2(b, a), pp_sub2(c, a));
}

static void sort_points(pp_vec2 *points, int32_t count)
{
    for (int32_t n = 1; n < count; n++) {
        const pp_vec2 point = points[n];
        int32_t place = n;
        for (; place > 0 && (points[place - 1].x != point.x ? points[place - 1].x > point.x
                                                            : points[place - 1].y > point.y);
             place--)
            points[place] = points[place - 1];
        points[place] = point;
    }
}

/// Adds one side of the hull, going through the sorted points by `step`.
static void add_chain(pp_area *area, const pp_vec2 *points, int32_t count, int32_t step)
{
    pp_edge *chain = &area->edges[area->edge_count];
    int32_t length = 0;
    const pp_vec2 *point = step > 0 ? points : points + count - 1;
    const pp_vec2 start = *point;
    for (int32_t n = 1; n < count; n++) {
        point += step;
        while (length > 0 && turn_at(chain[length - 1].from, chain[length - 1].to, *point) <= 0)
            length--;
        chain[length] = (pp_edge){length > 0 ? chain[length - 1].to : start, *point};
        length++;
    }
    area->edge_count += length;
}

void pp_area_of_points(pp_area *area, pp_vec2 origin, pp_vec2 *points, int32_t count)
{
    area->origin = origin;
    area->swing = NULL;
    area->edge_count = 0;
    sort_points(points, count);
    add_chain(area, points, count, 1);
    add_chain(area, points, count, -1);
    area->bounds = pp_box_of_points(points, count);
}

static bool swing_contains(const pp_area *area, pp_vec2 point)
{
    const pp_swing *swing = area->swing;
    const pp_vec2 offset = pp_sub2(point, area->origin);
    const int64_t squared = pp_dot2(offset, offset);
    if (squared <= pp_square(swing->inner)) return true;
    if (swing->rays > 0 || squared > pp_square(swing->reach)) return false;
    const int64_t off_aim = pp_abs64(pp_angle_signed(pp_angle_of(offset) - area->aim));
    if (off_aim <= area->to_arc_end) return true;
    if (off_aim >= area->to_tangent) return false;
    const pp_dir2 from_tangent = pp_direction_of((pp_angle)(area->to_tangent - off_aim));
    return pp_along2(from_tangent, pp_length2(offset)).x <= swing->inner;
}

static bool contains(const pp_area *area, pp_vec2 point)
{
    if (area->swing) return swing_contains(area, point);
    for (int32_t n = 0; n < area->edge_count; n++)
        if (turn_at(area->edges[n].from, area->edges[n].to, point) < 0) return false;
    return area->edge_count > 2;
}

// Along a segment or a circle, the distance grows both ways from its nearest point. So the nearest
// point touched is that one, or else one where it crosses an edge.
static bool consider(const pp_area *area, const pp_edge *edge, pp_part part, bool found,
                     pp_vec2 *at)
{
    const pp_vec2 point = pp_lerp2(edge->from, edge->to, part);
    if (!found || pp_distance_squared(point, area->origin) < pp_distance_squared(*at, area->origin))
        *at = point;
    return true;
}

bool pp_area_touches_segment(const pp_area *area, pp_vec2 a, pp_vec2 b, pp_vec2 *at)
{
    *at = pp_segment_nearest(a, b, area->origin);
    if (contains(area, *at)) return true;
    bool found = false, edge_on;
    for (const pp_edge *edge = area->edges; edge < area->edges + area->edge_count; edge++) {
        const pp_part part = pp_cross_segment(edge->from, edge->to, a, b, &edge_on);
        if (part != PP_NEVER) found = consider(area, edge, part, found, at);
    }
    return found;
}

bool pp_area_touches_circle(const pp_area *area, pp_vec2 centre, pp_fixed radius, pp_vec2 *at)
{
    *at = pp_circle_nearest(centre, radius, area->origin);
    if (contains(area, *at)) return true;
    bool found = false;
    for (const pp_edge *edge = area->edges; edge < area->edges + area->edge_count; edge++) {
        const pp_chord chord = pp_cross_circle(edge->from, edge->to, centre, radius);
        if (chord.enters) found = consider(area, edge, chord.inside.enter, found, at);
        if (chord.leaves) found = consider(area, edge, chord.inside.leave, found, at);
    }
    return found;
}

bool pp_area_touches_disc(const pp_area *area, pp_vec2 centre, pp_fixed radius, pp_vec2 *at)
{
    *at = area->origin;
    if (pp_distance_squared(centre, *at) <= pp_square(radius) && contains(area, *at)) return true;
    bool found = pp_area_touches_circle(area, centre, radius, at);
    for (const pp_edge *edge = area->edges; edge < area->edges + area->edge_count; edge++) {
        const pp_vec2 nearest = pp_segment_nearest(edge->from, edge->to, area->origin);
        if (pp_distance_squared(nearest, centre) <= pp_square(radius))
            found = consider(area, &(pp_edge){nearest, nearest}, 0, found, at);
    }
    return found;
}
