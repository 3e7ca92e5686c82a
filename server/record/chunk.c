#include "server/record/chunk.h"

#include "protocol/message.h"

#include <string.h>
#include <zstd.h>

enum { LEVEL = 6, WINDOW_LOG = 23, CHECKED_BYTES = PP_CHUNK_LABEL_BYTES - 4, STEP_BYTES = 1 << 16 };

static const char tags[PP_CHUNK_UNKNOWN][5] = {"HEAD", "KEYF", "TICK", "DONE"};

const char *pp_chunk_name(pp_chunk_kind kind)
{
    static const char *const names[] = {"header", "keyframe", "ticks", "end", "unknown"};
    return names[kind];
}

uint32_t pp_checksum(pp_bytes bytes)
{
    static const uint32_t of_nibble[16] = {0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac,
                                           0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
                                           0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c,
                                           0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};
    uint32_t crc = UINT32_MAX;
    for (size_t n = 0; n < bytes.size; n++) {
        crc ^= bytes.data[n];
        crc = crc >> 4 ^ of_nibble[crc & 15];
        crc = crc >> 4 ^ of_nibble[crc & 15];
    }
    return ~crc;
}

void pp_packer_free(pp_packer *packer)
{
    ZSTD_freeCCtx(packer->zstd);
    packer->zstd = NULL;
}

void pp_unpacker_free(pp_unpacker *unpacker)
{
    ZSTD_freeDCtx(unpacker->zstd);
    unpacker->zstd = NULL;
}

size_t pp_chunk_size(const pp_chunk *chunk)
{
    size_t size = 0;
    for (int n = 0; n < PP_CHUNK_PARTS; n++) size += chunk->parts[n].size;
    return size;
}

static bool compress_part(ZSTD_CCtx *zstd, pp_bytes part, ZSTD_EndDirective how, pp_buffer *out)
{
    ZSTD_inBuffer input = {part.data, part.size, 0};
    for (size_t left = 1; left > 0;) {
        if (!pp_buffer_reserve(out, STEP_BYTES)) return false;
        ZSTD_outBuffer output = {out->data, out->capacity, out->size};
        left = ZSTD_compressStream2(zstd, &output, &input, how);
        if (ZSTD_isError(left)) return false;
        out->size = output.pos;
    }
    return true;
}

static bool compress_parts(pp_packer *packer, const pp_chunk *chunk, pp_buffer *out)
{
    size_t left = pp_chunk_size(chunk);
    if (left == 0) return true;
    if (!packer->zstd) packer->zstd = ZSTD_createCCtx();
    if (!packer->zstd) return false;
    ZSTD_CCtx_reset(packer->zstd, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(packer->zstd, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setPledgedSrcSize(packer->zstd, left);
    for (int n = 0; left > 0; n++) {
        left -= chunk->parts[n].size;
        if (!compress_part(packer->zstd, chunk->parts[n], left ? ZSTD_e_flush : ZSTD_e_end, out))
            return false;
    }
    return true;
}

bool pp_chunk_pack(pp_packer *packer, const pp_chunk *chunk, pp_buffer *out)
{
    if (chunk->suspends) return true;
    if (chunk->kind == PP_CHUNK_HEADER) pp_buffer_add(out, PP_REPLAY_MAGIC, PP_MAGIC_BYTES);
    pp_buffer_add(out, (uint8_t[PP_CHUNK_LABEL_BYTES]){0}, PP_CHUNK_LABEL_BYTES);
    const size_t start = out->size;
    if (out->failed || !compress_parts(packer, chunk, out)) return false;
    const pp_bytes packed = {out->data + start, out->size - start};
    const uint64_t words[] = {chunk->tick, chunk->tick_count, pp_chunk_size(chunk), packed.size,
                              pp_checksum(packed)};
    uint8_t *label = out->data + start - PP_CHUNK_LABEL_BYTES;
    memcpy(label, tags[chunk->kind], 4);
    for (size_t n = 0; n < sizeof words / sizeof *words; n++)
        pp_store_le(label + 4 + 4 * n, words[n], 4);
    pp_store_le(label + CHECKED_BYTES, pp_checksum((pp_bytes){label, CHECKED_BYTES}), 4);
    return true;
}

bool pp_chunk_label_decode(const uint8_t bytes[PP_CHUNK_LABEL_BYTES], pp_chunk_label *label,
                           pp_error *error)
{
    uint32_t words[PP_CHUNK_LABEL_BYTES / 4];
    for (size_t n = 0; n < sizeof words / sizeof *words; n++)
        words[n] = (uint32_t)pp_load_le(bytes + 4 * n, 4);
    *label = (pp_chunk_label){PP_CHUNK_HEADER, words[1], words[2], words[3], words[4], words[5]};
    while (label->kind < PP_CHUNK_UNKNOWN && memcmp(bytes, tags[label->kind], 4) != 0)
        label->kind++;
    if (pp_checksum((pp_bytes){bytes, CHECKED_BYTES}) != words[6])
        return pp_fail(error, PP_INVALID, "its label is damaged");
    const uint32_t most =
        PP_MAX_CHUNK_BYTES + (label->kind == PP_CHUNK_HEADER ? PP_MAX_CONTENT_BYTES : 0);
    const uint32_t claimed = label->size > label->packed_size ? label->size : label->packed_size;
    if (label->size > most || label->packed_size > most + most / 64)
        return pp_fail(error, PP_OVER_LIMIT, "it claims %u bytes, and the limit is %u",
                       (unsigned)claimed, (unsigned)most);
    if (label->tick_count > PP_MAX_CHUNK_TICKS)
        return pp_fail(error, PP_OVER_LIMIT, "it claims %u ticks, and the limit is %d",
                       (unsigned)label->tick_count, PP_MAX_CHUNK_TICKS);
    if (label->tick > UINT32_MAX - label->tick_count)
        return pp_fail(error, PP_OVER_LIMIT, "it claims to pass the last tick, %u", UINT32_MAX);
    return true;
}

static bool decompress(ZSTD_DCtx *zstd, pp_bytes packed, size_t size, pp_buffer *out,
                       pp_error *error)
{
    ZSTD_DCtx_reset(zstd, ZSTD_reset_session_only);
    ZSTD_DCtx_setParameter(zstd, ZSTD_d_windowLogMax, WINDOW_LOG);
    ZSTD_inBuffer input = {packed.data, packed.size, 0};
    for (size_t left = packed.size; left > 0 && out->size <= size;) {
        if (!pp_buffer_reserve(out, STEP_BYTES)) return pp_fail_memory(error);
        ZSTD_outBuffer output = {out->data, out->size + STEP_BYTES, out->size};
        left = ZSTD_decompressStream(zstd, &output, &input);
        if (ZSTD_isError(left) || (left > 0 && input.pos == input.size && output.pos < output.size))
            return pp_fail(error, PP_INVALID, "it does not unpack");
        out->size = output.pos;
    }
    return (out->size == size && input.pos == input.size) ||
           pp_fail(error, PP_INVALID, "it does not unpack to the %zu bytes that it claims", size);
}

bool pp_chunk_unpack(pp_unpacker *unpacker, const pp_chunk_label *label, pp_bytes packed,
                     pp_buffer *out, pp_error *error)
{
    out->size = 0;
    if (pp_checksum(packed) != label->checksum)
        return pp_fail(error, PP_INVALID, "its bytes are damaged");
    if (!unpacker->zstd) unpacker->zstd = ZSTD_createDCtx();
    if (!unpacker->zstd) return pp_fail_memory(error);
    return decompress(unpacker->zstd, packed, label->size, out, error);
}
