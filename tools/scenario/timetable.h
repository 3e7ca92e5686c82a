// A scenario's script as orders, tick by tick. A repeated cue is never written out.
#pragma once

#include "common/base/arena.h"
#include "common/model/command.h"
#include "common/model/scenario.h"

typedef struct pp_timetable {
    const pp_scenario *scenario;
    /// Each cue's next run, in a heap with the soonest first.
    struct pp_cue_run *runs;
    int32_t run_count;
} pp_timetable;

/// Borrows `scenario`. False when out of memory.
bool pp_timetable_create(pp_timetable *timetable, const pp_scenario *scenario, pp_arena *arena);

/// The next cue that is due by this tick, in the script's order, or NULL.
const pp_cue *pp_timetable_next(pp_timetable *timetable, uint32_t tick);

pp_order pp_cue_order(const pp_cue *cue, pp_id body);
