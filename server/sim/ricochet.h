// How a surface turns a bullet.
#pragma once

#include "server/sim/world.h"

/// Turns and slows the bullet off a surface with this normal. False if it is absorbed instead: by
/// the surface, for want of ricochets, or because it would have no speed left.
bool pp_ricochet(const pp_world *world, pp_bullet *bullet, const pp_wall_traits *traits,
                 pp_dir3 normal);
