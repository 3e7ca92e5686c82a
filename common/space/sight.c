#include "common/space/sight.h"

#include "common/space/outline.h"
#include "common/space/trace.h"

enum {
    /// A wall is looked at from this far in front, so that it does not hide itself.
    WALL_STANDOFF = PP_ONE / 32,
    WALL_SAMPLES = 4,
};

static bool is_ordered(pp_vec3 a, pp_vec3 b)
{
    if (a.x != b.x) return a.x < b.x;
    return a.y != b.y ? a.y < b.y : a.z <= b.z;
}

bool pp_line_is_clear(const pp_scene *scene, pp_vec3 a, pp_vec3 b)
{
    const pp_clearings *clearings = &scene->level->clearings;
    if (pp_is_above_clearings(clearings, pp_min(a.z, b.z)) &&
        pp_clearing_holds_line(&clearings->open, pp_plan(a), pp_plan(b)))
        return true;
    // Always traced the same way round, so that rounding favours neither end.
    const bool forward = is_ordered(a, b);
    const pp_ray ray = {.kind = PP_RAY_SIGHT, .from = forward ? a : b, .to = forward ? b : a};
    return pp_trace(scene, &ray).part == PP_NEVER;
}

static bool is_in_field(const pp_looker *viewer, pp_vec2 at)
{
    const pp_vec2 offset = pp_sub2(at, pp_plan(viewer->at));
    if (pp_dot2(offset, offset) > pp_square(viewer->type->sight)) return false;
    if (viewer->type->fov >= 360 * PP_ONE || pp_is_zero2(offset)) return true;
    const int64_t off_aim = pp_abs64(pp_angle_signed(pp_angle_of(offset) - viewer->aim));
    return off_aim <= (int64_t)pp_angle_from_degrees(viewer->type->fov) / 2 + 2;
}

static pp_vec3 shoulder_of(const pp_looker *looker, pp_dir2 sideways)
{
    const pp_vec2 offset = pp_along2(sideways, (int64_t)looker->type->radius * 9 / 10);
    return pp_at_height(pp_add2(pp_plan(looker->at), offset), looker->at.z + looker->type->eye);
}

bool pp_sees(const pp_scene *scene, const pp_looker *viewer, const pp_looker *target)
{
    if (!is_in_field(viewer, pp_plan(target->at))) return false;
    if (pp_line_is_clear(scene, pp_eye_of(viewer), pp_eye_of(target))) return true;
    const pp_dir2 right =
        pp_right_of(pp_direction2(pp_sub2(pp_plan(target->at), pp_plan(viewer->at))));
    const pp_dir2 left = pp_negate2(right);
    return pp_line_is_clear(scene, shoulder_of(viewer, right), shoulder_of(target, right)) ||
           pp_line_is_clear(scene, shoulder_of(viewer, left), shoulder_of(target, left));
}

bool pp_sees_point(const pp_scene *scene, const pp_looker *viewer, pp_vec3 point)
{
    return is_in_field(viewer, pp_plan(point)) && pp_line_is_clear(scene, pp_eye_of(viewer), point);
}

/// Looks at a point of a wall from as near eye level as the wall and the floor there allow.
static bool sees_wall_at(const pp_scene *scene, const pp_looker *viewer, const pp_wall *wall,
                         pp_vec2 at)
{
    at = pp_add2(at, pp_limit2(pp_sub2(pp_plan(viewer->at), at), WALL_STANDOFF));
    pp_fixed z = viewer->at.z + viewer->type->eye;
    const pp_solid *floor =
        pp_terrain_storey(&scene->level->terrain, pp_floor(at.x), pp_floor(at.y), PP_NO_BOTTOM);
    if (floor) z = pp_max(z, pp_solid_top(floor, at) + PP_HALF);
    z = pp_clamp(z, wall->traits.bottom, wall->traits.top);
    return pp_sees_point(scene, viewer, pp_at_height(at, z));
}

bool pp_sees_wall(const pp_scene *scene, const pp_looker *viewer, int32_t wall)
{
    const pp_wall *outline = &scene->level->map->walls[wall];
    const pp_vec2 nearest = pp_wall_nearest(outline, pp_plan(viewer->at));
    if (pp_distance_squared(nearest, pp_plan(viewer->at)) > pp_square(viewer->type->sight))
        return false;
    if (sees_wall_at(scene, viewer, outline, nearest)) return true;
    const int32_t segments = outline->point_count > 0 ? pp_wall_segment_count(outline) : 0;
    for (int32_t sample = 0; segments > 0 && sample < WALL_SAMPLES; sample++) {
        const int64_t along = (int64_t)segments * (2 * sample + 1) * (PP_UNIT / (2 * WALL_SAMPLES));
        const int32_t k = (int32_t)(along / PP_UNIT);
        const pp_vec2 at =
            pp_lerp2(outline->points[k], outline->points[(k + 1) % outline->point_count],
                     (pp_part)(along % PP_UNIT));
        if (sees_wall_at(scene, viewer, outline, at)) return true;
    }
    return false;
}
