// What a core holds. Private to this folder.
#pragma once

#include "protocol/inbox.h"
#include "server/core/briefing.h"
#include "server/core/core.h"
#include "server/core/echo.h"
#include "server/core/feed.h"
#include "server/core/mail.h"
#include "server/referee/referee.h"

#include <sys/queue.h>

enum {
    /// Matches start their ticks at this many evenly spaced moments.
    PP_STAGGER = 8,
    PP_KEY_DIGEST_BYTES = 16,
};

typedef enum pp_seat_stage {
    PP_SEAT_FREE,
    /// Its client is loading the map, and the world does not know of it.
    PP_SEAT_RESERVED,
    /// The next step adds the player.
    PP_SEAT_ENTERING,
    PP_SEAT_PLAYING,
    /// The next step removes the player.
    PP_SEAT_LEAVING,
} pp_seat_stage;

/// A player's place in a match. It outlasts a connection.
typedef struct pp_seat {
    pp_seat_stage stage;
    int32_t team;
    bool bot, in_house;
    char name[PP_MAX_PLAYER_NAME + 1];
    /// The resume key itself is kept nowhere.
    uint8_t key_digest[PP_KEY_DIGEST_BYTES];
    /// NULL while the player is away.
    pp_connection *connection;
    int64_t away_since_us;
    /// What its present connection last said in the lobby.
    bool ready;
    /// For `pp_core_may_spend`: on questions, and on custom messages.
    int64_t asked_until_us, mailed_until_us;
    pp_inbox *inbox;
    /// NULL until it enters.
    pp_feed *feed;
    pp_sender *sender;
} pp_seat;

typedef struct pp_match {
    LIST_ENTRY(pp_match) in_core;
    pp_core *core;
    const pp_game *game;
    char name[PP_MAX_MATCH_NAME + 1];
    pp_arena arena;

    /// The next tick is due `beat` and `phase` / PP_STAGGER ticks after time's origin.
    int64_t beat;
    int32_t phase;
    /// Of the last tick.
    int64_t late_us;

    /// What clients are told that tick 0 is called.
    uint32_t first_tick;
    /// NULL unless it is being recorded.
    pp_recorder *recorder;

    pp_world *world;
    pp_referee *referee;
    /// NULL unless the rules name one.
    pp_script *script;
    /// In turn-based play, where chances are measured.
    pp_world *trial;
    /// The coming step's input, and the last step's events.
    pp_rulings rulings;
    pp_order *orders;
    pp_events events;
    pp_mail mail;
    /// Working space: the living body at each place of each player's squad.
    pp_id *squads;

    /// `game->max_players` of them; a seat's index is its player's.
    pp_seat *seats;
    /// Those from here on have never been used.
    int32_t seat_extent;
    int32_t *team_sizes;
    int32_t seats_taken, outsiders, spectators;
    LIST_HEAD(, pp_connection) connections;
    LIST_HEAD(, pp_feed) feeds;

    /// What spectators watch while they are held back, or NULL.
    pp_echo *echo;
    int64_t last_watched_us;

    /// Until then it does not end for being empty.
    int64_t awaited_until_us;
    /// It was resumed, and the core has not advanced since.
    bool dormant;
    /// A round has ended during a drain.
    bool last_round_over;
} pp_match;

typedef struct pp_enquiry pp_enquiry;

struct pp_connection {
    /// In its match's list, or before that in the core's.
    LIST_ENTRY(pp_connection) in_list;
    pp_core *core;
    const pp_transport *transport;
    void *peer;
    char address[48];
    int64_t heard_us;
    /// For `pp_core_may_spend`, on messages.
    int64_t spent_until_us;
    int32_t round_trip_ms;

    /// NULL until its hello.
    pp_match *match;
    /// NULL for a spectator.
    pp_seat *seat;
    int32_t team, send_every;
    pp_encoding encoding;
    size_t content_sent;
    /// Borrowed from the seat, if it has one. NULL until its first input.
    pp_feed *feed;
    pp_sender *sender;
    pp_briefing briefing;
    /// NULL while no question of its waits.
    pp_enquiry *enquiry;
    bool told_of_delay;
    int64_t next_drop_notice_us;
    /// On a lossless link: the tick of the newest delta sent, and of the newest that it has taken.
    bool sent_a_delta;
    uint32_t sent_tick, taken_tick;
    /// From the tick of a view to the tick of the orders given on its arrival: smoothed, in 256ths.
    int32_t latency;
};

/// The ticks of the present second, and how many seconds before it in a row ran late.
typedef struct pp_load {
    int64_t since_us, ticks, late_us;
    int32_t bad_windows;
} pp_load;

struct pp_core {
    pp_core_def def;
    int64_t now_us, next_warning_us;
    LIST_HEAD(, pp_connection) strangers;
    LIST_HEAD(, pp_match) matches;
    int32_t match_count, matches_in_phase[PP_STAGGER];
    uint64_t matches_made, keys_made;
    TAILQ_HEAD(, pp_enquiry) enquiries;
    int64_t next_answer_us;
    pp_census census;
    pp_load load;
    bool draining;
};

static inline const pp_rules *pp_match_rules(const pp_match *match)
{
    return match->game->level.rules;
}

/// The tick that the next step runs, as clients call it.
static inline uint32_t pp_match_next_tick(const pp_match *match)
{
    return match->world->tick + match->first_tick;
}

/// The map and the rules, in the form that this client is sent.
static inline pp_bytes pp_connection_content(const pp_connection *connection)
{
    const pp_game *game = connection->match->game;
    return connection->transport->json ? game->content_json : game->content;
}

static inline bool pp_core_has_waited(const pp_core *core, int64_t since_us, int32_t duration_ms)
{
    return core->now_us - since_us >= (int64_t)duration_ms * 1000;
}

/// Holds a client to a rate. Each act moves `*spent_until_us` on by its cost, and is refused if
/// that would be more than `burst_us` ahead of the present.
static inline bool pp_core_may_spend(const pp_core *core, int64_t *spent_until_us, int64_t cost_us,
                                     int64_t burst_us)
{
    const int64_t until_us = pp_max64(*spent_until_us, core->now_us) + cost_us;
    if (until_us - core->now_us > burst_us) return false;
    *spent_until_us = until_us;
    return true;
}

static inline int64_t pp_core_read_clock(const pp_core *core)
{
    return core->def.clock_us ? core->def.clock_us() : core->now_us;
}
