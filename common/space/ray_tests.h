// One ray against one thing. Each test replaces `first` if the ray meets the thing before it, and
// the order of the tests makes no difference.
#pragma once

#include "common/space/trace.h"

/// No further test can change the answer.
static inline bool pp_ray_is_settled(const pp_ray *ray, const pp_contact *first)
{
    return ray->kind == PP_RAY_SIGHT && first->part != PP_NEVER;
}

void pp_ray_test_segment(const pp_scene *scene, const pp_ray *ray, const pp_segment *segment,
                         pp_contact *first);

void pp_ray_test_circle(const pp_scene *scene, const pp_ray *ray, int32_t wall, pp_contact *first);

void pp_ray_test_solid(const pp_ray *ray, const pp_solid *solid, pp_contact *first);

void pp_ray_test_edge(const pp_terrain *terrain, const pp_ray *ray, pp_contact *first);
