#include "server/core/projection.h"

bool pp_match_project(pp_match *match)
{
    const pp_projector *projector = &match->core->def.projector;
    match->events.count = 0;
    if (LIST_EMPTY(&match->feeds)) {
        match->world->tick++;
    } else if (projector->show(projector->context, match->world, &match->events)) {
        pp_feed *feed;
        LIST_FOREACH(feed, &match->feeds, in_match) pp_vision_forget(feed->vision, match->world);
    }
    return pp_feeds_publish(match);
}

pp_hello pp_projected_hello(const pp_core *core, const pp_hello *hello)
{
    pp_hello spectator = *hello;
    spectator.spectate = true;
    spectator.match[0] = '\0';
    if (spectator.team == PP_NONE) spectator.team = core->def.projector.team;
    return spectator;
}
