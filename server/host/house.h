// Bots inside the server. They are ordinary clients of the default match on a link in memory, so
// they know only what they are sent. When it ends or its script fails, they start the next.
#pragma once

#include "server/core/core.h"

typedef struct pp_house pp_house;

/// Connects `count` bots to `core`. NULL when out of memory.
pp_house *pp_house_create(pp_core *core, int64_t now_us, int32_t count, uint64_t seed);

/// Destroy the core first. `house` may be NULL.
void pp_house_destroy(pp_house *house);

/// Lets each bot think about what it has been sent, and hands the core its answers.
void pp_house_turn(pp_house *house, int64_t now_us);
