// Sends bytes to one of our HTTP services, through a pair of sockets and the real library.
#pragma once

#include "protocol/replay/buffer.h"
#include "server/host/web/web.h"

/// Returns the answer's status, or 0 if the service hung up or still waits for more. An answer of
/// ours that says it is JSON must be, and must give the reason for a refusal.
int pp_fuzz_request(pp_web *web, pp_bytes request);
