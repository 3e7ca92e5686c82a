// Which door a body can work, and whether it can shut.
#pragma once

#include "common/space/scene.h"

enum { PP_DOOR_REACH = PP_FIXED(3, 2) };

/// The standing door, open or shut, whose nearest point is closest to the body's axis, within
/// PP_DOOR_REACH and at the body's heights. PP_NONE if there is none.
int32_t pp_door_in_reach(const pp_scene *scene, const pp_cylinder *body);

/// Whether any living body is where the wall would stand.
bool pp_wall_is_occupied(const pp_scene *scene, int32_t wall);
