// The vocabulary of turn-based play. docs/turns.md has its rules.
#pragma once

#include "common/base/fixed.h"

enum { PP_MAX_MOVE_POINTS = 64, PP_MAX_ACTION_POINTS = 100 };

typedef enum pp_turn_order { PP_TURNS_BY_TEAM, PP_TURNS_BY_INITIATIVE } pp_turn_order;

typedef struct pp_turn_rules {
    pp_turn_order order;
    /// The longest turn; 0 is no limit.
    int64_t time_us;
    /// How long things may keep moving before they are stopped. From 0.1 to 60 seconds.
    int64_t settle_us;
    /// How many must be ready before play starts. 0 is no lobby.
    int32_t min_players;
    /// How long the lobby then waits for the rest; 0 is for ever.
    int64_t lobby_us;
    /// The action points that it takes to work a door.
    int32_t door_points;
} pp_turn_rules;

typedef enum pp_turn_phase {
    PP_TURN_LOBBY,
    /// The next action would start at once.
    PP_TURN_WAITING,
    /// An action is playing out.
    PP_TURN_PLAYING_OUT,
    /// The round is over, or there is no unit to take a turn.
    PP_TURN_NOBODY,
} pp_turn_phase;

extern const struct pp_record pp_turn_rules_record;
