// Says in words where two frames differ.
#pragma once

#include "protocol/replay/frame.h"

typedef struct pp_difference {
    /// Such as "body 4097: at.x is 3.25 in the file and 3.5 in the simulation".
    char text[400];
    /// Something differs beside the hash.
    bool shows;
} pp_difference;

/// Looks through the sheets before `end`, causes before effects, and then at the hashes.
///
/// @param a_is, b_is  Where each frame is from, such as "the file".
bool pp_frames_differ(const pp_frame *a, const char *a_is, const pp_frame *b, const char *b_is,
                      pp_sheet end, pp_difference *difference);
