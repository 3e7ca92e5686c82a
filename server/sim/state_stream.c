#include "server/sim/state_stream.h"

// Seven bits to a byte, lowest first, with the sign in the lowest bit.
static void save(pp_stream *stream, int64_t value)
{
    uint64_t bits = (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0);
    do {
        const uint8_t byte = (uint8_t)((bits & 0x7f) | (bits > 0x7f ? 0x80 : 0));
        if (stream->size < stream->capacity) stream->out[stream->size] = byte;
        stream->size++;
        bits >>= 7;
    } while (bits != 0);
}

static bool load(pp_stream *stream, int64_t *value)
{
    uint64_t bits = 0;
    for (int shift = 0; shift < 64 && stream->size < stream->capacity; shift += 7) {
        const uint8_t byte = stream->in[stream->size++];
        bits |= (uint64_t)(byte & 0x7f) << shift;
        if (byte & 0x80) continue;
        *value = bits & 1 ? -1 - (int64_t)(bits >> 1) : (int64_t)(bits >> 1);
        return true;
    }
    return false;
}

int64_t pp_stream_transfer(pp_stream *stream, int64_t value, int64_t low, int64_t high)
{
    if (stream->mode == PP_SAVING) {
        save(stream, value);
        return value;
    }
    if (stream->failed || !load(stream, &value) || value < low || value > high)
        stream->failed = true;
    return stream->failed ? low : value;
}
