// What the log says of matches and their players.
#pragma once

#include "server/core/state.h"

/// Such as `"Ada" left: timed out`. `why` may be NULL.
void pp_chronicle_seat(const pp_match *match, const pp_seat *seat, const char *event,
                       const char *deed, const char *why);

/// The deaths and rounds of the last step.
void pp_chronicle_step(const pp_match *match);
