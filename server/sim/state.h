// The world as bytes and as a hash: field by field, and the same on every platform.
#pragma once

#include "server/sim/world.h"

/// Covers everything that `pp_world_save` writes.
uint64_t pp_world_hash(const pp_world *world);

/// Returns the size of the saved world, and writes as much of it as fits. It holds the seed.
size_t pp_world_save(const pp_world *world, uint8_t *bytes, size_t capacity);

/// Replaces the state of a world with one saved from the same level and capacities. Any bytes are
/// safe; after a failure the world must be loaded again before it is stepped.
bool pp_world_load(pp_world *world, const uint8_t *bytes, size_t size, pp_error *error);
