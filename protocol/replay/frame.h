// One tick as a replay holds it: what went in, what happened, and what there was to see after it.
//
// A frame is a few sheets of rows, and every cell is 32 bits wide. The layout belongs to the replay
// format (docs/replay-format.md), so it follows neither the world's nor the wire's.
#pragma once

#include "common/model/command.h"
#include "common/model/event.h"
#include "common/model/view.h"

enum {
    PP_MAX_COLUMNS = 32,
    /// Of each of rulings, orders and events in a tick.
    PP_MAX_LISTED = 1 << 18,
    PP_NAME_CELLS = 16,
    PP_DIGEST_CELLS = 4,
    PP_PUBLISHED_CELLS = 16,
};

typedef struct pp_ruling_row {
    int32_t kind;
    pp_id body;
    int32_t player, team, type, place, points;
    pp_vec3 at;
    pp_angle aim;
    pp_vec2 push;
    int32_t bot, wall, open;
    uint32_t name[PP_NAME_CELLS];
} pp_ruling_row;

/// What its `parts` leave out is zero.
typedef struct pp_order_row {
    pp_id body;
    uint32_t parts;
    pp_angle aim;
    pp_vec2 move;
    pp_angle pitch;
    int32_t weapon, rewind_ticks, goal_i, goal_j;
    pp_fixed goal_z;
    int32_t watch_weapon;
} pp_order_row;

typedef struct pp_body_row {
    int32_t slot;
    pp_vec3 moved;
    pp_fixed rise;
    int32_t airborne, hp;
    pp_vec3 at;
    pp_vec2 push, move;
    pp_angle aim, pitch;
    pp_id id;
    int32_t type, team, player, place;
    uint32_t death_tick;
    pp_id killer;
    int32_t killer_team, killer_player;
} pp_body_row;

typedef struct pp_event_row {
    int32_t kind;
    uint32_t shot;
    pp_id unit;
    pp_vec3 at;
    pp_angle heading;
    int32_t wall;
    pp_vec3 velocity;
    pp_fixed speed;
    pp_id target;
    int32_t damage, weapon, rewind_ticks, roll, stopped, zone;
    pp_fixed distance;
    pp_id killer;
    int32_t player, team, steps, points, round, reason, open;
} pp_event_row;

typedef struct pp_bullet_row {
    uint32_t shot;
    pp_vec3 at, velocity;
    pp_fixed gravity;
    pp_id unit;
    int32_t weapon;
} pp_bullet_row;

typedef struct pp_slash_row {
    uint32_t shot;
    pp_vec3 origin;
    pp_angle aim, pitch;
    int32_t age_ticks;
    pp_id unit;
    int32_t weapon;
} pp_slash_row;

/// Only for a wall that is not as the map has it.
typedef struct pp_wall_row {
    int32_t wall, strength, open;
} pp_wall_row;

typedef struct pp_player_row {
    int32_t player, kills, deaths, team, bot;
    uint32_t name[PP_NAME_CELLS];
} pp_player_row;

/// Only for a team whose score is not zero.
typedef struct pp_score_row {
    int32_t team, points;
} pp_score_row;

/// The one row of its sheet, with key 0.
typedef struct pp_match_row {
    int32_t key;
    uint32_t shots_fired;
    int32_t round, over, winner;
    uint32_t since_tick;
} pp_match_row;

/// A scenario's unit as it last was, which outlasts its body.
typedef struct pp_role_row {
    int32_t role;
    /// A bit for each role that it sees, where the header says that sight is recorded.
    uint32_t sees[2];
    pp_id body, former_body;
    pp_vec3 at;
    pp_vec2 push;
    int32_t hp;
} pp_role_row;

/// What a server needs to give a player's place back. The key cannot be had from its digest.
typedef struct pp_seat_row {
    int32_t player, in_house;
    /// What the player is told that tick 0 is called.
    uint32_t first_tick;
    uint32_t key_digest[PP_DIGEST_CELLS];
} pp_seat_row;

