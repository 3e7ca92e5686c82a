#include "common/space/sweep.h"

static void offer(pp_sweep *sweep, pp_part part, pp_dir2 normal, int64_t depth, pp_fixed bend,
                  bool rounded)
{
    // A flat face wins a near tie with a corner, or the seam between two walls would deflect.
    int64_t order = part;
    if (rounded) {
        const pp_vec2 by = pp_sub2(sweep->to, sweep->from);
        order += (int64_t)PP_UNIT * 2 / pp_max(pp_max(pp_abs(by.x), pp_abs(by.y)), 1);
    }
    depth = pp_max64(depth, 0);
    if (order > sweep->order) return;
    if (order == sweep->order) {
        if (depth != sweep->depth) {
            if (depth < sweep->depth) return;
        } else if (normal.x != sweep->normal.x ? normal.x > sweep->normal.x
                                               : normal.y >= sweep->normal.y) {
            return;
        }
    }
    sweep->part = part;
    sweep->normal = normal;
    sweep->depth = (pp_fixed)depth;
    sweep->bend = bend;
    sweep->order = order;
}

void pp_sweep_disc(pp_sweep *sweep, pp_vec2 centre, pp_fixed radius)
{
    const int64_t reach = (int64_t)radius + sweep->radius;
    if (pp_dot2(pp_sub2(centre, sweep->from), pp_sub2(sweep->to, sweep->from)) <= 0) return;
    if (pp_cross_circle(sweep->from, sweep->to, centre, reach - PP_SLOP).inside.enter == PP_NEVER)
        return;
    const pp_part part = pp_cross_circle(sweep->from, sweep->to, centre, reach).inside.enter;
    const pp_vec2 away = pp_sub2(pp_lerp2(sweep->from, sweep->to, part), centre);
    offer(sweep, part, pp_direction2(away), reach - pp_length2(away), 0, true);
}

static inline void sweep_corner(pp_sweep *sweep, pp_vec2 corner)
{
    if (pp_boxes_meet(sweep->box, (pp_box){corner, corner})) pp_sweep_disc(sweep, corner, 0);
}

/// From within a circle.
static void sweep_hollow(pp_sweep *sweep, pp_vec2 centre, pp_fixed radius)
{
    const pp_fixed room = radius - sweep->radius;
    const int64_t start = pp_distance_squared(sweep->from, centre);
    const int64_t end = pp_distance_squared(sweep->to, centre);
    if (end <= pp_square(pp_max(room + PP_SLOP, 0)) || end < start) return;
    const pp_chord chord = pp_cross_circle(sweep->from, sweep->to, centre, pp_max(room, 0));
    const pp_part part = chord.leaves ? chord.inside.leave : 0;
    const pp_vec2 inward = pp_sub2(centre, pp_lerp2(sweep->from, sweep->to, part));
    const pp_vec2 normal = pp_is_zero2(inward) ? pp_sub2(sweep->from, sweep->to) : inward;
    offer(sweep, part, pp_direction2(normal), pp_length2(inward) - room, pp_max(room, 1), false);
}

/// One side of a segment, which runs `length` from `a` at right angles to `normal`.
static void sweep_face(pp_sweep *sweep, pp_vec2 a, pp_dir2 direction, int64_t length,
                       pp_dir2 normal)
{
    const int64_t start = pp_project2(pp_sub2(sweep->from, a), normal) - sweep->radius;
    const int64_t end = pp_project2(pp_sub2(sweep->to, a), normal) - sweep->radius;
    if (end >= -PP_SLOP || end >= start) return;
    const pp_part sunk = pp_part_of(pp_max64(start + PP_SLOP, 0), start - end);
    const int64_t along =
        pp_project2(pp_sub2(pp_lerp2(sweep->from, sweep->to, sunk), a), direction);
    if (along < -1 || along > length + 1) return;
    offer(sweep, pp_part_of(pp_max64(start, 0), start - end), normal, -start, 0, false);
}

static void sweep_segment(pp_sweep *sweep, const pp_segment *segment)
{
    const pp_vec2 span = pp_sub2(segment->b, segment->a);
    const int64_t side = pp_cross2(span, pp_sub2(sweep->from, segment->a));
    const pp_dir2 right = pp_right_of(segment->direction);
    if (side != 0)
        sweep_face(sweep, segment->a, segment->direction, pp_project2(span, segment->direction),
                   side > 0 ? right : pp_negate2(right));
    sweep_corner(sweep, segment->a);
    sweep_corner(sweep, segment->b);
}

void pp_sweep_outline(pp_sweep *sweep, const pp_outline *outline)
{
    const pp_wall *wall = outline->wall;
    if (outline->segment)
        sweep_segment(sweep, outline->segment);
    else if (pp_distance_squared(sweep->from, wall->centre) < pp_square(wall->radius))
        sweep_hollow(sweep, wall->centre, wall->radius);
    else
        pp_sweep_disc(sweep, wall->centre, wall->radius);
}

static const pp_dir2 east = {PP_UNIT, 0}, west = {-PP_UNIT, 0};
static const pp_dir2 south = {0, PP_UNIT}, north = {0, -PP_UNIT};

void pp_sweep_tile(pp_sweep *sweep, int32_t i, int32_t j)
{
    const pp_vec2 min = {i * PP_ONE, j * PP_ONE}, max = {min.x + PP_ONE, min.y + PP_ONE};
    if (sweep->from.x <= min.x) sweep_face(sweep, min, south, PP_ONE, west);
    if (sweep->from.x >= max.x) sweep_face(sweep, max, north, PP_ONE, east);
    if (sweep->from.y <= min.y) sweep_face(sweep, min, east, PP_ONE, north);
    if (sweep->from.y >= max.y) sweep_face(sweep, max, west, PP_ONE, south);
    sweep_corner(sweep, min);
    sweep_corner(sweep, max);
    sweep_corner(sweep, (pp_vec2){min.x, max.y});
    sweep_corner(sweep, (pp_vec2){max.x, min.y});
}

/// `start` and `end` are how far inside one edge of the map the disc's centre is.
static void sweep_side(pp_sweep *sweep, int64_t start, int64_t end, pp_dir2 normal)
{
    start -= sweep->radius;
    end -= sweep->radius;
    if (end < -PP_SLOP && end < start)
        offer(sweep, pp_part_of(pp_max64(start, 0), start - end), normal, -start, 0, false);
}

void pp_sweep_map_edge(pp_sweep *sweep, const pp_terrain *terrain)
{
    const pp_vec2 from = sweep->from, to = sweep->to;
    const pp_vec2 far = {terrain->width * PP_ONE, terrain->height * PP_ONE};
    sweep_side(sweep, from.x, to.x, east);
    sweep_side(sweep, far.x - from.x, far.x - to.x, west);
    sweep_side(sweep, from.y, to.y, south);
    sweep_side(sweep, far.y - from.y, far.y - to.y, north);
}
