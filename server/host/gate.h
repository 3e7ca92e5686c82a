// Joins a listening link to a core.
#pragma once

#include "server/core/core.h"
#include "server/host/shards.h"

typedef struct pp_gate pp_gate;

/// Listens at `def.address`, and works out `def.max_peers` itself. NULL on failure.
pp_gate *pp_gate_open_link(pp_link_def def, int32_t max_clients, pp_error *error);

/// The same with the default limits.
pp_gate *pp_gate_open(pp_address address, int32_t max_clients, pp_error *error);

/// Destroy the core first: this waits a moment for its goodbyes to arrive. `gate` may be NULL.
void pp_gate_close(pp_gate *gate);

/// Hands the core whatever has come.
void pp_gate_drain(pp_gate *gate, pp_core *core, int64_t now_us);

/// Adds what it has measured and refused to a status that holds the core's census.
void pp_gate_report(pp_gate *gate, pp_shard_status *status);

pp_link *pp_gate_link(const pp_gate *gate);
