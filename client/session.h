// One client's side of a match, with no socket and no clock: bytes and time in, bytes out.
//
// Each frame: receive what has come, read the views and events, give orders, update, and send what
// there is to send. Times are microseconds from any origin, and never go back. Pointers that a
// session returns are valid until it next receives or updates.
#pragma once

#include "client/content_cache.h"
#include "common/model/view_event.h"
#include "common/space/scene.h"
#include "protocol/input.h"
#include "protocol/message.h"

typedef struct pp_session pp_session;

/// Start from `pp_default_session_def`. Text is copied, and may be NULL.
typedef struct pp_session_def {
    const char *match, *name, *token;
    /// The server's names for what to play if the match is new, or NULL for its defaults.
    const char *map, *rules;
    /// From an earlier welcome, to take that player's place.
    const char *resume_key;
    /// PP_NONE leaves a player's team to the server, and asks to spectate all teams.
    int32_t team;
    bool spectate, bot;
    pp_encoding encoding;
    /// The most deltas a second to ask for, and inputs a second to send; 0 is one each tick.
    int32_t send_rate, input_rate;
    /// Work out `pp_session_drawn`. A client that only reads the latest view can save the time.
    bool predict;
    /// Borrowed for the session's life. NULL gives it one of its own.
    pp_content_cache *cache;
} pp_session_def;

typedef enum pp_session_state {
    /// Waits for the link, the welcome, the content or the first view.
    PP_SESSION_JOINING,
    PP_SESSION_PLAYING,
    /// Connect to `pp_session_redirect`, then call `pp_session_start`.
    PP_SESSION_REDIRECTED,
    /// `pp_session_goodbye` says why.
    PP_SESSION_ENDED,
} pp_session_state;

typedef struct pp_session_stats {
    /// Deltas applied and their bytes; those that failed their check; and those that came too late.
    int64_t deltas, delta_bytes, mismatches, stale_deltas;
    int64_t bytes_in, bytes_out;
    /// Events received, and how often some were lost for good: after a long absence, or unread.
    int64_t events, event_gaps;
    /// How often the server moved one of its units otherwise than predicted.
    int64_t corrections;
    int64_t reconnects;
    /// From an input to the delta that confirms it, smoothed. 0 until known.
    int64_t round_trip_us;
    /// How many ticks early its inputs were last reported to be.
    int32_t lead_ticks;
} pp_session_stats;

pp_session_def pp_default_session_def(void);

/// NULL, with the reason, for text that is too long or not UTF-8, or when out of memory.
pp_session *pp_session_create(const pp_session_def *def, pp_error *error);
void pp_session_destroy(pp_session *session);

/// The link is up: says hello. On a later link it takes its place back, and events go on from where
/// they stopped. Orders that the server had not confirmed are dropped, but for what holds.
void pp_session_start(pp_session *session, int64_t now_us);

/// One message, from either channel. Bytes that make no sense end the session, with a reason.
void pp_session_receive(pp_session *session, int64_t now_us, const void *data, size_t size);

/// Runs the ticks that are due: stamps the orders given, predicts, and prepares an input.
void pp_session_update(pp_session *session, int64_t now_us);

/// The next message to send, or NULL. It is valid until the next call.
const pp_packet *pp_session_next_packet(pp_session *session, bool *reliable);

/// Ends the session, unless it has ended, with a last message that tells the server why. Messages
/// to the game mode that are yet to be sent go before it.
void pp_session_end(pp_session *session, const char *code, const char *reason);

pp_session_state pp_session_state_of(const pp_session *session);
pp_session_stats pp_session_stats_of(const pp_session *session);

/// Each is NULL until there is one.
const pp_welcome *pp_session_welcome(const pp_session *session);
const pp_redirect *pp_session_redirect(const pp_session *session);
const pp_goodbye *pp_session_goodbye(const pp_session *session);

/// The level, with its map and rules, and the walls and living bodies of the latest view, each body
/// in the slot of its index there. NULL unless playing. The level lasts until the next welcome.
const pp_scene *pp_session_scene(pp_session *session);

/// The latest view as the server sent it, or NULL unless playing.
const pp_view *pp_session_view(const pp_session *session);

/// What to draw at the time of the last update: the player's units where its orders will have put
/// them, and all else a little in the past, between two views. Without `predict`, the latest view.
const pp_view *pp_session_drawn(pp_session *session);

/// The last view of a session that has ended, and its scene. NULL if it has not, or had none.
const pp_view *pp_session_final_view(const pp_session *session);
const pp_scene *pp_session_final_scene(pp_session *session);

/// Takes the oldest unread event. Each comes once, in order.
bool pp_session_next_event(pp_session *session, pp_view_event *event);

/// Takes the oldest unread notice. Only the last few are kept.
bool pp_session_next_notice(pp_session *session, pp_notice *notice);

/// Gives an order for the next tick, over any given for that unit since the last. False unless
/// playing with such a place in the squad, or while too many orders await the server.
bool pp_session_order(pp_session *session, const pp_unit_order *order);

/// What the game mode has published to this client. Never NULL. A new connection starts it afresh.
const pp_published *pp_session_published(const pp_session *session);

/// What the player's unit at a place carries, in the order of its cooldowns. None while joining.
pp_arms pp_session_weapons(const pp_session *session, int32_t place);

/// Sends the game mode a message, reliably while the link lasts. `value` is JSON, or NULL. The
/// server drops what is over PP_MAX_CUSTOM_RATE a second, with a notice.
bool pp_session_send(pp_session *session, const char *name, const char *value, pp_error *error);

typedef struct pp_reached_tile {
    int32_t i, j;
    /// The storey's height at its centre.
    pp_fixed z;
    /// In 16.16.
    int64_t cost;
} pp_reached_tile;

/// The storeys that a body of the latest view can walk to for at most `max_cost`, cheapest first,
/// past the walls as this client knows them. Writes up to `capacity` and returns how many, or -1
/// when there is no such body or no memory.
int32_t pp_session_reach(pp_session *session, int32_t body, int64_t max_cost,
                         pp_reached_tile *tiles, int32_t capacity);
