// What the parts of the step share, and nothing outside it needs.
#pragma once

#include "server/sim/world.h"

/// What a body does and suffers within one tick. Zero between ticks.
typedef struct pp_doings {
    bool jump;
    /// Its move has been made, or waits for that of a body in its way.
    bool moved;
    /// The copy of a slash at hand has met it before.
    bool met;
    /// One bit for each of its weapons.
    uint16_t triggers;
    int32_t rewind_ticks;
    int32_t damage;
    pp_vec2 push;
    /// The heaviest hit, whose maker gets the kill.
    int32_t worst_damage;
    pp_attacker worst;
} pp_doings;

/// The last `pp_plain_walk` of a slot, and what it was worked out from. True when zeroed.
typedef struct pp_gait {
    pp_vec2 move, walk;
    pp_fixed speed;
} pp_gait;

typedef struct pp_mark {
    /// A body's id, or a wall's index.
    uint32_t what;
    /// The copy that met the body, or PP_NONE for a wall.
    int32_t copy;
    int32_t next;
} pp_mark;

/// A body that a blow touches.
typedef struct pp_candidate {
    int32_t slot;
    pp_vec3 at;
    int64_t rank;
} pp_candidate;

/// A search that spans ticks. It sees the walls as they were when it began, so that it can be
/// saved as a count of nodes and run again on loading.
typedef struct pp_long_search {
    /// PP_NONE when idle.
    int32_t slot;
    int32_t from;
    pp_search *search;
    pp_wall_state *walls;
} pp_long_search;

typedef struct pp_workings {
    pp_events *events;
    pp_crowd crowd;
    pp_doings *doings;
    pp_gait *gaits;
    /// No slot below this one is empty.
    int32_t first_free_slot;
    /// Bullets, bursts and each copy of a slash.
    int32_t live_shots;

    pp_mark *marks;
    int32_t mark_capacity, mark_extent, free_mark;

    /// Where each body ended the last `history_ticks` ticks: by slot, then by tick, wrapping.
    pp_vec3 *history;
    int32_t history_ticks;
    /// No body is farther than this from any place in its history; PP_NONE until it is needed.
    int64_t history_spread;

    pp_search *quick_search;
    /// One for each lane; see search_lanes.c.
    pp_long_search *long_searches;
    int32_t lane_count;

    /// By team, a bit for each changing wall that it takes to be otherwise than on the map.
    uint32_t *beliefs;
    /// Those of the team `believer`, or of none, spelt out as walls.
    pp_wall_state *believed_walls;
    int32_t believer;

    pp_candidate *candidates;
    /// The walls that the blow at hand is to wear down, and a flag for each wall of the map.
    int32_t *struck_walls, struck_count;
    bool *is_struck;
} pp_workings;

static inline int32_t pp_slot_of(const pp_world *world, const pp_body *body)
{
    return (int32_t)(body - world->bodies);
}

static inline pp_mover pp_mover_of(const pp_world *world, const pp_body *body)
{
    return (pp_mover){&world->scene, pp_body_type(world, body), pp_slot_of(world, body)};
}

static inline pp_event pp_body_event(const pp_world *world, pp_event_kind kind, const pp_body *body)
{
    pp_event event = pp_event_blank(kind, world->tick);
    event.unit = body->id;
    event.at = body->motion.at;
    return event;
}

static inline pp_event pp_shot_event(const pp_world *world, pp_event_kind kind, const pp_shot *shot,
                                     pp_vec3 at)
{
    pp_event event = pp_event_blank(kind, world->tick);
    event.shot = shot->number;
    event.unit = shot->by.body;
    event.weapon = shot->by.weapon;
    event.at = at;
    return event;
}

static inline void pp_emit(pp_world *world, pp_event event)
{
    pp_events_add(world->workings->events, &event);
}

/// `body` may be NULL.
static inline void pp_refuse(pp_world *world, const pp_body *body, pp_refusal reason)
{
    pp_event event = body ? pp_body_event(world, PP_EVENT_REFUSED, body)
                          : pp_event_blank(PP_EVENT_REFUSED, world->tick);
    event.reason = reason;
    pp_emit(world, event);
}

/// The living body with this id, or NULL.
static inline pp_body *pp_living_body(pp_world *world, pp_id id)
{
    const pp_body *body = pp_world_body(world, id);
    return body && body->hp > 0 ? &world->bodies[pp_id_slot(id)] : NULL;
}

static inline void pp_shots_clear(pp_world *world)
{
    world->bullet_count = world->burst_count = world->slash_count = 0;
    world->workings->live_shots = world->workings->mark_extent = 0;
    world->workings->free_mark = PP_NONE;
}
