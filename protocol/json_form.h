// MessagePack as JSON text, for clients that have no MessagePack.
#pragma once

#include "protocol/replay/buffer.h"

/// Appends one value that this program has encoded. The text is ASCII, so it may be cut anywhere. A
/// `bin` becomes a string with one character for each byte.
void pp_json_form_write(pp_bytes packed, pp_buffer *text);

/// The same for any message of the server's. A `packed` delta is written as a `bin` would be.
void pp_json_form_write_message(pp_bytes message, pp_buffer *text);
