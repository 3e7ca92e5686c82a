// Joins a listening link to a core.
#pragma once

#include "protocol/link/link.h"
#include "server/core/core.h"

typedef struct pp_gate pp_gate;

/// Listens at `address`. NULL on failure.
pp_gate *pp_gate_open(pp_address address, int32_t max_clients, pp_error *error);

/// Destroy the core first: this waits a moment for its goodbyes to arrive. `gate` may be NULL.
void pp_gate_close(pp_gate *gate);

/// Hands the core whatever has come.
void pp_gate_drain(pp_gate *gate, pp_core *core, int64_t now_us);

pp_link *pp_gate_link(const pp_gate *gate);
