// The content that a client is sent: one MessagePack array of the map and the rules.
#pragma once

#include "protocol/content_codec.h"
#include "protocol/reader.h"

/// Encodes into `arena`. The data is NULL when out of memory.
pp_bytes pp_content_pack(const pp_map *map, const pp_rules *rules, pp_arena *arena);

/// Any bytes are safe. The results live in `arena`.
bool pp_content_unpack(pp_bytes content, pp_arena *arena, pp_map *map, pp_rules *rules,
                       pp_error *error);
