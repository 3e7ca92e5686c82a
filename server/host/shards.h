// The server's shards, as the main thread sees them.
//
// Every function here is for the main thread, and none waits for a shard. Every callback runs on
// the main loop, never inside the call that asked for it. A match's name decides its shard.
#pragma once

#include "protocol/link/link.h"
#include "server/core/census.h"

#include <sys/queue.h>

enum {
    PP_MAX_SHARDS = 64,
    /// A shard that has not finished a turn, or answered a request, for this long counts as stuck.
    PP_SHARD_PATIENCE_MS = 3000,
};

typedef struct pp_shards pp_shards;

typedef struct pp_websocket_traffic {
    int32_t clients;
    /// Of frames' payload, since the start.
    int64_t bytes_in, bytes_out;
} pp_websocket_traffic;

/// A copy that a shard publishes after each turn.
typedef struct pp_shard_status {
    /// Where it listens, and the port that clients are sent to.
    pp_address address;
    uint16_t advertised_port;
    /// Since its last turn. An idle shard takes one every few milliseconds too.
    int64_t silent_us;
    pp_census census;
    pp_link_traffic traffic;
    pp_websocket_traffic websocket;
    /// Connections of both links, whether or not they have joined.
    int32_t clients;
    /// One sample for each client each second.
    pp_histogram round_trip;
    /// The mean share of the clients' reliable packets that had to be sent again, from 0 to 1.
    double loss;
} pp_shard_status;

int32_t pp_shards_count(const pp_shards *shards);
pp_shard_status pp_shards_status(pp_shards *shards, int32_t shard);

/// Sets the port that redirects name for a shard, where a port mapping hides its own.
void pp_shards_advertise(pp_shards *shards, int32_t shard, uint16_t port);

typedef enum pp_outcome {
    PP_OUTCOME_DONE,
    /// No such match or player.
    PP_OUTCOME_NOT_FOUND,
    /// A match of that name is running. The answer holds it.
    PP_OUTCOME_EXISTS,
    /// No such map or rules, or a name that cannot be used.
    PP_OUTCOME_INVALID,
    /// Draining, overloaded, full or out of memory.
    PP_OUTCOME_REFUSED,
    /// A shard did not answer in time, or the server is stopping. It may still take effect.
    PP_OUTCOME_NO_ANSWER,
} pp_outcome;

typedef struct pp_hosted_match {
    pp_match_summary summary;
    int32_t shard;
    /// As advertised.
    uint16_t port;
} pp_hosted_match;

/// Borrowed for the call.
typedef struct pp_answer {
    pp_outcome outcome;
    /// For people. Empty when done.
    const char *reason;
    /// All of them for a list; otherwise the one that was named, if it exists.
    const pp_hosted_match *matches;
    int32_t match_count;
    /// Only for `pp_shards_inspect`.
    const pp_player_summary *players;
    int32_t player_count;
} pp_answer;

/// Called exactly once, within PP_SHARD_PATIENCE_MS.
typedef struct pp_reply {
    void (*take)(void *context, const pp_answer *answer);
    void *context;
} pp_reply;

// Requests copy their text. They return false, and never reply, when out of memory or once the
// shards are stopping.
bool pp_shards_list(pp_shards *shards, pp_reply reply);
bool pp_shards_inspect(pp_shards *shards, const char *match, pp_reply reply);
/// `map` and `rules` are NULL or empty for the defaults. It ends if nobody comes in time.
bool pp_shards_create(pp_shards *shards, const char *match, const char *map, const char *rules,
                      pp_reply reply);
bool pp_shards_end(pp_shards *shards, const char *match, pp_reply reply);
bool pp_shards_kick(pp_shards *shards, const char *match, int32_t player, pp_reply reply);

/// Gives the match's shard a socket with an unread request for a WebSocket. If the shard is too far
/// behind, it closes the socket and returns false.
bool pp_shards_hand_socket(pp_shards *shards, const char *match, int fd);

#define PP_NO_DEADLINE INT64_C(-1)

/// Takes no new matches from here on. Those still running after `limit_ms` are saved and ended. A
/// second call can only bring the deadline nearer. The process stays until it is signalled.
void pp_shards_drain(pp_shards *shards, int64_t limit_ms);
bool pp_shards_are_draining(const pp_shards *shards);

/// Any of the functions may be NULL.
typedef struct pp_shards_watcher {
    void (*on_match_start)(void *context, const pp_hosted_match *match);
    void (*on_match_end)(void *context, const pp_hosted_match *match);
    /// Once, when a drain has left no match.
    void (*on_drained)(void *context);
    /// The server is about to exit, and every request has had its reply. Close your handles: the
    /// loop runs until they are closed, and `shards` stays valid until then.
    void (*on_stop)(void *context);
    void *context;
    SLIST_ENTRY(pp_shards_watcher) in_shards;
} pp_shards_watcher;

/// `watcher` is borrowed until its `on_stop`.
void pp_shards_watch(pp_shards *shards, pp_shards_watcher *watcher);
