// A scenario's players: when they come and go, and what they send.
#pragma once

#include "common/model/scenario.h"
#include "server/referee/docket.h"

/// The most rulings that `pp_attendance_rule` adds.
int32_t pp_attendance_most_rulings(const pp_scenario *scenario);

/// Adds the joins and leaves of a tick.
void pp_attendance_rule(const pp_scenario *scenario, uint32_t tick, pp_rulings *rulings);

/// For a cue that sends.
pp_custom_message pp_cue_message(const pp_cue *cue);
