#include "server/core/state.h"

#include <stdlib.h>

pp_feed *pp_feed_acquire(pp_match *match, int32_t team, bool for_spectators)
{
    pp_feed *feed;
    LIST_FOREACH(feed, &match->feeds, in_match) {
        if (feed->team != team || feed->for_spectators != for_spectators) continue;
        feed->users++;
        return feed;
    }
    feed = malloc(sizeof *feed);
    if (!feed) return NULL;
    *feed = (pp_feed){.team = team, .for_spectators = for_spectators, .users = 1};
    LIST_INSERT_HEAD(&match->feeds, feed, in_match);
    feed->vision = pp_vision_create(match->world, team);
    feed->stream = pp_stream_create(match->game->level.map, pp_match_rules(match));
    if (feed->vision && feed->stream) return feed;
    pp_feed_release(feed);
    return NULL;
}

void pp_feed_release(pp_feed *feed)
{
    if (!feed || --feed->users > 0) return;
    LIST_REMOVE(feed, in_match);
    if (feed->stream) pp_stream_destroy(feed->stream);
    pp_vision_destroy(feed->vision);
    free(feed);
}

static bool look(const pp_match *match, pp_feed *feed)
{
    const uint32_t tick = pp_match_next_tick(match) - 1;
    const pp_echo *echo = feed->for_spectators ? match->echo : NULL;
    if (!echo) return pp_vision_update(feed->vision, match->world, &match->events, tick);
    if (echo->wait_ticks >= 0) return pp_vision_blindfold(feed->vision, echo->world, tick);
    return pp_vision_update(feed->vision, echo->world, &echo->events, tick);
}

bool pp_feeds_publish(pp_match *match)
{
    pp_feed *feed;
    LIST_FOREACH(feed, &match->feeds, in_match) {
        if (!look(match, feed)) return false;
        if (!pp_stream_publish(feed->stream, pp_vision_view(feed->vision),
                               pp_vision_events(feed->vision)))
            return false;
    }
    return true;
}