/// A run of the bytes of `pp_published`. Only the last row is not full.
typedef struct pp_published_row {
    int32_t index, size;
    uint32_t bytes[PP_PUBLISHED_CELLS];
} pp_published_row;

/// In turn-based play, the one row of its sheet, with key 0.
typedef struct pp_turn_row {
    int32_t key, phase, number, team;
    pp_id unit;
    int32_t timed;
    uint32_t deadline;
} pp_turn_row;

/// Only for a living unit that may be given orders or is on overwatch.
typedef struct pp_points_row {
    int32_t slot;
    pp_fixed move;
    int32_t action, active, overwatch;
} pp_points_row;

/// Only for a player who is ready, in the lobby.
typedef struct pp_ready_row {
    int32_t player;
} pp_ready_row;

/// Rulings, orders and events are lists. The rest are in rising order of their first cell.
typedef enum pp_sheet {
    PP_SHEET_RULINGS,
    PP_SHEET_ORDERS,
    PP_SHEET_BODIES,
    PP_SHEET_EVENTS,
    PP_SHEET_BULLETS,
    PP_SHEET_SLASHES,
    PP_SHEET_WALLS,
    PP_SHEET_PLAYERS,
    PP_SHEET_SCORES,
    PP_SHEET_MATCH,
    PP_SHEET_PUBLISHED,
    PP_SHEET_TURN,
    PP_SHEET_POINTS,
    PP_SHEET_READY,
    PP_SHEET_ROLES,
    PP_SHEET_SEATS,
    PP_SHEET_COUNT,
} pp_sheet;

/// Empty when zeroed. It owns its rows, and keeps their memory when they are cleared.
typedef struct pp_frame {
    /// How many ticks have run: one more than the tick of its events.
    uint32_t ticks;
    /// Of the whole world.
    uint64_t hash;
    /// Memory ran out and some rows are missing. It stays set, so that callers check once.
    bool failed;
    union {
        struct {
            PP_ROWS_OF(pp_ruling_row) rulings;
            PP_ROWS_OF(pp_order_row) orders;
            PP_ROWS_OF(pp_body_row) bodies;
            PP_ROWS_OF(pp_event_row) events;
            PP_ROWS_OF(pp_bullet_row) bullets;
            PP_ROWS_OF(pp_slash_row) slashes;
            PP_ROWS_OF(pp_wall_row) walls;
            PP_ROWS_OF(pp_player_row) players;
            PP_ROWS_OF(pp_score_row) scores;
            PP_ROWS_OF(pp_match_row) match;
            PP_ROWS_OF(pp_published_row) published;
            PP_ROWS_OF(pp_turn_row) turn;
            PP_ROWS_OF(pp_points_row) points;
            PP_ROWS_OF(pp_ready_row) ready;
            PP_ROWS_OF(pp_role_row) roles;
            PP_ROWS_OF(pp_seat_row) seats;
        };
        PP_ROWS_OF(uint32_t) sheets[PP_SHEET_COUNT];
    };
} pp_frame;

void pp_frame_free(pp_frame *frame);
void pp_frame_clear(pp_frame *frame);

/// Copies rows to the end of a sheet.
void pp_frame_append(pp_frame *frame, pp_sheet sheet, const void *rows, int32_t count);

static inline void pp_frame_add(pp_frame *frame, pp_sheet sheet, const void *row)
{
    pp_frame_append(frame, sheet, row, 1);
}

/// The row with this first cell, or NULL. Not for lists.
void *pp_frame_find(const pp_frame *frame, pp_sheet sheet, uint32_t key);

/// The body with this id, living or dead, or NULL.
pp_body_row *pp_frame_body(const pp_frame *frame, pp_id id);

int32_t pp_frame_score(const pp_frame *frame, int32_t team);

static inline bool pp_event_row_is_of_a_shot(const pp_event_row *row)
{
    return row->kind >= PP_EVENT_FIRE && row->kind <= PP_EVENT_DESTROYED;
}
