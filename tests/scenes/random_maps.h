// Maps drawn from a seed. Many coordinates are snapped to halves, since the hard cases are exact
// corners, seams and joints.
#pragma once

#include "tests/scenes/stage.h"

/// On the map, and often on the grid of halves.
pp_vec2 pp_random_point(pp_random *random, const pp_map *map);

/// Often a multiple of 45 degrees.
pp_angle pp_random_heading(pp_random *random);

/// Steps, cliffs, blocked tiles, pits, costs and platforms; with `slopes`, ramps too.
void pp_add_random_terrain(pp_stage *stage, pp_random *random, int32_t count, bool slopes);

/// Polylines and circles with every property.
void pp_add_random_walls(pp_stage *stage, pp_random *random, int32_t count);

enum { PP_ROOM_MAP_SIDE = 40, PP_MOST_ROOM_CORNERS = 24 };

/// A polygon or, with no corners, a circle.
typedef struct pp_room {
    pp_vec2 centre, corners[PP_MOST_ROOM_CORNERS];
    int32_t corner_count;
    pp_fixed radius;
} pp_room;

/// A closed outline of full cover, made of several walls, with others that join or cross it. The
/// map must be PP_ROOM_MAP_SIDE square. Its centre is inside it.
pp_room pp_add_random_room(pp_stage *stage, pp_random *random);

/// Exact. A point on the outline is not inside.
bool pp_room_holds(const pp_room *room, pp_vec2 point);
