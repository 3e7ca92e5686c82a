#include "common/space/ray_tests.h"

/// Sight reaches this far through filled smoke.
enum { SMOKE_DEPTH = PP_FIXED(3, 2) };

/// At one point, what is sure to stop comes before partial cover, and a wall before the terrain
/// that it is drawn on.
static int rank(const pp_contact *contact)
{
    if (contact->partial) return 2;
    return contact->wall == PP_NONE;
}

static bool comes_before(const pp_contact *a, const pp_contact *b)
{
    if (a->part != b->part) return a->part < b->part;
    if (rank(a) != rank(b)) return rank(a) < rank(b);
    if (a->partial && a->wall != b->wall) return a->wall < b->wall;
    if (a->frontage != b->frontage) return a->frontage > b->frontage;
    if (a->wall != b->wall) return a->wall < b->wall;
    if (a->normal.x != b->normal.x) return a->normal.x < b->normal.x;
    if (a->normal.y != b->normal.y) return a->normal.y < b->normal.y;
    return a->normal.z < b->normal.z;
}

static void offer(const pp_contact *contact, pp_contact *first)
{
    if (comes_before(contact, first)) *first = *contact;
}

static bool is_wanted(const pp_scene *scene, const pp_ray *ray, int32_t wall)
{
    return scene->walls[wall].blocks &
           (ray->kind == PP_RAY_SIGHT ? PP_BLOCKS_SIGHT : PP_BLOCKS_SHOTS);
}

/// Starts a contact with a wall, unless the ray passes over, under or through it there.
static bool meet_wall(const pp_scene *scene, const pp_ray *ray, int32_t wall, pp_part part,
                      pp_contact *contact)
{
    const pp_wall_traits *traits = pp_scene_traits(scene, wall);
    const pp_fixed z = pp_lerp(ray->from.z, ray->to.z, part);
    if (z < traits->bottom || z > traits->top) return false;
    const bool partial = ray->kind != PP_RAY_SIGHT && traits->cover < PP_WHOLE;
    *contact = (pp_contact){.part = part, .wall = wall, .partial = partial};
    if (!partial) return true;
    // All segments of a joint are met at one part, so passing one of them passes the rest.
    const bool passed =
        ray->passed_part > 0 &&
        (part != ray->passed_part ? part < ray->passed_part : wall <= ray->passed_wall);
    return ray->kind == PP_RAY_SHOT && !passed;
}

/// Of the segments that meet at a point, the one that runs most nearly back along the ray hides the
/// others. This measures how nearly.
static int64_t segment_frontage(const pp_ray *ray, const pp_segment *segment)
{
    const pp_vec2 from = pp_plan(ray->from), back = pp_sub2(from, pp_plan(ray->to));
    const int64_t towards_b = pp_dot2(back, segment->direction);
    if (pp_cross2(back, pp_sub2(segment->a, from)) == 0) return towards_b;
    if (pp_cross2(back, pp_sub2(segment->b, from)) == 0) return -towards_b;
    return pp_abs64(towards_b);
}

void pp_ray_test_segment(const pp_scene *scene, const pp_ray *ray, const pp_segment *segment,
                         pp_contact *first)
{
    const pp_vec2 from = pp_plan(ray->from), to = pp_plan(ray->to);
    bool edge_on;
    const pp_part part = pp_cross_segment(from, to, segment->a, segment->b, &edge_on);
    if (part == PP_NEVER || part > first->part || !is_wanted(scene, ray, segment->wall)) return;
    const int64_t side = pp_cross2(pp_sub2(segment->b, segment->a), pp_sub2(from, segment->a));
    if (ray->kind != PP_RAY_SIGHT && part == 0 && side == 0) return;
    pp_contact contact;
    if (!meet_wall(scene, ray, segment->wall, pp_max(part, 1), &contact)) return;
    if (edge_on && contact.partial) return;

    pp_dir2 normal = edge_on ? segment->direction : pp_right_of(segment->direction);
    if (edge_on ? pp_dot2(normal, pp_sub2(to, from)) > 0 : side < 0) normal = pp_negate2(normal);
    contact.normal = pp_at_height(normal, 0);
    contact.frontage = edge_on ? INT64_MIN : segment_frontage(ray, segment);
    offer(&contact, first);
}

static void meet_circle(const pp_scene *scene, const pp_ray *ray, int32_t index, pp_part part,
                        bool leaving, pp_contact *first)
{
    const pp_wall *wall = &scene->level->map->walls[index];
    pp_contact contact;
    if (!meet_wall(scene, ray, index, pp_max(part, 1), &contact)) return;
    if (leaving && contact.partial &&
        pp_distance_squared(ray->origin, wall->centre) > pp_square(wall->radius))
        return;
    const pp_vec2 at = pp_lerp2(pp_plan(ray->from), pp_plan(ray->to), part);
    const pp_dir2 outward = pp_direction2(pp_sub2(at, wall->centre));
    contact.normal = pp_at_height(leaving ? pp_negate2(outward) : outward, 0);
    offer(&contact, first);
}

static bool is_lost_in_smoke(const pp_ray *ray, const pp_wall_traits *traits, pp_stretch inside)
{
    inside = pp_stretch_shared(
        inside, pp_stretch_between(ray->from.z, ray->to.z, traits->bottom, traits->top));
    const pp_vec2 by = pp_sub2(pp_plan(ray->to), pp_plan(ray->from));
    const pp_fixed climb = pp_clamp((int64_t)ray->to.z - ray->from.z, -INT32_MAX, INT32_MAX);
    const int64_t length = pp_length3(pp_at_height(by, climb));
    return pp_shift_round(length * (inside.leave - inside.enter), 30) > SMOKE_DEPTH;
}

