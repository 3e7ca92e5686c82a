// Who sees whom.
#pragma once

#include "common/base/angle.h"
#include "common/space/scene.h"

typedef struct pp_looker {
    const pp_unit_type *type;
    /// The centre of its feet.
    pp_vec3 at;
    pp_angle aim;
} pp_looker;

static inline pp_vec3 pp_eye_of(const pp_looker *looker)
{
    return pp_at_height(pp_plan(looker->at), looker->at.z + looker->type->eye);
}

/// Whether nothing opaque touches the line. The same in both directions.
bool pp_line_is_clear(const pp_scene *scene, pp_vec3 a, pp_vec3 b);

/// Range, field of view, and a clear line between the eyes or either pair of shoulders.
bool pp_sees(const pp_scene *scene, const pp_looker *viewer, const pp_looker *target);

/// Range, field of view, and a clear line from the eye.
bool pp_sees_point(const pp_scene *scene, const pp_looker *viewer, pp_vec3 point);

/// Whether the viewer sees where a wall stands, whatever the wall's own state: an open door or a
/// breach is seen like a shut one.
bool pp_sees_wall(const pp_scene *scene, const pp_looker *viewer, int32_t wall);
