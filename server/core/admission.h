// Whether a new match may start, and with what.
#pragma once

#include "server/core/control.h"
#include "server/core/state.h"

/// Fills in the denial, and returns false.
__attribute__((format(printf, 3, 4))) bool pp_deny(pp_denial *denial, pp_rebuff rebuff,
                                                   const char *format, ...);

/// Give it to `pp_match_start` or `pp_game_give_back`. NULL if no match may start, or if there is
/// no such game.
const pp_game *pp_game_for_new_match(pp_core *core, const char *map, const char *rules,
                                     pp_denial *denial);
void pp_game_give_back(const pp_core *core, const pp_game *game);

/// Creates a match and records it. It takes over the game, even when it returns NULL.
pp_match *pp_match_start(pp_core *core, const char *name, const pp_game *game, pp_denial *denial);
