// Small games for targets to play.
#pragma once

#include "tests/fuzz/fuzz.h"
#include "tests/rig/rig.h"

typedef enum pp_fuzz_game {
    PP_GAME_FOG,
    PP_GAME_TURNS,
    PP_GAME_SCRIPT,
    PP_GAME_COUNT,
} pp_fuzz_game;

/// A target's `open` and `close`.
void pp_games_open(void);
void pp_games_close(void);

/// Built once, and only to be read.
const pp_rig *pp_game_model(pp_fuzz_game game);

/// A new rig for it, with no client yet.
pp_rig *pp_game_rig(pp_fuzz_game game);

/// Joins a client that walks, fires each weapon, asks questions and sends custom messages.
pp_rig_client *pp_game_join(pp_rig *rig, pp_encoding encoding);

/// Whether a level of this map is quick enough to build many times a second.
bool pp_map_is_small(const pp_map *map);

/// Whatever can be hosted must reach a client unchanged, and play. False if it cannot be hosted.
bool pp_game_try(const pp_map *map, const pp_rules *rules);
