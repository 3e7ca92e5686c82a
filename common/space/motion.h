// One tick of one body's movement. The server and a predicting client both run exactly this.
#pragma once

#include "common/space/scene.h"

/// A walk to the centre of a storey, under a goto or in grid movement.
typedef struct pp_stride {
    /// In `pp_terrain.solids`, or PP_NONE when there is no stride.
    int32_t node;
    /// It takes a jump to get there.
    bool jump;
} pp_stride;

#define PP_NO_STRIDE ((pp_stride){.node = PP_NONE})

/// All of a body's state that its movement depends on.
typedef struct pp_motion {
    /// The centre of its feet.
    pp_vec3 at;
    /// Tiles per second.
    pp_vec2 push;
    /// Upward speed in the air, in tiles per second. See `pp_fall`.
    pp_fixed rise;
    /// Ticks flown of an eased jump, or PP_NONE.
    int32_t eased_ticks;
    bool grounded;
    pp_stride stride;
} pp_motion;

/// Gives a body that has finished a stride, or has none, its next one. Called only on the ground.
typedef struct pp_guide {
    pp_stride (*next)(void *context);
    void *context;
} pp_guide;

typedef struct pp_intent {
    /// PP_ONE is full speed; anything longer is cut to that.
    pp_vec2 move;
    /// Ignored in the air.
    bool jump;
    /// If it has a function, it is followed in place of `move`.
    pp_guide guide;
} pp_intent;

/// Who is moving, and where.
typedef struct pp_mover {
    const pp_scene *scene;
    const pp_unit_type *type;
    /// Its own slot in the crowd, which it ignores, or PP_NONE.
    int32_t slot;
} pp_mover;

typedef struct pp_motion_report {
    bool jumped, landed;
    /// It has a stride and something kept it from getting nearer.
    bool stalled;
    /// Where it left the ground.
    pp_vec3 jumped_at;
} pp_motion_report;

/// A body put down with its feet at `at`. It stands if a surface is there, or within a step above.
pp_motion pp_motion_start(const pp_mover *mover, pp_vec3 at, pp_vec2 push);

/// Moves a body by one tick. It never passes through a solid, whatever its speed. The caller then
/// updates the crowd.
pp_motion_report pp_motion_tick(const pp_mover *mover, pp_motion *motion, const pp_intent *intent);

/// How far `move` takes a body in a tick, where no modifier acts and nothing is in its way.
pp_vec2 pp_plain_walk(const pp_unit_type *type, const pp_rules *rules, pp_vec2 move);

/// The modifier that acts on the body, or NULL.
static inline const pp_modifier *pp_motion_modifier(const pp_level *level, const pp_motion *motion)
{
    if (level->map->modifier_count == 0 || !motion->grounded) return NULL;
    const pp_solid *under = pp_terrain_under(&level->terrain, motion->at);
    return under && under->modifier != PP_NONE ? &level->map->modifiers[under->modifier] : NULL;
}

static inline pp_cylinder pp_cylinder_of(const pp_unit_type *type, pp_vec3 at)
{
    return (pp_cylinder){at, type->radius, type->height, type->solid};
}
