// What became of one shot, in words.
#pragma once

#include "tools/replay/file.h"

/// Prints it on standard output. False if the replay lacks that shot.
bool pp_story_tell(pp_replay *replay, uint32_t shot, pp_error *error);
