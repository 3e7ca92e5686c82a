// What one team, or a spectator who sees everything, knows after a tick.
//
// A view is a few tables of rows, each in rising order of `id`. Every field but a name is 32 bits
// wide, flags too, so that one description of the fields serves every encoding. Ids of bodies and
// shots are local to one stream of views, from 1 to INT32_MAX; 0 names none. They are cheapest to
// send when each new one is one more than the last.
#pragma once

#include "common/base/angle.h"
#include "common/model/rules.h"

#include <stddef.h>

typedef struct pp_view_body {
    int32_t id;
    /// `team` and `player` may be PP_NONE; `place` is in the player's squad.
    int32_t type, team, player, place;
    /// The centre of its feet.
    pp_vec3 at;
    /// How far it moved on the plan in the last tick.
    pp_vec2 moved;
    /// Upward speed in tiles per second: in the air, or on a slope.
    pp_fixed rise;
    int32_t airborne;
    pp_angle aim, pitch;
    /// 0 when dead.
    int32_t hp;
} pp_view_body;

/// What only the player who commands a body is told of it, exactly: all that prediction needs.
typedef struct pp_view_own {
    /// The body's.
    int32_t id;
    int32_t player, place;
    /// As in `pp_motion`.
    pp_vec3 at;
    pp_vec2 push;
    pp_fixed rise;
    int32_t airborne, eased_ticks, stride_node, stride_jump;
    pp_vec2 moved;
    /// A goto is in progress.
    int32_t routed;
    /// Ticks until each of its weapons may fire.
    int32_t cooldowns[PP_MAX_UNIT_WEAPONS];
} pp_view_own;

/// Shots are timed in parts of a tick.
enum { PP_PHASES = 16 };

/// A bullet, by a point that it has passed and its course from there; see `pp_view_shot_at`. Or one
/// copy of a slash, by the attacker's feet, its heading and its pitch at firing.
typedef struct pp_view_shot {
    int32_t id;
    /// The attacker, or 0 if unknown.
    int32_t unit;
    int32_t weapon;
    pp_vec3 at;
    /// Time since it was at `at`, in PP_PHASES to the tick.
    int32_t flight;
    pp_angle heading;
    /// A bullet's, in tiles per second: on the plan, and upward.
    pp_fixed speed, climb;
    /// A slash's.
    pp_angle pitch;
} pp_view_shot;

/// A wall that has no row is as the map has it, for all that the viewer knows.
typedef struct pp_view_wall {
    /// In `pp_map.walls`.
    int32_t id;
    /// 0 when destroyed, or PP_UNBREAKABLE.
    int32_t strength;
    int32_t open;
} pp_view_wall;

typedef struct pp_view_player {
    int32_t id;
    int32_t team, kills, deaths, bot;
    char name[PP_MAX_PLAYER_NAME + 1];
} pp_view_player;

typedef struct pp_view_team {
    int32_t id;
    int32_t score;
} pp_view_team;

/// The one row of its table, with id 0.
typedef struct pp_view_round {
    int32_t id;
    int32_t number, over;
    /// When over; PP_NONE for a draw.
    int32_t winner;
    /// Ticks since it started or, if over, ended.
    int32_t age_ticks;
} pp_view_round;

/// In turn-based play, the one row of its table, with id 0.
typedef struct pp_view_turn {
    int32_t id;
    /// A `pp_turn_phase`. Other teams than the one acting are not told that an action plays out.
    int32_t phase;
    /// Rises when every unit has had its turn.
    int32_t number;
    /// Whose turn it is, or PP_NONE. Under initiative `unit` is set too, and an unseen enemy has
    /// neither.
    int32_t team, unit;
    /// Of the turn or the lobby; PP_NONE when there is no timer, or it is hidden.
    int32_t ticks_left;
} pp_view_turn;

/// For each living unit of the team. A seen enemy has one only while on overwatch, with PP_NONE for
/// its points.
typedef struct pp_view_points {
    /// The body's.
    int32_t id;
    pp_fixed move;
    int32_t action;
    /// It may be given orders.
    int32_t active;
    /// The weapon that it is on overwatch with, or PP_NONE.
    int32_t overwatch;
} pp_view_points;

