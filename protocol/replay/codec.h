// Frames as bytes: each as its differences from a forecast.
//
// The bytes go in two runs that compress differently: the shape says which cells missed their
// forecast, and the values say by how much.
#pragma once

#include "protocol/replay/buffer.h"
#include "protocol/replay/forecast.h"

/// Ready for use when the first two are set and the rest is zero.
typedef struct pp_frame_codec {
    int32_t tick_rate;
    pp_fixed gravity;
    /// Working space. Free it when done.
    pp_frame expected;
} pp_frame_codec;

typedef struct pp_frame_output {
    pp_buffer shape, values;
} pp_frame_output;

typedef struct pp_frame_input {
    pp_bytes shape, values;
} pp_frame_input;

/// False when out of memory.
bool pp_frame_encode(pp_frame_codec *codec, const pp_frame *before, const pp_frame *frame,
                     pp_frame_output *out);

/// Consumes one frame, and leaves its `ticks` alone. Any bytes are safe; the cells may then hold
/// anything, so check them before use.
bool pp_frame_decode(pp_frame_codec *codec, const pp_frame *before, pp_frame_input *in,
                     pp_frame *frame, pp_error *error);

/// What an edit of an ordered sheet starts with: one of these, or PP_EDIT_PUT plus a mask.
enum { PP_EDIT_END, PP_EDIT_REMOVE, PP_EDIT_PUT };

enum { PP_HASH_BYTES = 8 };
