#include "server/record/replay.h"

#include "protocol/content_pack.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static bool read_at(const pp_replay *replay, uint64_t offset, void *bytes, size_t size,
                    pp_error *error)
{
    return replay->source.read(&replay->source, offset, bytes, size) ||
           pp_fail(error, PP_SYSTEM, "cannot read it: %s", strerror(errno));
}

/// Fails with PP_TRUNCATED unless the whole chunk is there.
static bool read_label(const pp_replay *replay, uint64_t offset, pp_chunk_label *label,
                       pp_error *error)
{
    uint8_t bytes[PP_CHUNK_LABEL_BYTES];
    const uint64_t left = replay->source.size - offset;
    *label = (pp_chunk_label){.kind = PP_CHUNK_UNKNOWN};
    if (left >= sizeof bytes && (!read_at(replay, offset, bytes, sizeof bytes, error) ||
                                 !pp_chunk_label_decode(bytes, label, error)))
        return false;
    return left >= sizeof bytes + label->packed_size ||
           pp_fail(error, PP_TRUNCATED, "the file ends within it");
}

static bool read_chunk(pp_replay *replay, pp_buffer *out, pp_error *error)
{
    const pp_chunk_label *label = &replay->label;
    replay->chunk_offset = replay->offset;
    if (!read_label(replay, replay->offset, &replay->label, error)) return false;
    const uint64_t start = replay->offset + PP_CHUNK_LABEL_BYTES;
    if (!pp_buffer_reserve(&replay->packed, label->packed_size)) return pp_fail_memory(error);
    const pp_bytes packed = {replay->packed.data, label->packed_size};
    if (!read_at(replay, start, replay->packed.data, packed.size, error) ||
        !pp_chunk_unpack(&replay->unpacker, label, packed, out, error))
        return false;
    replay->offset = start + packed.size;
    return true;
}

static bool read_magic(pp_replay *replay, pp_error *error)
{
    uint8_t magic[PP_MAGIC_BYTES];
    replay->offset = replay->source.size < sizeof magic ? replay->source.size : sizeof magic;
    if (replay->offset == 0) return pp_fail(error, PP_TRUNCATED, "the file is empty");
    if (!read_at(replay, 0, magic, (size_t)replay->offset, error)) return false;
    return memcmp(magic, PP_REPLAY_MAGIC, (size_t)replay->offset) == 0 ||
           pp_fail(error, PP_INVALID, "this is not a replay: it lacks the signature at byte 0");
}

static bool read_header(pp_replay *replay, pp_error *error)
{
    if (!read_chunk(replay, &replay->head, error)) return false;
    if (replay->label.kind != PP_CHUNK_HEADER) return pp_fail(error, PP_INVALID, "it is missing");
    return pp_replay_header_decode(pp_buffer_bytes(&replay->head), &replay->arena, &replay->header,
                                   error) &&
           pp_content_unpack(replay->header.content, &replay->arena, &replay->map, &replay->rules,
                             error);
}

bool pp_replay_open(pp_replay *replay, pp_replay_source source, pp_error *error)
{
    *replay = (pp_replay){.source = source};
    if (!read_magic(replay, error)) return false;
    if (!read_header(replay, error))
        return pp_fail_within(error, "the header chunk at byte %d", PP_MAGIC_BYTES);
    replay->first_offset = replay->offset;
    replay->codec =
        (pp_frame_codec){.tick_rate = replay->rules.tick_rate, .gravity = replay->rules.gravity};
    pp_frame_limits_set(&replay->limits, &replay->header, &replay->map, &replay->rules);
    return true;
}

void pp_replay_close(pp_replay *replay)
{
    pp_frame_free(&replay->frame);
    pp_frame_free(&replay->spare);
    pp_frame_free(&replay->codec.expected);
    pp_unpacker_free(&replay->unpacker);
    pp_buffer_free(&replay->head);
    pp_buffer_free(&replay->packed);
    pp_buffer_free(&replay->unpacked);
    pp_buffer_free(&replay->keyframes);
    pp_buffer_free(&replay->saved_script);
    pp_arena_free(&replay->arena);
}

