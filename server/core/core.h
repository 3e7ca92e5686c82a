// Matches and their players, with no socket, clock or file: packets and time in, packets and log
// entries out.
//
// A core belongs to one thread, and cores share nothing that changes. Times are microseconds from
// any origin, are not negative and never go back.
#pragma once

#include "common/model/view_event.h"
#include "server/core/census.h"
#include "server/core/entrant.h"
#include "server/core/game.h"
#include "server/core/log.h"
#include "server/core/replays.h"

#define PP_DEFAULT_MATCH "default"

typedef struct pp_core pp_core;
typedef struct pp_connection pp_connection;

/// How the core reaches the clients of one kind of link. None of these may call the core.
typedef struct pp_transport {
    void (*send)(void *peer, bool reliable, const void *bytes, size_t size);
    /// Deliver what was sent reliably, then hang up. The `pp_connection` is gone.
    void (*close)(void *peer);
    /// Bytes that were sent and have not arrived. The core holds back while there are many.
    size_t (*backlog)(void *peer);
    /// A hint that a send is coming. It may be NULL.
    void (*prefetch)(void *peer);
    /// Its clients run inside the server, so no spectator can be scouting against them.
    bool in_house;
    /// It drops nothing, so the core skips deltas for a client that is behind.
    bool lossless;
    /// Its clients are sent the content as JSON text.
    bool json;
} pp_transport;

/// One step of one match, with all that a recording needs. Borrowed for the call.
typedef struct pp_tick_report {
    const char *match;
    const pp_input *input;
    /// After the step.
    const pp_world *world;
    const pp_events *events;
    /// How long after its time the tick began.
    int64_t late_us;
} pp_tick_report;

/// Where matches get their games. What it finds stays valid until it is given back.
typedef struct pp_game_source {
    /// An empty name is the default. NULL, with a reason for the client, if there is no such game.
    const pp_game *(*find)(void *context, const char *map, const char *rules, pp_error *error);
    /// The nearest that it has to a replay's content, or NULL.
    const pp_game *(*find_recorded)(void *context, pp_bytes content, pp_error *error);
    void (*give_back)(const pp_game *game);
    void *context;
} pp_game_source;

/// Ties a core to the other shards of its server. Zeroed, it is the only one.
typedef struct pp_router {
    /// Whether a match of this name belongs elsewhere, and if so where.
    bool (*sends_away)(void *context, const char *match, pp_redirect *redirect);
    /// Told when a match has started, and when it has ended.
    void (*tell)(void *context, const pp_match_summary *match, bool ended);
    void *context;
} pp_router;

enum { PP_SECRET_BYTES = 32 };

/// Start from `pp_default_core_def`.
typedef struct pp_core_def {
    /// Borrowed for the core's life. Every match plays it, unless `games` is set.
    const pp_game *game;
    pp_game_source games;
    pp_router router;
    /// If set, the time as it passes within a call. It only serves to measure ticks.
    int64_t (*clock_us)(void);
    /// Each match's seed is derived from it.
    uint64_t seed;
    /// Resume keys are derived from it. It stays random even where the seed is chosen.
    uint8_t secret[PP_SECRET_BYTES];
    /// Players, present or away, are of all matches together; spectators are of each.
    int32_t max_matches, max_players, max_spectators;
    /// From one client. The rate is in messages a second; 0 is no limit.
    int32_t max_message_bytes, max_message_rate;
    /// Content and overflowing events wait while this much is on its way to a client.
    size_t window_bytes;
    /// No match starts while ticks are later than this on average; 0 is no limit.
    int64_t overload_us;
    /// How long a match that an operator started waits for its first client.
    int32_t empty_ms;
    /// How long a client may take to say hello, and then how long it may stay silent.
    int32_t hello_ms, silence_ms;
    /// How long the place of a player who lost the connection is kept.
    int32_t grace_ms;
    int32_t spectator_delay_ms;
    /// Otherwise the delay starts when there is something to scout: fog, and an outside player.
    bool always_delay;
    /// What clients are told that a match's first tick is called.
    uint32_t first_tick;
    pp_log log;
    pp_replay_store store;
    pp_projector projector;
    pp_doorman doorman;
    /// If set, called after every step.
    void (*on_tick)(void *context, const pp_tick_report *report);
    void *context;
} pp_core_def;

pp_core_def pp_default_core_def(void);

/// NULL when out of memory.
pp_core *pp_core_create(const pp_core_def *def);

/// Says goodbye to every client, with the code "shutdown", and ends every match.
void pp_core_destroy(pp_core *core);

/// A client has connected. `transport` is borrowed, `peer` is passed to it, and `address` is copied
/// for the log. NULL when out of memory.
pp_connection *pp_core_connect(pp_core *core, int64_t now_us, const pp_transport *transport,
                               void *peer, const char *address);

/// One message, from either channel. Any bytes are safe; they may cost the sender its connection.
void pp_core_receive(pp_connection *connection, int64_t now_us, const void *bytes, size_t size);

/// The link is gone, and `connection` with it. A player's place is kept for the grace period.
void pp_core_disconnect(pp_connection *connection, int64_t now_us, const char *why);

/// Says goodbye, hangs up and frees the connection. A player's place is kept for the codes
/// "timeout" and "replaced", after which the player may come back.
__attribute__((format(printf, 3, 4))) void
pp_connection_dismiss(pp_connection *connection, const char *code, const char *format, ...);

/// Dismisses the client with the refusal's code, and counts it.
__attribute__((format(printf, 3, 4))) void
pp_connection_refuse(pp_connection *connection, pp_rebuff rebuff, const char *format, ...);

/// For the operator to see.
void pp_connection_note_round_trip(pp_connection *connection, int32_t round_trip_ms);

/// Runs at most one tick of each match, so that a server that is behind still reads its sockets.
/// Returns when the next is due, which may be in the past, or INT64_MAX when there is no match.
int64_t pp_core_advance(pp_core *core, int64_t now_us);

int32_t pp_core_match_count(const pp_core *core);

/// NULL if there is no such match. Valid until the core next advances.
const pp_world *pp_core_world(const pp_core *core, const char *name);

/// Copies out the view that the last delta gives this client. False if there is none.
bool pp_connection_view(const pp_connection *connection, pp_view *view);
