// Finding the doors on a way, and opening one without shutting it on somebody else.
#pragma once

#include "client/bots/mind.h"

/// A standing door that a walk between two storeys side by side touches, or PP_NONE. With
/// `shut_only`, one that is known to be open does not count.
int32_t pp_bot_door_between(const pp_thought *thought, const pp_solid *from, const pp_solid *to,
                            bool shut_only);

enum { PP_MOST_DOORWAYS = 16 };

/// A door, as a straight walk through its middle between the nodes on its two sides.
typedef struct pp_doorway {
    int32_t door;
    pp_vec2 sides[2];
    int32_t nodes[2];
} pp_doorway;

/// The doors nearby that the unit can steer through, up to PP_MOST_DOORWAYS. `opened` has them
/// open.
int32_t pp_bot_find_doorways(const pp_thought *thought, const pp_scene *opened,
                             pp_doorway *doorways);

bool pp_bot_door_is_shut(const pp_thought *thought, int32_t door);

/// Whether `use` would open a door from where the unit stands.
bool pp_bot_can_open(const pp_thought *thought);

/// Uses the door of the unit's leg, if it is the unit's turn.
void pp_bot_open_door(pp_thought *thought);
