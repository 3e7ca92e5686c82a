// Which body plays each of a scenario's units, through deaths and respawns.
//
// The body of a unit with no player has the unit's index as its `squad_place`.
#pragma once

#include "common/model/scenario.h"
#include "server/sim/world.h"

/// A unit as it last was. It outlasts its body, with no `hp`.
typedef struct pp_role {
    const char *name;
    pp_id body;
    /// The one before, whose shots may still be flying.
    pp_id former_body;
    pp_vec3 at;
    pp_vec2 push;
    int32_t hp;
} pp_role;

typedef struct pp_cast {
    const pp_world *world;
    pp_role *roles;
    /// The same, sorted by name.
    const pp_role **by_name;
    /// The players' squads follow the first `actor_count`.
    int32_t count, actor_count;
} pp_cast;

/// `spawns` puts down each unit in turn, in an empty world.
bool pp_cast_create(pp_cast *cast, const pp_scenario *scenario, const pp_ruling *spawns,
                    const pp_world *world, pp_arena *arena, pp_error *error);

/// Call after each step.
void pp_cast_update(pp_cast *cast);

/// NULL for a body that is no unit's, such as a prop.
const pp_role *pp_cast_role(const pp_cast *cast, pp_id id);

/// The role at a place of a player's squad or, with no player, of the scenario's units.
static inline pp_role *pp_cast_role_at(const pp_cast *cast, int32_t player, int32_t place)
{
    if (player == PP_NONE) return &cast->roles[place];
    return &cast->roles[cast->actor_count + player * cast->world->rules->squad_size + place];
}
