// Bodies coming and going.
#pragma once

#include "common/space/stance.h"
#include "server/sim/workings.h"

/// The ruling's type, team and player must be valid.
void pp_body_spawn(pp_world *world, const pp_ruling *ruling);

void pp_body_remove(pp_world *world, pp_body *body);

/// Both take a living body, and any values.
void pp_body_teleport(pp_world *world, pp_body *body, pp_vec3 at);
void pp_body_push(pp_body *body, pp_vec2 push);

/// Tells the crowd where a living body now is.
void pp_body_join_crowd(pp_world *world, const pp_body *body);

/// Takes a body out of play and leaves it in its slot.
void pp_body_stop(pp_world *world, pp_body *body);

/// Those that may be over or under a body at `at`. Use with `pp_next_blocker`.
static inline pp_crowd_query pp_blockers_at(const pp_mover *mover, pp_vec3 at)
{
    return pp_blockers_near(mover, pp_box_around(pp_plan(at), pp_plan(at), mover->type->radius));
}

static inline bool pp_bodies_share_a_column(const pp_world *world, const pp_body *a,
                                            const pp_body *b)
{
    return pp_overlaps(pp_plan(a->motion.at), pp_plan(b->motion.at),
                       (int64_t)pp_body_type(world, a)->radius + pp_body_type(world, b)->radius);
}
