// A map and rules as MessagePack: what a client is sent on joining, and what a replay starts with.
// docs/protocol-content.md gives the format.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"
#include "common/model/map.h"
#include "common/model/rules.h"

/// Each writes one MessagePack map, as much of it as fits, and returns its whole size; so a call
/// with no room measures it. Equal content gives equal bytes.
size_t pp_map_encode(const pp_map *map, uint8_t *bytes, size_t capacity);
size_t pp_rules_encode(const pp_rules *rules, uint8_t *bytes, size_t capacity);

/// Any bytes are safe, and what is accepted keeps every range that the model states. The result
/// lives in `arena`, borrows nothing from `bytes`, and takes memory in proportion to `size`.
bool pp_map_decode(const uint8_t *bytes, size_t size, pp_arena *arena, pp_map *map,
                   pp_error *error);
bool pp_rules_decode(const uint8_t *bytes, size_t size, pp_arena *arena, pp_rules *rules,
                     pp_error *error);
