// Fires in random closed rooms until 100 million ricochets have stayed inside, or one has not.
#include "tests/scenes/closed_room.h"
#include "tests/support/random.h"

#include <stdio.h>

enum { RICOCHETS = 100000000, VOLLEYS_PER_ROOM = 16 };

int main(void)
{
    int64_t ricochets = 0, rooms = 0;
    for (uint64_t seed = pp_test_seed(); ricochets < RICOCHETS; seed++, rooms++) {
        const pp_room_trial trial = pp_shoot_in_room(seed, VOLLEYS_PER_ROOM);
        if (trial.leaks > 0) {
            printf("a shot left its room: PP_SEED=%" PRIu64 "\n", seed);
            return 1;
        }
        ricochets += trial.ricochets;
    }
    printf("%" PRId64 " ricochets in %" PRId64 " closed rooms, with no leak\n", ricochets, rooms);
    return 0;
}
