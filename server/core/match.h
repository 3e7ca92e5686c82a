// A match's life, from its first join until it is empty.
#pragma once

#include "server/core/state.h"

/// NULL if there is none.
pp_match *pp_match_find(const pp_core *core, const char *name);

/// It takes over the game, and gives it back if it returns NULL for lack of memory.
pp_match *pp_match_create(pp_core *core, const char *name, const pp_game *game);

/// Lets it stand empty for a while, until its first client comes.
void pp_match_await_clients(pp_match *match);

/// Starts a dormant match's clocks afresh: no client could reach it while others were resumed.
void pp_match_wake(pp_match *match);

pp_match_summary pp_match_summarize(const pp_match *match);

/// Sends away whoever is left, with this code and reason, and frees the match.
void pp_match_end(pp_match *match, const char *code, const char *reason);

/// When its next tick is due.
int64_t pp_match_due_us(const pp_match *match);

/// Runs one tick and sends it out. False if the referee has a fault, or memory runs out; the match
/// must then end.
bool pp_match_tick(pp_match *match);