static uint32_t ticks_run(const pp_replay *replay)
{
    return replay->has_frame ? replay->frame.ticks : 0;
}

static bool decode_frame(pp_replay *replay, const pp_frame *before, uint32_t ticks, pp_error *error)
{
    replay->frames_read++;
    if (!pp_frame_decode(&replay->codec, before, &replay->input, &replay->spare, error) ||
        !pp_frame_check(&replay->spare, &replay->limits, error))
        return false;
    if (--replay->frames_left == 0 && replay->input.shape.size + replay->input.values.size > 0)
        return pp_fail(error, PP_INVALID, "it has bytes left over");
    const pp_frame last = replay->frame;
    replay->frame = replay->spare;
    replay->frame.ticks = ticks;
    replay->spare = last;
    return replay->has_frame = true;
}

static bool begin_frames(pp_replay *replay, pp_bytes bytes, uint32_t count, pp_error *error)
{
    pp_bytes script = {0};
    if (count == 0 || (replay->header.script.data && !pp_bytes_take_part(&bytes, &script)) ||
        !pp_bytes_take_part(&bytes, &replay->input.shape))
        return pp_fail(error, PP_INVALID, "it is malformed");
    if (script.size > 0) {
        replay->saved_script.size = 0;
        pp_buffer_add(&replay->saved_script, script.data, script.size);
        if (replay->saved_script.failed) return pp_fail_memory(error);
    }
    replay->input.values = bytes;
    replay->frames_left = count;
    return true;
}

/// A keyframe or the end may follow a gap.
static bool note_gap(pp_replay *replay, pp_error *error)
{
    const uint32_t tick = replay->label.tick, reached = ticks_run(replay);
    if (tick < reached) return pp_fail(error, PP_INVALID, "it goes back in time");
    if (!replay->has_frame && replay->chunk_offset != replay->first_offset) return true;
    if (replay->missing_ticks == 0) replay->first_missing_tick = reached;
    replay->missing_ticks += tick - reached;
    return true;
}

static bool take_keyframe(pp_replay *replay, pp_error *error)
{
    pp_bytes bytes = pp_buffer_bytes(&replay->unpacked);
    if (!pp_bytes_take_part(&bytes, &replay->saved_world))
        return pp_fail(error, PP_INVALID, "it is malformed");
    return note_gap(replay, error) && begin_frames(replay, bytes, 1, error) &&
           decode_frame(replay, &(pp_frame){0}, replay->label.tick, error);
}

static bool take_ticks(pp_replay *replay, pp_error *error)
{
    if (!replay->has_frame || replay->label.tick != replay->frame.ticks)
        return pp_fail(error, PP_INVALID, "it does not follow on from the chunk before");
    return begin_frames(replay, pp_buffer_bytes(&replay->unpacked), replay->label.tick_count,
                        error);
}

static bool take_end(pp_replay *replay, pp_error *error)
{
    if (replay->offset != replay->source.size)
        return pp_fail(error, PP_INVALID, "the file goes on after it");
    return note_gap(replay, error);
}

static pp_replay_step read_step(pp_replay *replay, pp_error *error)
{
    while (replay->frames_left == 0) {
        if (!read_chunk(replay, &replay->unpacked, error))
            return error->code == PP_TRUNCATED ? PP_REPLAY_UNFINISHED : PP_REPLAY_DAMAGED;
        const pp_chunk_kind kind = replay->label.kind;
        if (kind == PP_CHUNK_KEYFRAME)
            return take_keyframe(replay, error) ? PP_REPLAY_KEYFRAME : PP_REPLAY_DAMAGED;
        if (kind == PP_CHUNK_END)
            return take_end(replay, error) ? PP_REPLAY_FINISHED : PP_REPLAY_DAMAGED;
        if (kind == PP_CHUNK_TICKS && !take_ticks(replay, error)) return PP_REPLAY_DAMAGED;
    }
    return decode_frame(replay, &replay->frame, replay->frame.ticks + 1, error) ? PP_REPLAY_TICK
                                                                                : PP_REPLAY_DAMAGED;
}

