#include "common/space/search.h"
#include "common/space/slide.h"
#include "common/space/stride.h"

/// The storey at the centre of tile (i, j) if it is free and a straight walk reaches it, or
/// PP_NONE.
static int32_t walk_to_centre(const pp_mover *mover, pp_motion motion, int32_t i, int32_t j)
{
    if (!pp_creep_to(mover, &motion, (pp_vec2){pp_tile_centre(i), pp_tile_centre(j)}))
        return PP_NONE;
    const pp_solid *storey = pp_storey_stood_on(mover, motion.at);
    if (!storey || pp_is_too_steep(mover->type, storey)) return PP_NONE;
    const int32_t node = (int32_t)(storey - mover->scene->level->terrain.solids);
    return pp_node_is_taken(mover, node) ? PP_NONE : node;
}

int32_t pp_search_start_in_crowd(const pp_mover *mover, pp_vec3 at)
{
    const pp_stance stance = pp_stance_of(mover, at, false);
    pp_motion motion = {.at = at, .grounded = true};
    motion.at.z = pp_footing_at(&stance, pp_plan(at)).ground;
    if (motion.at.z == PP_NO_BOTTOM) return PP_NONE;

    const int32_t i = pp_floor(at.x), j = pp_floor(at.y);
    int32_t nearest = walk_to_centre(mover, motion, i, j);
    if (nearest != PP_NONE) return nearest;
    int64_t least = INT64_MAX;
    for (int32_t n = 0; n < 9; n++) {
        const int32_t near_i = i + n % 3 - 1, near_j = j + n / 3 - 1;
        const int64_t distance = pp_distance_squared(
            (pp_vec2){pp_tile_centre(near_i), pp_tile_centre(near_j)}, pp_plan(at));
        const int32_t node =
            distance < least ? walk_to_centre(mover, motion, near_i, near_j) : PP_NONE;
        if (node == PP_NONE) continue;
        nearest = node;
        least = distance;
    }
    return nearest;
}

int32_t pp_search_start(const pp_mover *mover, pp_vec3 at)
{
    const pp_scene empty = {mover->scene->level, mover->scene->walls, NULL};
    return pp_search_start_in_crowd(&(pp_mover){&empty, mover->type, PP_NONE}, at);
}
