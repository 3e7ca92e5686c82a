// A view as a scene, for asking questions about space.
#pragma once

#include "client/session.h"
#include "common/space/search.h"

/// Ready when zeroed but for `scene.level`. It takes memory when it is first asked.
typedef struct pp_surroundings {
    pp_scene scene;
    /// The scene is that of the latest view.
    bool current;
    pp_wall_state *walls;
    /// Its walls are those that differ from the map.
    pp_view shown;
    pp_crowd crowd;
    pp_search *search;
    pp_arena arena;
} pp_surroundings;

void pp_surroundings_free(pp_surroundings *around);

/// NULL when out of memory.
const pp_scene *pp_surroundings_scene(pp_surroundings *around, const pp_view *view);

/// As `pp_session_reach`.
int32_t pp_surroundings_reach(pp_surroundings *around, const pp_view *view, int32_t body,
                              int64_t max_cost, pp_reached_tile *tiles, int32_t capacity);

/// Whether the code of space can be trusted with a point that a server sent.
bool pp_level_has_point(const pp_level *level, pp_vec3 at);
