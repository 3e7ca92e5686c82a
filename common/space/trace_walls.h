// A ray against the walls and the map's edges. Both forms give the same contact.
#pragma once

#include "common/space/trace.h"

void pp_trace_walls(const pp_scene *scene, const pp_ray *ray, pp_contact *first);

/// Call it only where the index has sieves.
void pp_trace_walls_avx2(const pp_scene *scene, const pp_ray *ray, pp_contact *first);
