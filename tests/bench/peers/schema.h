// @colyseus/schema, which is given a recording of the match that Parapet has just sent.
#pragma once

#include "tests/wire/standard_bytes.h"

/// The mean bytes per tick of each. False unless both clients saw the truth, within one precision.
bool pp_schema_compare(int32_t age_ticks, double *our_bytes, double *their_bytes);
