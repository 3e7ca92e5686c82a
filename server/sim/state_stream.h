// One pass over the state's fields serves to hash, save and load it, so the three cannot disagree.
#pragma once

#include "common/base/hash.h"
#include "common/base/vec.h"

#include <stddef.h>

typedef enum pp_stream_mode { PP_HASHING, PP_SAVING, PP_LOADING } pp_stream_mode;

/// Saved, each field is a variable-length integer. The first failure to load sticks.
typedef struct pp_stream {
    pp_stream_mode mode;
    uint64_t hash;
    uint8_t *out;
    const uint8_t *in;
    size_t size, capacity;
    bool failed;
} pp_stream;

/// Saves or loads one value.
int64_t pp_stream_transfer(pp_stream *stream, int64_t value, int64_t low, int64_t high);

/// Through a copy: a stream that another file has seen can no longer be kept in registers.
static inline int64_t pp_stream_transfer_copy(pp_stream *stream, int64_t value, int64_t low,
                                              int64_t high)
{
    pp_stream copy = *stream;
    value = pp_stream_transfer(&copy, value, low, high);
    stream->size = copy.size;
    stream->failed = copy.failed;
    return value;
}

/// Returns `value` or, when loading, the stored one: always in the range, and `low` after a
/// failure.
static inline int64_t pp_stream_value(pp_stream *stream, int64_t value, int64_t low, int64_t high)
{
    if (stream->mode != PP_HASHING) return pp_stream_transfer_copy(stream, value, low, high);
    stream->hash = pp_hash_add(stream->hash, (uint64_t)value);
    return value;
}

/// Fails a load whose fields do not go together.
static inline bool pp_stream_require(pp_stream *stream, bool condition)
{
    if (!condition && stream->mode == PP_LOADING) stream->failed = true;
    return !stream->failed;
}

/// Only a load writes to the field, so that a const world can be hashed and saved.
#define PP_STREAM(stream, field, low, high) \
    do { \
        const int64_t streamed = pp_stream_value(stream, (int64_t)(field), low, high); \
        if ((stream)->mode == PP_LOADING) (field) = (__typeof__(field))streamed; \
    } while (0)

#define PP_STREAM_BOOL(stream, field) PP_STREAM(stream, field, 0, 1)
#define PP_STREAM_U32(stream, field) PP_STREAM(stream, field, 0, UINT32_MAX)
#define PP_STREAM_I32(stream, field) PP_STREAM(stream, field, INT32_MIN, INT32_MAX)
#define PP_STREAM_U64(stream, field) PP_STREAM(stream, field, INT64_MIN, INT64_MAX)
#define PP_STREAM_COUNT(stream, field) PP_STREAM(stream, field, 0, INT32_MAX)
