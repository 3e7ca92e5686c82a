// A sink that packs chunks on the spot, into memory.
#pragma once

#include "server/record/recorder.h"

/// Empty when zeroed. Its owner may take the bytes away at any time.
typedef struct pp_tape {
    /// `failed` is set if a chunk was lost.
    pp_buffer bytes;
    pp_packer packer;
} pp_tape;

pp_chunk_sink pp_tape_sink(pp_tape *tape);
void pp_tape_free(pp_tape *tape);
