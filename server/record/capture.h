// Between a world and a frame.
#pragma once

#include "protocol/replay/frame.h"
#include "server/sim/world.h"

/// Replaces the frame with the world as it is, and leaves the roles and the seats empty.
///
/// @param input, events  Of the step that led here; NULL for none.
void pp_frame_capture(pp_frame *frame, const pp_world *world, const pp_input *input,
                      const pp_events *events);

/// Makes a world look as a checked frame says, for sight and for showing. It must not be stepped.
///
/// @param ticks  What the world's `tick` is to be; the frame's other times shift with it.
void pp_frame_pose(const pp_frame *frame, pp_world *world, uint32_t ticks);
