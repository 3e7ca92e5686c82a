#include "common/space/door.h"

#include "common/space/clearance.h"
#include "common/space/outline.h"

static bool shares_heights(const pp_wall_traits *traits, const pp_cylinder *body)
{
    return traits->top > body->at.z && traits->bottom < body->at.z + body->height;
}

int32_t pp_door_in_reach(const pp_scene *scene, const pp_cylinder *body)
{
    const pp_vec2 axis = pp_plan(body->at);
    int32_t door = PP_NONE;
    int64_t least = pp_square(PP_DOOR_REACH) + 1;
    pp_outline_query near = pp_outlines_near(scene, pp_box_around(axis, axis, PP_DOOR_REACH), 0);
    for (pp_outline piece; pp_outlines_next(&near, &piece);) {
        const pp_wall_traits *traits = &piece.wall->traits;
        if (!traits->door || scene->walls[piece.index].strength == 0) continue;
        if (!shares_heights(traits, body)) continue;
        const int64_t distance = pp_distance_squared(pp_outline_nearest(&piece, axis), axis);
        if (distance < least || (distance == least && piece.index < door)) {
            least = distance;
            door = piece.index;
        }
    }
    return door;
}

static pp_box bounds_of(const pp_wall *wall)
{
    if (wall->point_count == 0) return pp_box_around(wall->centre, wall->centre, wall->radius);
    return pp_box_of_points(wall->points, wall->point_count);
}

bool pp_wall_is_occupied(const pp_scene *scene, int32_t wall)
{
    const pp_wall *outline = &scene->level->map->walls[wall];
    pp_crowd_query near = pp_crowd_near(scene->crowd, bounds_of(outline));
    for (int32_t slot; (slot = pp_crowd_next(&near)) >= 0;) {
        const pp_cylinder *body = &scene->crowd->members[slot].shape;
        const pp_vec2 axis = pp_plan(body->at);
        if (shares_heights(&outline->traits, body) &&
            pp_overlaps(pp_wall_nearest(outline, axis), axis, body->radius))
            return true;
    }
    return false;
}
