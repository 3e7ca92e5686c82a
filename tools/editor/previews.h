// A shot, a field of view and a path, worked out by the code that plays a match.
#pragma once

#include "common/base/json_writer.h"
#include "common/space/scene.h"

typedef struct pp_preview {
    const pp_scene *scene;
    /// NULL takes the first of the squad, and its first weapon that flies.
    const char *unit, *weapon;
    /// Where the unit stands, and where it aims, looks or goes.
    pp_vec2 from, to;
    /// Each end is on the storey nearest its height, so PP_NO_BOTTOM picks the lowest.
    pp_fixed from_z, to_z;
    /// Degrees.
    pp_fixed pitch;
    uint64_t seed;
} pp_preview;

// Each adds members to the open object, or none if it fails.

/// "weapon", and "legs": [{"from", "to", "end"}], where "end" is an event's name.
bool pp_preview_shot(const pp_preview *preview, pp_json *json, pp_arena *arena, pp_error *error);

/// "rows" of square cells of side "cell", from the corner "at". A cell is "1" where a body like the
/// viewer's would be seen, on the storey nearest the viewer's own.
bool pp_preview_sight(const pp_preview *preview, pp_json *json, pp_arena *arena, pp_error *error);

/// "steps", "cost", and the centres of the tiles as "points".
bool pp_preview_path(const pp_preview *preview, pp_json *json, pp_arena *arena, pp_error *error);
