#include "common/space/trace.h"

#include "common/space/clearance.h"
#include "common/space/ray_tests.h"
#include "common/space/trace_walls.h"

enum {
    PIECE_LENGTH = 4 * PP_ONE,
    /// More than any rounding of a point on a ray.
    HAIR = 2,
};

pp_pieces pp_pieces_of(pp_vec3 from, pp_vec3 to)
{
    pp_pieces pieces = {.from = from, .to = to, .length = PP_UNIT};
    for (pp_fixed span = pp_max(pp_abs(to.x - from.x), pp_abs(to.y - from.y)); span > PIECE_LENGTH;
         span /= 2)
        pieces.length /= 2;
    return pieces;
}

bool pp_pieces_next(pp_pieces *pieces, pp_part limit)
{
    if (pieces->end == PP_UNIT || pieces->end > limit) return false;
    const pp_vec3 start = pp_lerp3(pieces->from, pieces->to, pieces->end);
    pieces->end += pieces->length;
    const pp_vec3 end = pp_lerp3(pieces->from, pieces->to, pieces->end);
    pieces->box = pp_box_around(pp_plan(start), pp_plan(end), HAIR);
    pieces->lowest = pp_min(start.z, end.z) - HAIR;
    return true;
}

static bool reaches_terrain(const pp_terrain *terrain, const pp_pieces *piece)
{
    const pp_squares tiles = pp_squares_under(piece->box, 16, terrain->width, terrain->height);
    for (int32_t y = tiles.first_y >> PP_BLOCK_BITS; y <= tiles.last_y >> PP_BLOCK_BITS; y++)
        for (int32_t x = tiles.first_x >> PP_BLOCK_BITS; x <= tiles.last_x >> PP_BLOCK_BITS; x++)
            if (terrain->block_tops[y * terrain->blocks_wide + x] >= piece->lowest) return true;
    return false;
}

static void trace_walls(const pp_scene *scene, const pp_ray *ray, pp_contact *first)
{
    (scene->level->index.sieves ? pp_trace_walls_avx2 : pp_trace_walls)(scene, ray, first);
}

/// Not inlined, so that a ray above all terrain pays nothing for it.
__attribute__((noinline)) static void trace_all(const pp_scene *scene, const pp_ray *ray,
                                                pp_contact *first)
{
    const pp_terrain *terrain = &scene->level->terrain;
    trace_walls(scene, ray, first);
    pp_pieces pieces = pp_pieces_of(ray->from, ray->to);
    while (!pp_ray_is_settled(ray, first) && pp_pieces_next(&pieces, first->part)) {
        if (!reaches_terrain(terrain, &pieces)) continue;
        pp_solids_query near = pp_solids_near(terrain, pieces.box);
        for (const pp_solid *solid; (solid = pp_solids_next(&near));)
            if (pp_solid_highest(solid) >= pieces.lowest) pp_ray_test_solid(ray, solid, first);
    }
}

void pp_trace_into(const pp_scene *scene, const pp_ray *ray, pp_contact *first)
{
    if (pp_min(ray->from.z, ray->to.z) - HAIR > scene->level->terrain.highest)
        trace_walls(scene, ray, first);
    else
        trace_all(scene, ray, first);
}

/// Whether the start of `ray` reaches `point` without meeting anything that it has not passed.
static bool is_before_contact(const pp_scene *scene, const pp_ray *ray, const pp_contact *contact,
                              pp_vec3 point)
{
    pp_ray probe = {.kind = PP_RAY_SURE_STOP, .from = ray->from, .to = point};
    if (pp_trace(scene, &probe).part != PP_NEVER) return false;
    if (!contact->partial) return true;
    const pp_vec2 offset =
        pp_sub2(pp_plan(point), pp_lerp2(pp_plan(ray->from), pp_plan(ray->to), contact->part));
    return pp_dot2(offset, pp_plan(contact->normal)) >= (int64_t)PP_UNIT * 5 / 4;
}

pp_vec3 pp_contact_point(const pp_scene *scene, const pp_ray *ray, const pp_contact *contact)
{
    const pp_vec3 touch = pp_lerp3(ray->from, ray->to, contact->part);
    const pp_vec2 off = pp_along2(pp_plan(contact->normal), HAIR);
    const pp_fixed lift = (pp_fixed)pp_shift_round((int64_t)contact->normal.z * HAIR, 30);
    pp_vec3 point = pp_at_height(pp_add2(pp_plan(touch), off), touch.z + lift);
    if (is_before_contact(scene, ray, contact, point)) return point;

    // In a corner there is no room off the face, so go back along the ray.
    const pp_vec3 by = {ray->to.x - ray->from.x, ray->to.y - ray->from.y, ray->to.z - ray->from.z};
    const int64_t one_unit = PP_UNIT / pp_max64(pp_length3(by), 1) + 1;
    for (int64_t back = 2 * one_unit * HAIR; back < contact->part; back *= 4) {
        point = pp_lerp3(ray->from, ray->to, (pp_part)(contact->part - back));
        if (is_before_contact(scene, ray, contact, point)) return point;
    }
    return ray->from;
}

pp_part pp_trace_cylinder(pp_vec3 from, pp_vec3 to, const pp_cylinder *body)
{
    // A body that leans on a wall is slightly into it, and must not be hit from the other side.
    const pp_fixed radius = body->radius - PP_OVERLAP;
    const pp_chord chord = pp_cross_circle(pp_plan(from), pp_plan(to), pp_plan(body->at), radius);
    if (chord.inside.enter == PP_NEVER) return PP_NEVER;
    const pp_stretch inside =
        pp_stretch_shared(chord.inside, pp_stretch_between(from.z, to.z, body->at.z,
                                                           (int64_t)body->at.z + body->height));
    return inside.enter <= inside.leave ? inside.enter : PP_NEVER;
}
