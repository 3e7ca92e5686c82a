// Lists of the bodies and walls that each slash is done with, in one pool.
#pragma once

#include "server/sim/workings.h"

/// `copy` is the copy that met the body with this id, or PP_NONE for the wall with this index.
bool pp_marks_have(const pp_workings *workings, int32_t first, uint32_t what, int32_t copy);

/// Adds to the front of a list. False when the pool is full.
bool pp_marks_add(pp_workings *workings, int32_t *first, uint32_t what, int32_t copy);

void pp_marks_release(pp_workings *workings, int32_t first);
