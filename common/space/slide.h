// Movement on the plan: along walls, up steps, down ramps and off ledges.
#pragma once

#include "common/space/stance.h"

/// Moves a body by `walk`, plus one tick of `*push`, which obstacles change. A body on the ground
/// follows it or leaves it. Returns whether anything was in the way.
bool pp_slide(const pp_mover *mover, pp_motion *motion, pp_vec2 walk, pp_vec2 *push);

/// The same, for a walk alone.
static inline bool pp_slide_by(const pp_mover *mover, pp_motion *motion, pp_vec2 walk)
{
    pp_vec2 no_push = {0, 0};
    return pp_slide(mover, motion, walk, &no_push);
}

/// Walks a standing body to a point a tile or two away in very short steps, which find whatever
/// would stop it at any speed. Returns whether it got there on the ground.
bool pp_creep_to(const pp_mover *mover, pp_motion *motion, pp_vec2 to);

/// Lets a standing body find that what it stood on has gone.
void pp_check_footing(const pp_mover *mover, pp_motion *motion);
