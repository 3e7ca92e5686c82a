// A minute of the standard match against ten: recording, verifying, seeking and opening.
#pragma once

#include <stdbool.h>

/// Adds the time and the memory of each to the report. False if any gave a wrong answer.
bool pp_compare_replay_lengths(void);
