// What happened in a tick.
#pragma once

#include "common/base/angle.h"
#include "common/model/id.h"

/// Each names the fields of `pp_event` that it sets beside `kind` and `tick`. Every event of a shot
/// has `shot`, `unit` (the attacker), `weapon` and `at`.
typedef enum pp_event_kind {
    /// A shot: `heading`, `velocity`, `rewind_ticks`.
    PP_EVENT_FIRE,
    /// A shot: `wall`, `roll`, `stopped`.
    PP_EVENT_COVER,
    /// A shot: `wall` (PP_NONE for terrain), `heading`, `velocity`, `speed`.
    PP_EVENT_RICOCHET,
    /// A shot: `wall` (PP_NONE for terrain).
    PP_EVENT_IMPACT,
    /// A shot.
    PP_EVENT_EXPIRE,
    /// A shot: `target`, `damage`, and `zone` for a slash or `distance` for a sector.
    PP_EVENT_HIT,
    /// A shot: `wall`.
    PP_EVENT_DESTROYED,
    /// `unit` (none for the referee), `wall`, `open`, `at`.
    PP_EVENT_DOOR,
    /// `unit`, `at`.
    PP_EVENT_JUMP,
    PP_EVENT_LAND,
    /// `unit`, `at`, `player`, and the `killer` (who may be gone) and `weapon` if there was one.
    PP_EVENT_DEATH,
    /// `unit`, `at`, `steps`.
    PP_EVENT_ARRIVE,
    /// `unit`, `reason`. For the referee there is no unit, and a door is named in `wall`.
    PP_EVENT_REFUSED,
    /// `unit`, `at`, `player`, `team`.
    PP_EVENT_SPAWN,
    /// `player`, `team`.
    PP_EVENT_JOIN,
    PP_EVENT_LEAVE,
    /// `team`, and its new total in `points`.
    PP_EVENT_SCORE,
    /// `round`, and the winner in `team`.
    PP_EVENT_ROUND_END,
    /// `round`.
    PP_EVENT_ROUND_START,
    /// The referee's doing: `unit` and `at`, with `damage`, the `points` gained, or `weapon`.
    PP_EVENT_TELEPORT,
    PP_EVENT_DAMAGE,
    PP_EVENT_HEAL,
    PP_EVENT_GIVE,
    PP_EVENT_TAKE,
    /// A turn begins: `team`, its number in `round`, and under initiative `unit` and `at`.
    PP_EVENT_TURN,
    /// `unit`, `at` and `weapon`: it goes on overwatch; it fires from overwatch at `target`.
    PP_EVENT_OVERWATCH,
    PP_EVENT_REACTION,
    PP_EVENT_KIND_COUNT,
} pp_event_kind;

typedef enum pp_refusal {
    PP_REFUSED_COOLDOWN,
    PP_REFUSED_NO_PATH,
    PP_REFUSED_BLOCKED,
    PP_REFUSED_NO_WEAPON,
    PP_REFUSED_DEAD,
    PP_REFUSED_AIRBORNE,
    PP_REFUSED_NO_DOOR,
    PP_REFUSED_DOOR_BLOCKED,
    PP_REFUSED_TOO_MANY_SHOTS,
    PP_REFUSED_TOO_MANY_BODIES,
    PP_REFUSED_ROUND_OVER,
    PP_REFUSED_NOT_STARTED,
    PP_REFUSED_NOT_YOUR_TURN,
    PP_REFUSED_NO_MOVE_POINTS,
    PP_REFUSED_NO_ACTION_POINTS,
    PP_REFUSED_TOO_MANY_ORDERS,
    PP_REFUSED_REAL_TIME_ONLY,
    PP_REFUSED_TURNS_ONLY,
    PP_REFUSAL_COUNT,
} pp_refusal;

/// Fields that a kind does not set are as `pp_event_blank` leaves them.
typedef struct pp_event {
    pp_event_kind kind;
    uint32_t tick;
    pp_id unit, target, killer;
    /// Numbers each bullet, slash and swing of the match, from 1.
    uint32_t shot;
    int32_t weapon, wall, zone, player, team;
    pp_vec3 at;
    /// Tiles per second.
    pp_vec3 velocity;
    pp_angle heading;
    pp_fixed speed, distance;
    /// The shot is stopped when this is below the wall's `cover`.
    pp_share roll;
    int32_t damage, steps, points, round, rewind_ticks;
    pp_refusal reason;
    bool stopped, open;
} pp_event;

/// Where the step puts events, in storage that the caller owns.
typedef struct pp_events {
    pp_event *items;
    int32_t count, capacity;
    /// How many found no room. The world is the same whether or not any were dropped.
    int64_t dropped;
    /// If set, called when `items` is full, to empty or enlarge it.
    void (*make_room)(struct pp_events *events, void *context);
    void *context;
} pp_events;

/// With PP_NONE for each index, and zero for the rest.
static inline pp_event pp_event_blank(pp_event_kind kind, uint32_t tick)
{
    return (pp_event){.kind = kind,
                      .tick = tick,
                      .weapon = PP_NONE,
                      .wall = PP_NONE,
                      .zone = PP_NONE,
                      .player = PP_NONE,
                      .team = PP_NONE};
}

void pp_events_add(pp_events *events, const pp_event *event);

/// As printed and documented, such as "ricochet" and "no_path".
const char *pp_event_name(pp_event_kind kind);
const char *pp_refusal_name(pp_refusal reason);
