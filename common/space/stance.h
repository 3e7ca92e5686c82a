// What each thing near a body is to it: underfoot, in the way or overhead.
#pragma once

#include "common/space/motion.h"
#include "common/space/sweep.h"

/// No head goes above the one and no feet below the other, so that heights fit in 32 bits.
enum { PP_SKY = 30000 * PP_ONE, PP_ABYSS = -20000 * PP_ONE };

typedef struct pp_stance {
    const pp_mover *mover;
    /// The centre of its feet.
    pp_vec3 at;
    /// It gets onto any surface up to this height, and passes under anything from `head` up.
    int64_t climb, head;
    /// The rise between two surfaces that it can walk.
    pp_fixed step;
} pp_stance;

static inline pp_stance pp_stance_of(const pp_mover *mover, pp_vec3 at, bool grounded)
{
    const pp_unit_type *type = mover->type;
    const pp_fixed step = pp_max(type->step + PP_SLOP, PP_SEAM);
    return (pp_stance){mover, at, (int64_t)at.z + (grounded ? step : PP_SEAM),
                       (int64_t)at.z + type->height - PP_SLOP, step};
}

/// Whether the solid's top is below the body, or can be walked onto by way of nearer surfaces.
bool pp_is_underfoot(const pp_stance *stance, const pp_solid *solid);

static inline bool pp_solid_is_in_way(const pp_stance *stance, const pp_solid *solid)
{
    return pp_solid_bottom(solid, pp_plan(stance->at)) < stance->head &&
           !pp_is_underfoot(stance, solid);
}

/// True only if all terrain under the body, from its place to `to`, is the clearings' floor and
/// is underfoot.
static inline bool pp_is_over_level_floor(const pp_stance *stance, pp_vec2 to)
{
    const pp_clearings *clearings = &stance->mover->scene->level->clearings;
    return clearings->floor <= stance->climb &&
           pp_clearing_holds(&clearings->level, pp_plan(stance->at), to,
                             stance->mover->type->radius);
}

/// Whether a body with its feet at `z` steps over a wall with this top.
static inline bool pp_clears(const pp_unit_type *type, pp_fixed z, pp_fixed wall_top)
{
    return wall_top != PP_NO_TOP && wall_top <= (int64_t)z + type->step + PP_SLOP;
}

static inline bool pp_wall_is_in_way(const pp_stance *stance, const pp_wall_traits *traits)
{
    return traits->bottom < stance->head &&
           !pp_clears(stance->mover->type, stance->at.z, traits->top);
}

static inline bool pp_body_is_in_way(const pp_stance *stance, const pp_cylinder *other)
{
    return other->at.z < stance->head && other->at.z + other->height > stance->climb;
}

/// The bodies near a box that can block the mover. Use with `pp_next_blocker`.
static inline pp_crowd_query pp_blockers_near(const pp_mover *mover, pp_box box)
{
    return pp_crowd_near(mover->type->solid ? mover->scene->crowd : NULL, box);
}

/// True only if no body can block the mover between two points.
static inline bool pp_has_elbow_room(const pp_mover *mover, pp_vec2 from, pp_vec2 to)
{
    const pp_crowd *crowd = mover->scene->crowd;
    return !crowd || !mover->type->solid ||
           pp_crowd_is_clear(crowd, from, to, mover->type->radius, mover->slot);
}

/// The next one's slot, or PP_NONE.
static inline int32_t pp_next_blocker(const pp_mover *mover, pp_crowd_query *query)
{
    for (int32_t slot; (slot = pp_crowd_next(query)) >= 0;)
        if (slot != mover->slot && query->crowd->members[slot].shape.solid) return slot;
    return PP_NONE;
}

bool pp_is_too_steep(const pp_unit_type *type, const pp_solid *solid);

/// The storey that a body standing at a tile's centre is on, or NULL. A wide one may be held a
/// little above it by the tiles around.
const pp_solid *pp_storey_stood_on(const pp_mover *mover, pp_vec3 at);

/// What is under and over a footprint.
typedef struct pp_footing {
    /// Where the feet would stand, or PP_NO_BOTTOM.
    pp_fixed ground;
    pp_fixed ceiling;
    /// The solids that they belong to; NULL for a body or a wall.
    const pp_solid *support, *roof;
    /// The top of the highest wall that the body is passing over, or PP_NO_BOTTOM.
    pp_fixed wall_below;
} pp_footing;

/// The footing at `at` of a body that has come there from `stance`.
pp_footing pp_footing_at(const pp_stance *stance, pp_vec2 at);
