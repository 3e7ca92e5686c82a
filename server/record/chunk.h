// The pieces that a replay file is made of: each compressed, checksummed and whole by itself.
#pragma once

#include "protocol/replay/buffer.h"

#define PP_REPLAY_MAGIC "\x89PPR\r\n\x1a\n"

enum {
    PP_MAGIC_BYTES = 8,
    PP_CHUNK_LABEL_BYTES = 28,
    /// Unpacked. The header may be larger by its content.
    PP_MAX_CHUNK_BYTES = 64 * 1024 * 1024,
    PP_MAX_CHUNK_TICKS = 1024,
    PP_CHUNK_PARTS = 3,
};

typedef enum pp_chunk_kind {
    PP_CHUNK_HEADER,
    PP_CHUNK_KEYFRAME,
    PP_CHUNK_TICKS,
    PP_CHUNK_END,
    /// From a later release. Pass over it.
    PP_CHUNK_UNKNOWN,
} pp_chunk_kind;

/// One that is to be written. Its bytes are its parts in turn, borrowed; each is compressed with
/// statistics of its own.
typedef struct pp_chunk {
    pp_chunk_kind kind;
    /// How many ticks had run before it, and how many it holds.
    uint32_t tick, tick_count;
    pp_bytes parts[PP_CHUNK_PARTS];
    /// An end that only closes the sink, and leaves the file unfinished. It packs to nothing.
    bool suspends;
} pp_chunk;

/// What stands before a chunk's bytes in the file.
typedef struct pp_chunk_label {
    pp_chunk_kind kind;
    uint32_t tick, tick_count;
    uint32_t size, packed_size, checksum;
} pp_chunk_label;

/// Each is ready for use when zeroed.
typedef struct pp_packer {
    struct ZSTD_CCtx_s *zstd;
} pp_packer;

typedef struct pp_unpacker {
    struct ZSTD_DCtx_s *zstd;
} pp_unpacker;

void pp_packer_free(pp_packer *packer);
void pp_unpacker_free(pp_unpacker *unpacker);

size_t pp_chunk_size(const pp_chunk *chunk);

/// Appends the chunk as a file holds it, after the magic if it is the header. False when out of
/// memory.
bool pp_chunk_pack(pp_packer *packer, const pp_chunk *chunk, pp_buffer *out);

/// Any bytes are safe, and the sizes of a label that is accepted are within the limits.
bool pp_chunk_label_decode(const uint8_t bytes[PP_CHUNK_LABEL_BYTES], pp_chunk_label *label,
                           pp_error *error);

/// Replaces the bytes of `out`, which grows with what really unpacks and not with what is claimed.
bool pp_chunk_unpack(pp_unpacker *unpacker, const pp_chunk_label *label, pp_bytes packed,
                     pp_buffer *out, pp_error *error);

/// Such as "keyframe".
const char *pp_chunk_name(pp_chunk_kind kind);

/// CRC-32, as in zlib.
uint32_t pp_checksum(pp_bytes bytes);
