// What passes between the main thread and the shards' threads. Private to this folder.
#pragma once

#include "server/host/threads/life.h"

#include <stdatomic.h>

typedef enum pp_errand_kind {
    PP_ERRAND_LIST,
    PP_ERRAND_INSPECT,
    PP_ERRAND_CREATE,
    PP_ERRAND_END,
    PP_ERRAND_KICK,
    /// It has no answer.
    PP_ERRAND_SOCKET,
    /// News, which nobody asked for.
    PP_ERRAND_MATCH_STARTED,
    PP_ERRAND_MATCH_ENDED,
} pp_errand_kind;

/// Goes to a shard and comes back with the answer. It belongs to whoever holds it.
typedef struct pp_errand {
    STAILQ_ENTRY(pp_errand) in_tray;
    pp_errand_kind kind;
    /// A number, since the request may have been given up meanwhile.
    uint64_t request;
    int32_t shard, player;
    int socket;
    char match[PP_MAX_MATCH_NAME + 1];
    char map[PP_MAX_CONTENT_NAME + 1], rules[PP_MAX_CONTENT_NAME + 1];

    pp_outcome outcome;
    pp_error reason;
    pp_match_summary *matches;
    pp_player_summary *players;
    int32_t match_count, player_count;
} pp_errand;

/// A queue between two threads.
typedef struct pp_tray {
    pthread_mutex_t lock;
    STAILQ_HEAD(, pp_errand) errands;
    atomic_int count;
} pp_tray;

/// It only ever goes forward.
typedef enum pp_shards_phase { PP_SERVING, PP_DRAINING, PP_SAVING, PP_STOPPING } pp_shards_phase;

typedef struct pp_worker {
    pp_shards *shards;
    int32_t number;
    atomic_int advertised_port;
    pp_tray inbox;
    /// It has seen the drain, holds no match, and has posted the news of its last.
    atomic_bool drained;

    /// The thread's own, while it runs.
    uv_loop_t loop;
    pp_shard *shard;

    /// Guards the two below, and is held only to copy them.
    pthread_mutex_t lock;
    pp_shard_status status;
    int64_t published_us;

    /// The main thread's.
    uv_thread_t thread;
    bool running;
} pp_worker;

struct pp_shards {
    int32_t count;
    _Atomic pp_shards_phase phase;
    /// Matches are to end, and not to be saved.
    atomic_bool quitting;
    pp_tray outbox;
    uv_async_t bell;
    /// Set before any thread starts.
    bool has_bell;

    // The rest is the main thread's.
    uv_timer_t timer;
    pp_log log;
    LIST_HEAD(, pp_request) requests;
    uint64_t requests_made;
    SLIST_HEAD(, pp_shards_watcher) watchers;
    int64_t deadline_us;
    bool drained, stop_wanted;
    pp_worker workers[];
};

void pp_tray_init(pp_tray *tray);
void pp_tray_free(pp_tray *tray);
void pp_tray_put(pp_tray *tray, pp_errand *errand);
/// NULL if it is empty.
pp_errand *pp_tray_take(pp_tray *tray);
void pp_errand_free(pp_errand *errand);

int32_t pp_shard_of(const pp_shards *shards, const char *match);

/// On the main thread, before its own thread starts.
bool pp_worker_open(pp_worker *worker, pp_shard_def def, pp_error *error);
/// The thread of the worker `context`. With the phase PP_STOPPING, it only closes the shard.
void pp_worker_run(void *context);

/// Fills in the answer, on the shard's thread.
void pp_errand_run(pp_errand *errand, pp_core *core, int64_t now_us);

/// Hands out the answers and the news that have come.
void pp_requests_collect(pp_shards *shards);
/// Gives up those whose time has run out by then.
void pp_requests_expire(pp_shards *shards, int64_t now_us);
