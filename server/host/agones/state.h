// What the server knows of its GameServer. Private to this folder.
//
// Nothing is queued for the sidecar. Each step compares what Agones was told with what is true
// and sends the first difference, so a sidecar that comes late or restarts misses nothing.
#pragma once

#include "server/host/agones/agones.h"
#include "server/host/web/fetch.h"

enum { PP_AGONES_UNKNOWN = -1 };

typedef enum pp_agones_state {
    PP_AGONES_STARTING,
    PP_AGONES_READY,
    PP_AGONES_ALLOCATED,
    PP_AGONES_SHUT_DOWN,
} pp_agones_state;

typedef enum pp_agones_errand {
    PP_AGONES_ERRAND_STATE,
    PP_AGONES_ERRAND_LABEL,
    PP_AGONES_ERRAND_COUNTER
} pp_agones_errand;

struct pp_agones {
    pp_agones_def def;
    pp_shards *shards;
    pp_shards_watcher watcher;
    pp_web web;
    uv_timer_t timer;
    /// `news` reads the GameServer and then watches it. Errands go one at a time, in order.
    pp_fetch news, health, errand;
    pp_agones_errand errand_kind;
    const char *errand_path;
    pp_agones_state state_before_errand;
    /// By the loop's clock.
    uint64_t next_news_ms, next_health_ms, next_errand_ms, counter_settles_ms, stop_by_ms;
    bool met, missed, drained, stopping;

    pp_agones_state state;
    /// The last label sent: 0, 1 or unknown.
    int accepting;
    char last_allocated[64], last_match[PP_MAX_MATCH_NAME + 1];
    /// The last state sent was Allocated.
    bool allocated_itself;
    /// What the counter should hold by now, and what it was last seen to hold.
    int64_t counted, seen_count;
    bool has_counter;

    /// Unknown from any change until the shards have been asked again.
    int32_t matches;
    int32_t creations;
    bool listing, changed_while_listing;
};

void pp_agones_call(pp_agones *self, pp_fetch *fetch, const char *method, const char *path,
                    const char *body);

/// Asks for a step as soon as the loop is free.
void pp_agones_hurry(pp_agones *self);

void pp_agones_forget_matches(pp_agones *self);

/// Takes a GameServer, bare or as a line of the watch. False if it is neither.
bool pp_agones_read(pp_agones *self, const char *text, size_t size);

/// Sends the next errand, if there is one and none is under way.
void pp_agones_report(pp_agones *self);
void pp_agones_on_errand_end(void *context, int status, const char *text, size_t size);

/// Puts off trusting `seen_count`, as Agones takes a while to show a change.
void pp_agones_unsettle_counter(pp_agones *self);