pp_replay_step pp_replay_next(pp_replay *replay)
{
    if (pp_replay_has_stopped(replay->last_step)) return replay->last_step;
    replay->last_step = read_step(replay, &replay->fault);
    if (replay->last_step == PP_REPLAY_DAMAGED)
        pp_fail_within(&replay->fault, "the %s chunk at byte %" PRIu64 ", after %" PRIu32 " ticks",
                       pp_chunk_name(replay->label.kind), replay->chunk_offset, ticks_run(replay));
    return replay->last_step;
}

bool pp_replay_next_tick(pp_replay *replay)
{
    while (pp_replay_next(replay) == PP_REPLAY_KEYFRAME) continue;
    return replay->last_step == PP_REPLAY_TICK;
}

/// Hops from label to label as far as they are sound. Reading finds and reports any fault.
static void find_keyframes(pp_replay *replay)
{
    pp_chunk_label label;
    pp_error error;
    for (uint64_t offset = replay->first_offset; read_label(replay, offset, &label, &error);
         offset += PP_CHUNK_LABEL_BYTES + label.packed_size)
        if (label.kind == PP_CHUNK_KEYFRAME)
            pp_buffer_add(&replay->keyframes, &(pp_keyframe_place){offset, label.tick},
                          sizeof(pp_keyframe_place));
}

void pp_replay_seek_keyframe(pp_replay *replay, uint32_t ticks)
{
    if (replay->keyframes.size == 0 && ticks > 0) find_keyframes(replay);
    const pp_keyframe_place *places = (const void *)replay->keyframes.data;
    replay->offset = replay->first_offset;
    for (size_t n = 0; n < replay->keyframes.size / sizeof *places && places[n].tick <= ticks; n++)
        replay->offset = places[n].offset;
    replay->has_frame = false;
    replay->frames_left = replay->missing_ticks = 0;
    replay->last_step = PP_REPLAY_TICK;
}

void pp_replay_seek(pp_replay *replay, uint32_t ticks)
{
    pp_replay_seek_keyframe(replay, ticks - (ticks > 0));
    while (!pp_replay_has_stopped(pp_replay_next(replay)) && replay->frame.ticks < ticks) continue;
}

bool pp_replay_shot_is_live(const pp_replay *replay, uint32_t shot)
{
    const pp_frame *frame = &replay->frame;
    if (pp_frame_find(frame, PP_SHEET_BULLETS, shot)) return true;
    for (uint32_t copy = 0; frame->slashes.count > 0 && copy < PP_MAX_COPIES; copy++) {
        const pp_slash_row *slash = pp_frame_find(frame, PP_SHEET_SLASHES, shot - copy);
        if (slash) return copy < (uint32_t)replay->rules.weapons[slash->weapon].count;
    }
    return false;
}

bool pp_replay_seems_finished(const pp_replay_source *source)
{
    uint8_t bytes[PP_CHUNK_LABEL_BYTES];
    pp_chunk_label label;
    pp_error error;
    return source->size >= sizeof bytes &&
           source->read(source, source->size - sizeof bytes, bytes, sizeof bytes) &&
           pp_chunk_label_decode(bytes, &label, &error) && label.kind == PP_CHUNK_END;
}

pp_world *pp_replay_create_world(pp_replay *replay, pp_error *error)
{
    pp_level *level = &replay->level;
    if (!level->map &&
        !pp_level_build(level, &replay->map, &replay->rules, &replay->arena, error)) {
        *level = (pp_level){0};
        pp_fail_within(error, "its map");
        return NULL;
    }
    const pp_replay_header *header = &replay->header;
    const pp_world_def def = {level, header->seed, header->max_bodies, header->max_shots};
    pp_world *world = pp_world_create(&def, &replay->arena);
    if (!world) pp_fail_memory(error);
    return world;
}