void pp_ray_test_circle(const pp_scene *scene, const pp_ray *ray, int32_t wall, pp_contact *first)
{
    if (!is_wanted(scene, ray, wall)) return;
    const pp_wall *circle = &scene->level->map->walls[wall];
    const pp_chord chord =
        pp_cross_circle(pp_plan(ray->from), pp_plan(ray->to), circle->centre, circle->radius);
    if (chord.inside.enter == PP_NEVER) return;
    if (chord.enters) meet_circle(scene, ray, wall, chord.inside.enter, false, first);
    if (chord.leaves) meet_circle(scene, ray, wall, chord.inside.leave, true, first);
    if (ray->kind == PP_RAY_SIGHT && circle->traits.filled &&
        is_lost_in_smoke(ray, &circle->traits, chord.inside))
        offer(&(pp_contact){.part = chord.inside.enter, .wall = wall}, first);
}

/// A convex solid, cut face by face.
typedef struct clipping {
    pp_stretch inside;
    /// Of the face through which the ray enters; not yet of unit length.
    pp_vec3 normal;
    /// It enters through an edge, where a neighbour's face may be the real surface.
    bool on_edge;
    int64_t approach;
} clipping;

/// `first` and `last` are how far outside the face the ray's ends are.
static void clip(clipping *clipped, int64_t first, int64_t last, pp_vec3 normal)
{
    const pp_stretch within = pp_stretch_below_zero(first, last);
    if (first > 0 && within.enter >= clipped->inside.enter) {
        clipped->on_edge = within.enter == clipped->inside.enter && clipped->approach > 0;
        if (!clipped->on_edge || first - last > clipped->approach) {
            clipped->normal = normal;
            clipped->approach = first - last;
        }
    }
    clipped->inside = pp_stretch_shared(clipped->inside, within);
}

static void clip_to_heights(clipping *clipped, const pp_ray *ray, const pp_solid *solid)
{
    const int64_t from_z = ray->from.z - pp_solid_tilt(solid, pp_plan(ray->from));
    const int64_t to_z = ray->to.z - pp_solid_tilt(solid, pp_plan(ray->to));
    if (solid->top != PP_NO_TOP)
        clip(clipped, from_z - solid->top, to_z - solid->top,
             pp_at_height(pp_negate2(solid->slope), PP_ONE));
    if (solid->bottom != PP_NO_BOTTOM)
        clip(clipped, solid->bottom - from_z, solid->bottom - to_z,
             pp_at_height(solid->slope, -PP_ONE));
}

void pp_ray_test_solid(const pp_ray *ray, const pp_solid *solid, pp_contact *first)
{
    const int64_t left = (int64_t)solid->i * PP_ONE, top = (int64_t)solid->j * PP_ONE;
    const pp_vec3 from = ray->from, to = ray->to;
    clipping clipped = {.inside = {0, PP_UNIT}};
    clip_to_heights(&clipped, ray, solid);
    if (clipped.inside.enter > clipped.inside.leave) return;
    clip(&clipped, left - from.x, left - to.x, (pp_vec3){-1, 0, 0});
    clip(&clipped, from.x - left - PP_ONE, to.x - left - PP_ONE, (pp_vec3){1, 0, 0});
    clip(&clipped, top - from.y, top - to.y, (pp_vec3){0, -1, 0});
    clip(&clipped, from.y - top - PP_ONE, to.y - top - PP_ONE, (pp_vec3){0, 1, 0});
    const pp_stretch inside = clipped.inside;
    if (inside.enter > pp_min(inside.leave, first->part)) return;
    if (inside.leave == 0 && clipped.approach == 0) return;
    offer(&(pp_contact){.part = pp_max(inside.enter, 1),
                        .wall = PP_NONE,
                        .normal = pp_direction3(clipped.normal),
                        .frontage = clipped.on_edge ? 0 : clipped.approach},
          first);
}

/// `first_gap` and `last_gap` are how far inside one edge of the map the ray's ends are.
static void test_side(int64_t first_gap, int64_t last_gap, pp_dir3 normal, pp_contact *first)
{
    if (last_gap > 0) return;
    const pp_part part = pp_stretch_below_zero(first_gap, last_gap).enter;
    offer(&(pp_contact){.part = pp_max(part, 1),
                        .wall = PP_NONE,
                        .normal = normal,
                        .frontage = first_gap - last_gap},
          first);
}

void pp_ray_test_edge(const pp_terrain *terrain, const pp_ray *ray, pp_contact *first)
{
    const int64_t right = (int64_t)terrain->width * PP_ONE;
    const int64_t bottom = (int64_t)terrain->height * PP_ONE;
    test_side(ray->from.x, ray->to.x, (pp_dir3){PP_UNIT, 0, 0}, first);
    test_side(right - ray->from.x, right - ray->to.x, (pp_dir3){-PP_UNIT, 0, 0}, first);
    test_side(ray->from.y, ray->to.y, (pp_dir3){0, PP_UNIT, 0}, first);
    test_side(bottom - ray->from.y, bottom - ray->to.y, (pp_dir3){0, -PP_UNIT, 0}, first);
}
