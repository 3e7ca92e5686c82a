// What a world holds for turn-based play. In real time it is always nobody's turn.
#pragma once

#include "common/model/command.h"
#include "common/model/turn.h"

enum { PP_MAX_WAITING_ACTIONS = 64 };

/// A unit's part in the turns.
typedef struct pp_allowance {
    pp_fixed move;
    int32_t action;
    /// It has yet to have its turn in this cycle.
    bool due;
    /// It may be given orders.
    bool active;
    /// It is on overwatch, with `watch_weapon`.
    bool watching;
    int32_t watch_weapon;
} pp_allowance;

typedef struct pp_turn_state {
    pp_turn_phase phase;
    /// Of the cycle in which every unit has one turn, from 1 in each round; and that round.
    int32_t number, round;
    /// Whose turn it is, or PP_NONE. `unit` is set only under initiative.
    int32_t team;
    pp_id unit;
    /// The turn, or the lobby, ends with the tick `deadline`.
    bool timed;
    uint32_t deadline;

    /// Whose action is playing out.
    pp_id actor;
    /// The actor stands on a tile of its path, for those on overwatch to fire.
    bool halted;
    /// How long things have been moving since the action began or took its last step.
    int32_t unrest_ticks;
    /// Oldest first. Each has one action, or else an aim and a pitch to take.
    pp_order waiting[PP_MAX_WAITING_ACTIONS];
    int32_t waiting_count;
} pp_turn_state;
