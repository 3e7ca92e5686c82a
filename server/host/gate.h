// Joins a listening link to a core.
#pragma once

#include "server/core/core.h"
#include "server/host/shards.h"

typedef struct pp_gate pp_gate;

/// A connection of any link, as the gate counts it.
typedef struct pp_guest {
    LIST_ENTRY(pp_guest) in_gate;
    /// Its address without the port.
    char host[48];
} pp_guest;

/// Listens at `def.address`, and works out `def.max_peers` itself. NULL on failure.
pp_gate *pp_gate_open_link(pp_link_def def, int32_t max_clients, pp_error *error);

/// The same with the default limits.
pp_gate *pp_gate_open(pp_address address, int32_t max_clients, pp_error *error);

/// Destroy the core first: this waits a moment for its goodbyes to arrive. `gate` may be NULL.
void pp_gate_close(pp_gate *gate);

/// Hands the core whatever has come.
void pp_gate_drain(pp_gate *gate, pp_core *core, int64_t now_us);

/// `guest` is borrowed until it leaves.
void pp_gate_enter(pp_gate *gate, pp_guest *guest, const char *host);
void pp_gate_leave(pp_gate *gate, pp_guest *guest);

/// Refuses the connection of a guest who has just entered and is one too many.
void pp_gate_hold_to_limits(const pp_gate *gate, const pp_guest *guest, pp_connection *connection);

void pp_gate_note_round_trip(pp_gate *gate, pp_connection *connection, int32_t round_trip_ms);

/// Adds what it has measured and refused to a status that holds the core's census.
void pp_gate_report(pp_gate *gate, pp_shard_status *status);

pp_link *pp_gate_link(const pp_gate *gate);
