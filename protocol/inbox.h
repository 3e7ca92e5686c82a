// Turns one player's inputs, however they arrive, into at most one order a unit for each tick.
//
// An order waits for its tick, and a late one runs at once. Late jumps, shots and uses run one to a
// tick, each with the aim that it was given with. When input is missing, units keep doing as they
// were last told; after half a second of silence they stop and let go, until the client is heard.
#pragma once

#include "common/model/rules.h"
#include "protocol/input.h"

typedef struct pp_inbox pp_inbox;

/// NULL when out of memory. Its queue grows, within a bound, for a client that sends far ahead.
pp_inbox *pp_inbox_create(const pp_rules *rules);
void pp_inbox_destroy(pp_inbox *inbox);

/// For a new connection: forgets the old one's ticks and orders, and stops its units.
void pp_inbox_restart(pp_inbox *inbox);

/// Takes the ticks that are new, as far as there is room; the client repeats the rest. Orders for
/// places beyond the squad are ignored. False for an input that a newer one has overtaken, whose
/// ack is stale too.
bool pp_inbox_receive(pp_inbox *inbox, const pp_client_input *input);

/// Call once before each step. Returns the number of orders written, at most the squad's size.
///
/// @param bodies            By place in the squad; PP_NO_BODY where there is no living one.
/// @param max_rewind_ticks  The most that the rules and the client's measured latency allow.
int32_t pp_inbox_take(pp_inbox *inbox, uint32_t tick, const pp_id *bodies, int32_t max_rewind_ticks,
                      pp_order *orders);

/// The lead to send with the view of this tick.
int32_t pp_inbox_lead(const pp_inbox *inbox, uint32_t tick);
