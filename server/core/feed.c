#include "server/core/state.h"
#include "server/sim/beliefs.h"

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

static void inform(pp_match *match, const pp_feed *feed)
{
    const pp_level *level = match->world->def.level;
    for (int32_t n = 0, told = 0; n < level->changing_wall_count && told < PP_MOST_WALLS_TOLD;
         n++) {
        const bool clear = pp_wall_is_clear(pp_vision_known_wall(feed->vision, n));
        if (clear == pp_team_believes_clear(match->world, feed->team, n)) continue;
        pp_rulings_add(&match->rulings, (pp_ruling){.kind = PP_RULING_INFORM,
                                                    .team = feed->team,
                                                    .wall = level->changing_walls[n],
                                                    .open = clear});
        told++;
    }
}

void pp_feeds_inform(pp_match *match)
{
    if (!match->world->rules->fog) return;
    for (const pp_feed *feed = LIST_FIRST(&match->feeds); feed; feed = LIST_NEXT(feed, in_match))
        if (!feed->for_spectators) inform(match, feed);
}
