// A player that is a program. It knows only what its session is sent, and tells the time by the
// views' ticks, so equal seeds and equal messages give equal orders.
#pragma once

#include "client/session.h"

/// Memory for path searches, which the bots of one thread share: one piece for each level in use.
/// Give their sessions one `pp_content_cache` too, so that they have the same level.
typedef struct pp_bot_scratch pp_bot_scratch;

/// NULL when out of memory.
pp_bot_scratch *pp_bot_scratch_create(void);

/// Destroy the bots that use it first. `scratch` may be NULL.
void pp_bot_scratch_destroy(pp_bot_scratch *scratch);

typedef struct pp_bot pp_bot;

/// Borrows `scratch` for its life. NULL when out of memory.
pp_bot *pp_bot_create(uint64_t seed, pp_bot_scratch *scratch);

/// `bot` may be NULL.
void pp_bot_destroy(pp_bot *bot);

/// Takes the session's unread events and gives orders to each of its player's units. Call it
/// between receiving and `pp_session_update`, always with the same session; it thinks 20 times
/// in a second of the match, and otherwise returns at once. Its work does not grow with the map's
/// size. When memory runs out it ends the session.
void pp_bot_think(pp_bot *bot, pp_session *session);

/// Counted from the events that the bot was sent, so without hits on what its team did not see.
typedef struct pp_bot_tally {
    /// By anyone on anything.
    int64_t hits_seen;
    /// The rest is what its own units did. Hits are on units, and swats on bodies of no team.
    int64_t hits[PP_WEAPON_KIND_COUNT];
    int64_t swats, kills, deaths, jumps, arrivals, doors_opened, doors_shut;
} pp_bot_tally;

pp_bot_tally pp_bot_tally_of(const pp_bot *bot);

void pp_bot_tally_add(pp_bot_tally *sum, const pp_bot_tally *more);

typedef struct pp_bot_name {
    char text[PP_MAX_PLAYER_NAME + 1];
} pp_bot_name;

/// "bot-1" for number 0, and so on.
pp_bot_name pp_bot_name_of(int32_t number);

/// For a bot's session: marked as a bot's, and without prediction. It borrows `name`.
pp_session_def pp_bot_session_def(const pp_bot_name *name, pp_content_cache *cache);
