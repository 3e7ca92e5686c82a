// A player's orders, from when they are given until the server confirms them.
#pragma once

#include "protocol/input.h"

enum { PP_MAX_WAITING_ORDERS = 64 };

/// Ready when zeroed but for `squad_size`.
typedef struct pp_outbox {
    int32_t squad_size;
    bool in_turns;
    /// By place: what holds after all orders so far, and what has been given since the last stamp.
    pp_unit_order held[PP_MAX_SQUAD], given[PP_MAX_SQUAD];
    /// In turns, in place of `given`: each order counts, in the order given.
    pp_unit_order waiting[PP_MAX_WAITING_ORDERS];
    int32_t waiting_count;
    /// Its orders are the unconfirmed ones.
    pp_client_input input;
} pp_outbox;

/// False for a place beyond the squad, and for an action while too many await the server.
bool pp_outbox_give(pp_outbox *outbox, const pp_unit_order *order);

/// Makes what has been given the orders of a tick that is later than the last. The server merges a
/// unit's orders of one tick, so in turns a unit's second, and all after it, wait for the next.
void pp_outbox_stamp(pp_outbox *outbox, uint32_t tick);

/// The server has every order up to and in this tick.
void pp_outbox_confirm(pp_outbox *outbox, uint32_t tick);

/// For a new connection: drops the unconfirmed orders and gives again what holds.
void pp_outbox_restart(pp_outbox *outbox);

/// Encodes an input for `tick` or, if the orders do not all fit, for an earlier tick, and returns
/// which. In real time it first drops the oldest moves and aims that later ones have replaced.
uint32_t pp_outbox_encode(pp_outbox *outbox, uint32_t tick, pp_ack ack, int32_t lag_ticks,
                          pp_packet *packet);
