// A fast path for a link with many peers, on Linux.
//
// It reads and writes the socket in batches, carries plain unreliable packets past ENet without
// allocating, and spares ENet its scans of idle slots. Peers see the same protocol.
#pragma once

#include "protocol/link/link.h"

/// For a link that has just been opened. False if memory is short, or if ENet is built so that its
/// reading cannot be replaced; the link then works as before.
bool pp_link_go_express(pp_link *link);

bool pp_link_is_express(const pp_link *link);
