// One viewpoint on a match, shared by all who have it.
#pragma once

#include "protocol/sender.h"
#include "server/vision/vision.h"

#include <sys/queue.h>

typedef struct pp_match pp_match;

typedef struct pp_feed {
    LIST_ENTRY(pp_feed) in_match;
    /// PP_NONE sees everything.
    int32_t team;
    /// Spectators never share the players' feed, since theirs may come to be held back.
    bool for_spectators;
    int32_t users;
    pp_vision *vision;
    pp_stream *stream;
} pp_feed;

/// Finds or makes it. NULL when out of memory.
pp_feed *pp_feed_acquire(pp_match *match, int32_t team, bool for_spectators);

/// Destroy the user's sender first. `feed` may be NULL.
void pp_feed_release(pp_feed *feed);

/// Publishes the last step on each feed. False when out of memory.
bool pp_feeds_publish(pp_match *match);

/// For one team in one tick; the rest follow in the next.
enum { PP_MOST_WALLS_TOLD = 16 };

/// Adds rulings that tell the world which doors and breaches each team has seen, for its paths.
void pp_feeds_inform(pp_match *match);
