// Where units enter a level.
#pragma once

#include "server/sim/world.h"

/// Built once for a level, then shared read-only by its matches.
typedef struct pp_spawns {
    /// The map's or, if it has none, floor tiles that are far apart and connected. At least one.
    const pp_spawn *items;
    int32_t count;
    /// The level as a round finds it, without bodies.
    pp_scene fresh;
} pp_spawns;

/// Fails, naming the entry, if a spawn or prop of the map has no room, or if there is nowhere to
/// stand. Borrows `level`.
bool pp_spawns_build(pp_spawns *spawns, const pp_level *level, pp_arena *arena, pp_error *error);

/// One of the team's spawns that is far from `enemies`; `roll` picks among those about as far.
const pp_spawn *pp_spawns_choose(const pp_spawns *spawns, int32_t team, const pp_vec2 *enemies,
                                 int32_t enemy_count, uint64_t roll);
