// Where a unit goes in its turn: a line of fire, cover, and otherwise towards the enemy.
#pragma once

#include "client/advice.h"
#include "client/bots/mind.h"

typedef struct pp_ground_choice {
    /// An index of the answer's tiles; 0 is to stay.
    int32_t tile;
    /// The next step of its way is through a shut door.
    bool at_door;
} pp_ground_choice;

pp_ground_choice pp_bot_choose_ground(pp_thought *thought, const pp_reach_answer *reach,
                                      int32_t action_points);
