// Deltas as a later release might send them, with all that docs/protocol.md lets it add.
#pragma once

#include "protocol/delta/delta.h"

/// Writes the delta after `view`, and makes `view` what it gives. Its baseline is `view`, unless
/// that is empty. Each row and event has fields from a later release, and a later section follows.
/// Of its events a client knows only a `join` of player 1. Aborts when out of memory.
void pp_later_delta(pp_packet *packet, const pp_codec *codec, pp_encoding encoding,
                    int32_t unknown_kind, pp_view *view);
