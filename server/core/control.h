// What an operator may ask of a core.
#pragma once

#include "server/core/core.h"

/// Why a match or a player was not taken.
typedef struct pp_denial {
    pp_rebuff rebuff;
    pp_error why;
} pp_denial;

pp_census pp_core_census(const pp_core *core);

/// Whether a match of this name belongs to this core, and not to another shard's.
bool pp_core_hosts(const pp_core *core, const char *name);

/// Fills in `pp_core_match_count` of them.
void pp_core_list(const pp_core *core, pp_match_summary *summaries);

/// False if there is no such match.
bool pp_core_describe(const pp_core *core, const char *name, pp_match_summary *summary);

/// Fills in as many as the match's summary counts.
void pp_core_list_players(const pp_core *core, const char *name, pp_player_summary *players);

/// Starts a match that is not running. It waits `empty_ms` for its first client.
bool pp_core_start_match(pp_core *core, int64_t now_us, const char *name, const char *map,
                         const char *rules, pp_denial *denial);

/// Each is false if there is no such match or player.
bool pp_core_end_match(pp_core *core, const char *name);
bool pp_core_kick(pp_core *core, const char *name, int32_t player);

/// No match starts from here on. Each ends with its round, or when no outside player is left.
void pp_core_drain(pp_core *core);

/// Ends every match now, and starts no more. `save` leaves their replays open to be resumed.
void pp_core_clear(pp_core *core, bool save);
