#include "protocol/replay/header.h"

#include "protocol/writer.h"

enum { MEMBERS = 10, SEED_BYTES = 8 };

static void write_number(pp_writer *out, const char *key, int64_t value)
{
    pp_write_text(out, key);
    pp_write_int(out, value);
}

static void write_header(pp_writer *out, const pp_replay_header *header)
{
    uint8_t seed[SEED_BYTES];
    pp_store_le(seed, header->seed, sizeof seed);
    pp_write_map(out, MEMBERS + (header->script.data != NULL));
    write_number(out, "format", header->format);
    write_number(out, "simulation", header->simulation);
    write_number(out, "started", header->started);
    write_number(out, "max_bodies", header->max_bodies);
    write_number(out, "max_shots", header->max_shots);
    pp_write_text(out, "program");
    pp_write_text(out, header->program);
    pp_write_text(out, "match");
    pp_write_text(out, header->match);
    pp_write_text(out, "seed");
    pp_write_bytes(out, seed, sizeof seed);
    pp_write_text(out, "roles");
    pp_write_array(out, (size_t)header->role_count);
    for (int32_t n = 0; n < header->role_count; n++) pp_write_text(out, header->roles[n]);
    if (header->script.data) {
        pp_write_text(out, "script");
        pp_write_bytes(out, header->script.data, header->script.size);
    }
    pp_write_text(out, "content");
}

void pp_replay_header_encode(const pp_replay_header *header, pp_buffer *out)
{
    pp_writer measure = pp_writer_of(NULL, 0);
    write_header(&measure, header);
    if (!pp_buffer_reserve(out, measure.size)) return;
    pp_writer writer = pp_writer_of(out->data + out->size, measure.size);
    write_header(&writer, header);
    out->size += measure.size;
}

static void read_roles(pp_reader *in, pp_arena *arena, pp_replay_header *header)
{
    const uint32_t count = pp_read_array(in, "roles", 0, PP_MAX_BODIES);
    header->roles = PP_ARENA_NEW(arena, const char *, count);
    header->role_count = (int32_t)count;
    for (uint32_t n = 0; n < count && !in->failed && !arena->failed; n++) {
        const pp_bytes name = pp_read_text(in, "roles", PP_MAX_CONTENT_BYTES);
        if (!in->failed)
            header->roles[n] = pp_arena_text(arena, (const char *)name.data, name.size);
    }
    if (arena->failed) pp_read_fail(in, PP_NO_MEMORY, "out of memory");
}

static int32_t read_format(pp_reader *in)
{
    const int32_t format = pp_read_int32(in, "format", 1, INT32_MAX);
    if (format > PP_REPLAY_FORMAT)
        pp_read_fail(in, PP_WRONG_VERSION,
                     "it has format %d, and this release reads up to %d; use a later release",
                     (int)format, PP_REPLAY_FORMAT);
    return format;
}

static void read_member(pp_reader *in, pp_bytes key, pp_arena *arena, pp_replay_header *header)
{
    if (pp_bytes_equal_text(key, "format")) {
        header->format = read_format(in);
    } else if (pp_bytes_equal_text(key, "simulation")) {
        header->simulation = pp_read_int32(in, "simulation", 1, INT32_MAX);
    } else if (pp_bytes_equal_text(key, "started")) {
        header->started = pp_read_int(in, "started", 0, (int64_t)1 << 36);
    } else if (pp_bytes_equal_text(key, "max_bodies")) {
        header->max_bodies = pp_read_int32(in, "max_bodies", 1, PP_MAX_BODIES);
    } else if (pp_bytes_equal_text(key, "max_shots")) {
        header->max_shots = pp_read_int32(in, "max_shots", 1, PP_MAX_SHOTS);
    } else if (pp_bytes_equal_text(key, "program")) {
        pp_read_text_into(in, "program", header->program, sizeof header->program);
    } else if (pp_bytes_equal_text(key, "match")) {
        pp_read_text_into(in, "match", header->match, sizeof header->match);
    } else if (pp_bytes_equal_text(key, "seed")) {
        const pp_bytes seed = pp_read_bytes(in, "seed", SEED_BYTES);
        header->seed = pp_load_le(seed.data, (int)seed.size);
    } else if (pp_bytes_equal_text(key, "roles")) {
        read_roles(in, arena, header);
    } else if (pp_bytes_equal_text(key, "script")) {
        header->script = pp_read_bytes(in, "script", PP_MAX_SCRIPT_BYTES);
    } else if (pp_bytes_equal_text(key, "content")) {
        header->content = pp_read_raw(in);
    } else {
        pp_read_skip(in, 1);
    }
}

bool pp_replay_header_decode(pp_bytes bytes, pp_arena *arena, pp_replay_header *header,
                             pp_error *error)
{
    *header = (pp_replay_header){0};
    pp_reader in = pp_reader_of(bytes.data, bytes.size, error);
    for (uint32_t left = pp_read_map(&in, "the header", 256); left > 0 && !in.failed; left--) {
        const pp_bytes key = pp_read_text(&in, "a key", bytes.size);
        read_member(&in, key, arena, header);
    }
    if (!header->format || !header->simulation || !header->max_bodies || !header->max_shots ||
        !header->content.size)
        pp_read_fail(&in, PP_INVALID, "it lacks its version, its capacities or its content");
    return pp_read_end(&in);
}
