// The commonest tick of a bullet: straight through a clearing, with nobody near.
#pragma once

#include "server/sim/workings.h"

/// Flies bullets by a tick, just as each one's single chord would, up to `end` or the first for
/// which it is not that simple. Returns that one, whose `cruise` is then void.
///
/// @param time  A tick, in 2^-32 of a second.
pp_bullet *pp_bullets_cruise(const pp_world *world, pp_bullet *bullet, const pp_bullet *end,
                             int64_t time);
