// Walking from centre to centre.
#pragma once

#include "common/space/motion.h"

/// The next stride that the intent gives a body on the ground: its guide's or, in grid movement,
/// the one that its `move` points along.
pp_stride pp_stride_choose(const pp_mover *mover, const pp_motion *motion, const pp_intent *intent);

/// Whether the body has come up against the rise that its stride must jump.
bool pp_stride_needs_jump(const pp_mover *mover, const pp_motion *motion);

/// Walks `distance` along its stride and those that follow. Returns whether it was held up.
bool pp_stride_walk(const pp_mover *mover, pp_motion *motion, const pp_intent *intent,
                    pp_fixed distance);

/// Whether another body stands on a node or is striding to it.
bool pp_node_is_taken(const pp_mover *mover, int32_t node);
