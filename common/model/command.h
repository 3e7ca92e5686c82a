// Everything that can affect a tick: players' orders and the referee's rulings.
#pragma once

#include "common/base/angle.h"
#include "common/model/published.h"

/// Which parts of an order count.
enum {
    PP_ORDER_MOVE = 1 << 0,
    PP_ORDER_AIM = 1 << 1,
    PP_ORDER_PITCH = 1 << 2,
    PP_ORDER_JUMP = 1 << 3,
    PP_ORDER_FIRE = 1 << 4,
    PP_ORDER_USE = 1 << 5,
    PP_ORDER_GOTO = 1 << 6,
    /// `goal_z` picks the storey; otherwise it is the lowest.
    PP_ORDER_GOTO_Z = 1 << 7,
    /// Jump and fire are held buttons: they act when they can, and are not refused for being early.
    PP_ORDER_HELD = 1 << 8,
    /// Only in turns. Bit 9 is the wire's own. The second ends the turn of all of the player's
    /// units.
    PP_ORDER_OVERWATCH = 1 << 10,
    PP_ORDER_END_TURN = 1 << 11,
};

/// What one body is told to do. Any value is safe: the step clamps or refuses it.
typedef struct pp_order {
    pp_id body;
    uint32_t parts;
    /// Holds until changed. PP_ONE is full speed. It cancels a goto, even when zero.
    pp_vec2 move;
    /// Both hold until changed. Pitch is up to a quarter turn either way, and up is positive.
    pp_angle aim, pitch;
    /// In `pp_rules.weapons`.
    int32_t weapon;
    /// The attack meets other bodies where they were this many ticks ago, within the rules' bound.
    int32_t rewind_ticks;
    int32_t goal_i, goal_j;
    pp_fixed goal_z;
    /// To go on overwatch with.
    int32_t watch_weapon;
} pp_order;

typedef enum pp_ruling_kind {
    /// `player`, `team`, `name`, `bot`.
    PP_RULING_JOIN,
    /// `player`. Its bodies are removed.
    PP_RULING_LEAVE,
    /// `type`, `team`, `player`, `squad_place`, `at`, `aim`, `push`. Takes the lowest free slot.
    PP_RULING_SPAWN,
    /// `body`.
    PP_RULING_REMOVE,
    /// `team`, `points`.
    PP_RULING_SCORE,
    /// `team` won, or PP_NONE for a draw. No attack starts until the next round.
    PP_RULING_END_ROUND,
    /// Removes every body and shot, mends the walls and clears the scores.
    PP_RULING_NEXT_ROUND,
    /// `team` has seen whether the way through `wall` is `open`: a door's, or a breach. Under fog,
    /// its players' paths are planned on what it has been told.
    PP_RULING_INFORM,
    /// Puts `body` down at `at`, without its push or its goto.
    PP_RULING_MOVE,
    /// Adds `push` to that of `body`.
    PP_RULING_PUSH,
    /// `body` loses `points` at the end of the tick, whatever its defense. `attacker`, which may be
    /// PP_NO_BODY, is credited as for a hit.
    PP_RULING_DAMAGE,
    /// `body` gains `points`, up to its type's `hp`.
    PP_RULING_HEAL,
    /// `body`, `weapon`. It lasts as long as the body.
    PP_RULING_GIVE,
    PP_RULING_TAKE,
    /// `wall`, `open`. A door does not shut on a body.
    PP_RULING_DOOR,
    /// Sets the entry with the key `name`, for `team` or PP_NONE. Its value is the names of the
    /// PP_RULING_TEXT that follow it, joined; with none it is removed.
    PP_RULING_PUBLISH,
    PP_RULING_TEXT,
    /// `player` is ready to leave the lobby or, unless `open`, no longer so.
    PP_RULING_READY,
    /// `player` changes to `team`. Its bodies are removed.
    PP_RULING_TEAM,
    /// No round follows this one. It also closes the lobby.
    PP_RULING_LAST_ROUND,
} pp_ruling_kind;

/// One that names nothing, or does not fit the match, changes nothing.
typedef struct pp_ruling {
    pp_ruling_kind kind;
    pp_id body;
    /// `team` and `player` may be PP_NONE for a spawn.
    int32_t player, team, points, wall;
    union {
        int32_t type, weapon;
    };
    union {
        int32_t squad_place;
        pp_id attacker;
    };
    pp_vec3 at;
    pp_angle aim;
    pp_vec2 push;
    bool bot, open;
    char name[PP_MAX_PLAYER_NAME + 1];
} pp_ruling;

/// Rulings apply first, then orders, each in turn. Borrowed for the step.
typedef struct pp_input {
    const pp_ruling *rulings;
    const pp_order *orders;
    int32_t ruling_count, order_count;
} pp_input;

enum { PP_MAX_ENTRY_RULINGS = 2 + PP_MAX_VALUE / PP_MAX_PLAYER_NAME };

/// The rulings that publish an entry which has passed its check. Returns how many.
int32_t pp_rulings_of_entry(pp_entry entry, pp_ruling rulings[PP_MAX_ENTRY_RULINGS]);

/// With a byte to spare, so that text which is too long stays so.
typedef struct pp_ruled_entry {
    char key[PP_MAX_KEY + 2], value[PP_MAX_VALUE + 2];
} pp_ruled_entry;

/// The entry, unchecked, of the PP_RULING_PUBLISH that is the first of `count` rulings.
pp_entry pp_entry_of_rulings(const pp_ruling *rulings, int32_t count, pp_ruled_entry *storage);