/// For each player, while the lobby lasts.
typedef struct pp_view_lobby {
    int32_t id;
    int32_t ready;
} pp_view_lobby;

typedef enum pp_table {
    PP_TABLE_OWN,
    PP_TABLE_BODIES,
    PP_TABLE_SHOTS,
    PP_TABLE_WALLS,
    PP_TABLE_PLAYERS,
    PP_TABLE_TEAMS,
    PP_TABLE_ROUND,
    PP_TABLE_TURN,
    PP_TABLE_POINTS,
    PP_TABLE_LOBBY,
    PP_TABLE_COUNT,
} pp_table;

#define PP_ROWS_OF(type) \
    struct { \
        type *rows; \
        int32_t count, capacity; \
    }

/// Empty when zeroed. It owns its rows and keeps their memory when cleared, so a view that is
/// refilled each tick soon stops allocating.
typedef struct pp_view {
    /// The last tick that has run. It wraps round.
    uint32_t tick;
    union {
        struct {
            PP_ROWS_OF(pp_view_own) own;
            PP_ROWS_OF(pp_view_body) bodies;
            PP_ROWS_OF(pp_view_shot) shots;
            PP_ROWS_OF(pp_view_wall) walls;
            PP_ROWS_OF(pp_view_player) players;
            PP_ROWS_OF(pp_view_team) teams;
            PP_ROWS_OF(pp_view_round) round;
            PP_ROWS_OF(pp_view_turn) turn;
            PP_ROWS_OF(pp_view_points) points;
            PP_ROWS_OF(pp_view_lobby) lobby;
        };
        PP_ROWS_OF(void) tables[PP_TABLE_COUNT];
    };
} pp_view;

/// How far tick `a` is after tick `b`, across the wrap.
static inline int32_t pp_ticks_after(uint32_t a, uint32_t b)
{
    return (int32_t)(a - b);
}

void pp_view_free(pp_view *view);
void pp_view_clear(pp_view *view, uint32_t tick);

static inline size_t pp_view_row_size(pp_table table)
{
    static const size_t sizes[PP_TABLE_COUNT] = {
        [PP_TABLE_OWN] = sizeof(pp_view_own),        [PP_TABLE_BODIES] = sizeof(pp_view_body),
        [PP_TABLE_SHOTS] = sizeof(pp_view_shot),     [PP_TABLE_WALLS] = sizeof(pp_view_wall),
        [PP_TABLE_PLAYERS] = sizeof(pp_view_player), [PP_TABLE_TEAMS] = sizeof(pp_view_team),
        [PP_TABLE_ROUND] = sizeof(pp_view_round),    [PP_TABLE_TURN] = sizeof(pp_view_turn),
        [PP_TABLE_POINTS] = sizeof(pp_view_points),  [PP_TABLE_LOBBY] = sizeof(pp_view_lobby),
    };
    return sizes[table];
}

static inline void *pp_view_row(const pp_view *view, pp_table table, int32_t index)
{
    return (char *)view->tables[table].rows + (size_t)index * pp_view_row_size(table);
}

static inline int32_t pp_row_id(const void *row)
{
    return *(const int32_t *)row;
}

/// Makes room for `count` rows in all. This and the next four fail only when out of memory.
bool pp_view_reserve(pp_view *view, pp_table table, int32_t count);

/// Copies a row to the end of its table, whose ids must all be lower.
bool pp_view_add(pp_view *view, pp_table table, const void *row);

/// Copies a row to its place in the order, replacing any with the same id.
bool pp_view_put(pp_view *view, pp_table table, const void *row);

bool pp_view_copy_table(pp_view *to, const pp_view *from, pp_table table);
bool pp_view_copy(pp_view *to, const pp_view *from);

/// There may be no such row.
void pp_view_remove(pp_view *view, pp_table table, int32_t id);

/// Where the row with this id is in its table, or PP_NONE.
int32_t pp_view_index(const pp_view *view, pp_table table, int32_t id);

/// The row with this id, or NULL.
const void *pp_view_find(const pp_view *view, pp_table table, int32_t id);

bool pp_view_table_equal(const pp_view *a, const pp_view *b, pp_table table);
/// Where a bullet is, with its weapon's gravity, at the tick of the view that holds it.
pp_vec3 pp_view_shot_at(const pp_view_shot *shot, const pp_rules *rules);
