#include "common/model/event.h"

void pp_events_add(pp_events *events, const pp_event *event)
{
    if (events->count == events->capacity && events->make_room)
        events->make_room(events, events->context);
    if (events->count < events->capacity)
        events->items[events->count++] = *event;
    else
        events->dropped++;
}

const char *pp_event_name(pp_event_kind kind)
{
    static const char *const names[PP_EVENT_KIND_COUNT] = {
        [PP_EVENT_FIRE] = "fire",
        [PP_EVENT_COVER] = "cover",
        [PP_EVENT_RICOCHET] = "ricochet",
        [PP_EVENT_IMPACT] = "impact",
        [PP_EVENT_EXPIRE] = "expire",
        [PP_EVENT_HIT] = "hit",
        [PP_EVENT_DESTROYED] = "destroyed",
        [PP_EVENT_DOOR] = "door",
        [PP_EVENT_JUMP] = "jump",
        [PP_EVENT_LAND] = "land",
        [PP_EVENT_DEATH] = "death",
        [PP_EVENT_ARRIVE] = "arrive",
        [PP_EVENT_REFUSED] = "refused",
        [PP_EVENT_SPAWN] = "spawn",
        [PP_EVENT_JOIN] = "join",
        [PP_EVENT_LEAVE] = "leave",
        [PP_EVENT_SCORE] = "score",
        [PP_EVENT_ROUND_END] = "round_end",
        [PP_EVENT_ROUND_START] = "round_start",
        [PP_EVENT_TELEPORT] = "teleport",
        [PP_EVENT_DAMAGE] = "damage",
        [PP_EVENT_HEAL] = "heal",
        [PP_EVENT_GIVE] = "give",
        [PP_EVENT_TAKE] = "take",
        [PP_EVENT_TURN] = "turn",
        [PP_EVENT_OVERWATCH] = "overwatch",
        [PP_EVENT_REACTION] = "reaction",
    };
    return names[kind];
}

const char *pp_refusal_name(pp_refusal reason)
{
    static const char *const names[PP_REFUSAL_COUNT] = {
        [PP_REFUSED_COOLDOWN] = "cooldown",
        [PP_REFUSED_NO_PATH] = "no_path",
        [PP_REFUSED_BLOCKED] = "blocked",
        [PP_REFUSED_NO_WEAPON] = "no_weapon",
        [PP_REFUSED_DEAD] = "dead",
        [PP_REFUSED_AIRBORNE] = "airborne",
        [PP_REFUSED_NO_DOOR] = "no_door",
        [PP_REFUSED_DOOR_BLOCKED] = "door_blocked",
        [PP_REFUSED_TOO_MANY_SHOTS] = "too_many_shots",
        [PP_REFUSED_TOO_MANY_BODIES] = "too_many_bodies",
        [PP_REFUSED_ROUND_OVER] = "round_over",
        [PP_REFUSED_NOT_STARTED] = "not_started",
        [PP_REFUSED_NOT_YOUR_TURN] = "not_your_turn",
        [PP_REFUSED_NO_MOVE_POINTS] = "no_move_points",
        [PP_REFUSED_NO_ACTION_POINTS] = "no_action_points",
        [PP_REFUSED_TOO_MANY_ORDERS] = "too_many_orders",
        [PP_REFUSED_REAL_TIME_ONLY] = "real_time_only",
        [PP_REFUSED_TURNS_ONLY] = "turns_only",
    };
    return names[reason];
}
