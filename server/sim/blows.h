// What slashes and sector swings share: shelter, wear on walls, and recoil.
#pragma once

#include "server/sim/area.h"
#include "server/sim/workings.h"

typedef enum pp_shelter { PP_EXPOSED, PP_BEHIND_WALL, PP_SAVED_BY_ROLL } pp_shelter;

/// Traces the level line from the attacker's axis at `from` to a target's, and reports its rolls.
pp_shelter pp_blow_shelter(pp_world *world, const pp_shot *shot, pp_vec3 from, int32_t slot);

/// One copy of a blow at one moment.
typedef struct pp_blow {
    const pp_shot *shot;
    /// The attacker's type, and its feet when it fired.
    const pp_unit_type *type;
    pp_vec3 feet;
    pp_box bounds;
    /// The part of the blow between two heights, or NULL. `*z` is where to trace to it.
    const pp_area *(*slice)(void *context, pp_fixed bottom, pp_fixed top, pp_fixed *z);
    void *context;
} pp_blow;

/// The nearest point at which a blow has touched something to push off.
typedef struct pp_purchase {
    bool found;
    pp_vec2 at;
} pp_purchase;

/// Adds the breakable walls that the blow touches and reaches to `struck_walls`. If `purchase` is
/// not NULL, brings it up to date with those walls and faces that are higher than a step.
void pp_blow_meet_walls(pp_world *world, const pp_blow *blow, pp_purchase *purchase);

/// The next wall of `struck_walls`, which it removes, or PP_NONE.
int32_t pp_take_struck_wall(pp_world *world);

/// Wears a wall at its point nearest `from`.
void pp_blow_wear_wall(pp_world *world, const pp_shot *shot, int32_t wall, pp_vec3 from);

bool pp_has_recoil(const pp_weapon *weapon);

/// Pushes the attacker, if it is alive, away along a direction.
void pp_recoil(pp_world *world, const pp_shot *shot, pp_dir2 away);
