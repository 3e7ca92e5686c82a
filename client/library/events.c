// What is read once: events and notices.
#include "client/library/handle.h"
#include "client/library/units.h"

parapet_bool parapet_next_event(parapet_client *client, parapet_event *event, size_t size)
{
    pp_view_event its;
    if (!client || !client->session || !event || !pp_session_next_event(client->session, &its))
        return false;
    const parapet_event ours = {.kind = its.kind,
                                .tick = its.tick,
                                .shot = its.shot,
                                .unit = its.unit,
                                .target = its.target,
                                .killer = its.killer,
                                .weapon = its.weapon,
                                .wall = its.wall,
                                .zone = its.zone,
                                .player = its.player,
                                .team = its.team,
                                .at = pp_to_point(its.at),
                                .velocity = pp_to_velocity(its.heading, its.speed, its.climb),
                                .heading = pp_to_heading(its.heading),
                                .distance = pp_to_float(its.distance),
                                .damage = its.damage,
                                .steps = its.steps,
                                .points = its.points,
                                .round = its.round,
                                .reason = its.reason,
                                .stopped = its.stopped,
                                .open = its.open,
                                .heard = its.heard};
    return PP_HAND_OVER(event, size, ours);
}

const char *parapet_event_name(parapet_event_kind kind)
{
    return pp_is_index(kind, PP_EVENT_KIND_COUNT) ? pp_event_name((pp_event_kind)kind) : "unknown";
}

const char *parapet_refusal_name(parapet_refusal reason)
{
    return pp_is_index(reason, PP_REFUSAL_COUNT) ? pp_refusal_name((pp_refusal)reason) : "unknown";
}

parapet_bool parapet_next_notice(parapet_client *client, parapet_notice *notice, size_t size)
{
    if (!client || !client->session || !notice ||
        !pp_session_next_notice(client->session, &client->notice))
        return false;
    const parapet_notice ours = {.code = client->notice.code, .text = client->notice.text};
    return PP_HAND_OVER(notice, size, ours);
}
