// Plays a scenario: its units and its script become the inputs of a world.
#pragma once

#include "server/referee/referee.h"
#include "server/script/script.h"
#include "tools/scenario/cast.h"
#include "tools/scenario/timetable.h"

/// It points into itself, so it stays where it was started.
typedef struct pp_run {
    /// The scenario's, with as many teams as its units name.
    pp_rules rules;
    pp_level level;
    pp_world *world;
    pp_cast cast;
    /// What the last step was given.
    pp_input input;

    int64_t tick_count;
    pp_timetable timetable;
    pp_spawns spawns;
    /// NULL without a mode.
    pp_referee *referee;
    /// NULL unless the rules name one. It needs all of a step's events at once.
    pp_script *script;
    pp_events events;
    /// Of `pp_custom_message`, for the coming tick.
    pp_buffer messages;
    /// Ticks since the round ended, with the one that ended it.
    int32_t ticks_over;
    /// Why the last step failed.
    pp_error fault;
    pp_rulings rulings;
    pp_order *orders;
    int32_t order_capacity;
    pp_arena *arena;
} pp_run;

/// Borrows `scenario` and `arena`. An error's message starts with the place in the scenario. What a
/// script prints goes to standard error.
bool pp_run_start(pp_run *run, const pp_scenario *scenario, uint64_t seed, pp_arena *arena,
                  pp_error *error);

/// Needed only if the rules name a script, and then even after a failure.
void pp_run_stop(pp_run *run);

/// The time is up, or the referee has ended the round.
bool pp_run_is_over(const pp_run *run);

/// Runs one tick. False, with `fault` set, if the script fails or memory runs out.
bool pp_run_step(pp_run *run, pp_events *events);
