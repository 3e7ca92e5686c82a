#include "common/model/view_event.h"

pp_view_event pp_view_event_blank(pp_event_kind kind, uint32_t tick)
{
    return (pp_view_event){.kind = kind,
                           .tick = tick,
                           .weapon = PP_NONE,
                           .wall = PP_NONE,
                           .zone = PP_NONE,
                           .player = PP_NONE,
                           .team = PP_NONE};
}

pp_view_event pp_view_event_of(const pp_event *event)
{
    return (pp_view_event){.kind = event->kind,
                           .tick = event->tick,
                           .weapon = event->weapon,
                           .wall = event->wall,
                           .zone = event->zone,
                           .player = event->player,
                           .team = event->team,
                           .rewind_ticks = event->rewind_ticks,
                           .at = event->at,
                           .heading = event->heading,
                           .speed = (pp_fixed)pp_length2(pp_plan(event->velocity)),
                           .climb = event->velocity.z,
                           .distance = event->distance,
                           .damage = event->damage,
                           .steps = event->steps,
                           .points = event->points,
                           .round = event->round,
                           .reason = event->reason,
                           .stopped = event->stopped,
                           .open = event->open};
}
