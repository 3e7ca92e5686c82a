// A client's JSON message as the MessagePack that the core reads.
#pragma once

#include "protocol/reader.h"
#include "protocol/writer.h"

/// Any bytes are safe. `out` may overflow, and then says how much room it would have needed.
bool pp_json_input_pack(pp_bytes text, pp_writer *out, pp_error *error);
