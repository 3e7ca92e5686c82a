// Shots and bodies shut in a random room, to see whether any gets out.
#pragma once

#include <stdint.h>

typedef struct pp_room_trial {
    int64_t ricochets;
    /// Events and bodies that were found outside the room.
    int64_t leaks;
} pp_room_trial;

/// Hitscan and bullets of up to 1,000 ricochets, many aimed straight at corners.
pp_room_trial pp_shoot_in_room(uint64_t seed, int32_t volleys);

/// Bodies of several sizes that walk, jump, and are flung at up to the greatest speed.
pp_room_trial pp_fling_in_room(uint64_t seed, int32_t ticks);
