// What a client sends each tick: what it has received, and its orders.
//
// An order states only what changes. It is repeated in every input until a delta shows that the
// server has had its tick, and the server takes each tick once, so loss costs only time.
#pragma once

#include "common/base/error.h"
#include "common/model/command.h"
#include "common/model/view.h"
#include "protocol/wire.h"

/// The parts of a unit's order are those of a `pp_order` but PP_ORDER_HELD, of which the taps
/// happen once, and these, which hold until changed.
enum { PP_ORDER_HOLD_FIRE = 1 << 8, PP_ORDER_HOLD_JUMP = 1 << 9 };

enum {
    PP_ORDER_TAPS =
        PP_ORDER_JUMP | PP_ORDER_FIRE | PP_ORDER_USE | PP_ORDER_OVERWATCH | PP_ORDER_END_TURN,
    PP_ORDER_HOLDS =
        PP_ORDER_MOVE | PP_ORDER_AIM | PP_ORDER_PITCH | PP_ORDER_HOLD_FIRE | PP_ORDER_HOLD_JUMP,
    PP_ORDER_ROUTE = PP_ORDER_GOTO | PP_ORDER_GOTO_Z,
};

/// An order as a player gives it.
typedef struct pp_unit_order {
    /// In the player's squad.
    int32_t place;
    uint32_t parts;
    /// PP_ONE is full speed. It is sent in 128ths, and the angles in 65,536ths of a turn.
    pp_vec2 move;
    pp_angle aim, pitch;
    /// In `pp_rules.weapons`: to fire once, and to fire whenever it is ready. PP_NONE lets go.
    int32_t weapon, held_weapon;
    bool held_jump;
    int32_t goal_i, goal_j;
    pp_fixed goal_z;
    /// To go on overwatch with.
    int32_t watch_weapon;
} pp_unit_order;

typedef struct pp_timed_order {
    uint32_t tick;
    pp_unit_order order;
} pp_timed_order;

/// What a client has received.
typedef struct pp_ack {
    /// The newest view that it holds. Without one it asks for a delta against nothing.
    bool has_view;
    uint32_t view_tick;
    /// It has had every event up to and in this tick.
    bool has_heard;
    uint32_t heard_tick;
} pp_ack;

enum { PP_MAX_INPUT_ORDERS = 192 };

typedef struct pp_client_input {
    /// It holds all of the client's unconfirmed orders for ticks up to this one.
    uint32_t tick;
    pp_ack ack;
    /// How many ticks behind `tick` the client was drawing other bodies.
    int32_t lag_ticks;
    int32_t order_count;
    /// Oldest first.
    pp_timed_order orders[PP_MAX_INPUT_ORDERS];
} pp_client_input;

/// A delta's lead is the newest input tick that the server had, less the delta's own tick. So it
/// confirms orders and says how early they come; below zero they are late, and it names the last
/// tick applied. PP_NO_LEAD stands for no input yet, or one later still.
enum { PP_NO_LEAD = -128, PP_MAX_LEAD = 127 };

/// The order as the server will read it: rounded, within range, and zero outside its parts.
pp_unit_order pp_unit_order_as_sent(const pp_unit_order *order);

/// Makes `order` say what it and then the given parts of `later` say. A move and a goto replace
/// each other, and where an order has both the goto counts.
void pp_unit_order_merge(pp_unit_order *order, const pp_unit_order *later, uint32_t parts);

/// False if it does not fit. One order for each place of the largest squad always does.
bool pp_input_encode(const pp_client_input *input, pp_packet *packet);

bool pp_input_decode(const void *data, size_t size, pp_client_input *input, pp_error *error);
