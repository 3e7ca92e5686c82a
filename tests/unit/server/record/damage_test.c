// Files that were cut, damaged or made to do harm.
#include "server/vision/vision.h"
#include "tests/replays/takes.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHUNKS = 64, SIZE_AT = 12, PACKED_SIZE_AT = 16, LABEL_CHECK_AT = 24 };

typedef struct placed_chunk {
    size_t offset, end;
    pp_chunk_label label;
} placed_chunk;

static pp_tape tape;
static placed_chunk chunks[MOST_CHUNKS];
static int chunk_count;

static void free_tape(void)
{
    pp_tape_free(&tape);
}

TestSuite(damage, .timeout = 200, .fini = free_tape);

static void find_chunks(void)
{
    pp_error error;
    for (size_t offset = PP_MAGIC_BYTES; offset < tape.bytes.size; chunk_count++) {
        cr_assert_lt(chunk_count, MOST_CHUNKS);
        placed_chunk *chunk = &chunks[chunk_count];
        cr_assert(pp_chunk_label_decode(tape.bytes.data + offset, &chunk->label, &error));
        chunk->offset = offset;
        chunk->end = offset += PP_CHUNK_LABEL_BYTES + chunk->label.packed_size;
    }
}

/// Small, with three keyframes.
static void record_a_walk(void)
{
    pp_stage *stage = pp_stage_create(8, 8);
    stage->rules.tick_rate = PP_MIN_TICK_RATE;
    pp_stage_weapon(stage, PP_WEAPON_BULLET);
    pp_stage_open(stage);
    pp_recorder *recorder = pp_take_start(stage, pp_tape_sink(&tape));
    const pp_body *body = pp_stage_spawn(stage, 0, 0, PP_AT(1, 1));
    for (int tick = 0; tick < 205; tick++) {
        pp_take_add(recorder, stage);
        pp_order *order =
            pp_stage_order(stage, body, tick % 20 ? 0 : PP_ORDER_MOVE | PP_ORDER_FIRE);
        order->move = tick % 40 ? PP_AT(-0.3, 0) : PP_AT(0.3, 0.1);
        order->weapon = 0;
        pp_stage_step(stage);
    }
    pp_take_add(recorder, stage);
    pp_recorder_finish(recorder);
    pp_stage_destroy(stage);
    find_chunks();
}

typedef struct reading {
    bool opened;
    uint32_t ticks;
    pp_replay_step step;
    pp_error error;
} reading;

static reading read_all(size_t size)
{
    reading result = {0};
    pp_replay replay;
    result.opened = pp_replay_open(&replay, pp_replay_in_memory((pp_bytes){tape.bytes.data, size}),
                                   &result.error);
    while (result.opened && pp_replay_next_tick(&replay)) result.ticks++;
    result.step = replay.last_step;
    if (result.opened) result.error = replay.fault;
    pp_replay_close(&replay);
    return result;
}

static uint32_t ticks_within(size_t size)
{
    uint32_t ticks = 0;
    for (int n = 0; n < chunk_count && chunks[n].end <= size; n++)
        ticks += chunks[n].label.tick_count;
    return ticks;
}

Test(damage, a_file_cut_at_any_length_gives_every_whole_chunk)
{
    record_a_walk();
    cr_assert_eq(ticks_within(tape.bytes.size), 206);
    for (size_t size = 0; size <= tape.bytes.size; size++) {
        const reading result = read_all(size);
        cr_assert_eq(result.opened, size >= chunks[0].end, "cut at %zu", size);
        if (!result.opened) {
            cr_assert_eq(result.error.code, PP_TRUNCATED, "cut at %zu", size);
            continue;
        }
        cr_assert_eq(result.ticks, ticks_within(size), "cut at %zu", size);
        cr_assert_eq(result.step,
                     size < tape.bytes.size ? PP_REPLAY_UNFINISHED : PP_REPLAY_FINISHED);
    }
    for (int n = 0; n < chunk_count; n++) {
        const pp_verdict verdict = pp_take_verify((pp_bytes){tape.bytes.data, chunks[n].end});
        cr_assert(verdict.sound && verdict.checked_ticks == ticks_within(chunks[n].end));
    }
}

Test(damage, a_flipped_bit_in_any_byte_is_placed_and_spares_what_came_before)
{
    record_a_walk();
    bool met[PP_CHUNK_UNKNOWN] = {false};
    for (const placed_chunk *chunk = chunks; chunk < chunks + chunk_count; chunk++) {
        char place[32];
        snprintf(place, sizeof place, "chunk at byte %zu", chunk->offset);
        met[chunk->label.kind] = true;
        for (size_t at = chunk->offset; at < chunk->end; at++) {
            tape.bytes.data[at] ^= (uint8_t)(1 << at % 8);
            const reading result = read_all(tape.bytes.size);
            tape.bytes.data[at] ^= (uint8_t)(1 << at % 8);
            cr_assert(chunk == chunks ? !result.opened : result.step == PP_REPLAY_DAMAGED,
                      "byte %zu", at);
            cr_assert_not_null(strstr(result.error.message, place), "%s", result.error.message);
            cr_assert_eq(result.ticks, ticks_within(chunk->offset), "byte %zu", at);
        }
    }
    cr_assert(met[PP_CHUNK_HEADER] && met[PP_CHUNK_KEYFRAME] && met[PP_CHUNK_TICKS] &&
              met[PP_CHUNK_END]);
}

static void forge_label(size_t offset, size_t field, uint32_t value)
{
    uint8_t *label = tape.bytes.data + offset;
    pp_store_le(label + field, value, 4);
    pp_store_le(label + LABEL_CHECK_AT, pp_checksum((pp_bytes){label, LABEL_CHECK_AT}), 4);
}

Test(damage, a_chunk_that_claims_a_huge_size_is_refused)
{
    record_a_walk();
    for (const placed_chunk *chunk = chunks; chunk < chunks + 3; chunk++) {
        for (size_t field = SIZE_AT; field <= PACKED_SIZE_AT; field += 4) {
            forge_label(chunk->offset, field, UINT32_MAX);
            cr_assert_eq(read_all(tape.bytes.size).error.code, PP_OVER_LIMIT);
            forge_label(chunk->offset, field,
                        field == SIZE_AT ? chunk->label.size : chunk->label.packed_size);
        }
    }
}

/// Returns the memory that unpacking took.
static size_t unpack_a_lie(size_t true_size, uint32_t claimed_size)
{
    uint8_t *zeros = calloc(true_size, 1);
    tape.bytes.size = 0;
    cr_assert(pp_chunk_pack(
        &tape.packer, &(pp_chunk){PP_CHUNK_TICKS, .parts = {{zeros, true_size}}}, &tape.bytes));
    free(zeros);
    pp_chunk_label label;
    pp_error error;
    forge_label(0, SIZE_AT, claimed_size);
    cr_assert(pp_chunk_label_decode(tape.bytes.data, &label, &error));
    pp_unpacker unpacker = {0};
    pp_buffer out = {0};
    cr_assert_not(pp_chunk_unpack(
        &unpacker, &label, (pp_bytes){tape.bytes.data + PP_CHUNK_LABEL_BYTES, label.packed_size},
        &out, &error));
    const size_t taken = out.capacity;
    pp_buffer_free(&out);
    pp_unpacker_free(&unpacker);
    return taken;
}

Test(damage, memory_follows_neither_a_false_size_nor_a_bomb)
{
    cr_assert_lt(unpack_a_lie(100, PP_MAX_CHUNK_BYTES), 256 * 1024);
    cr_assert_lt(unpack_a_lie(50 * 1024 * 1024, 100), 256 * 1024);
}

Test(damage, the_checksum_is_that_of_zlib)
{
    cr_assert_eq(pp_checksum((pp_bytes){(const uint8_t *)"123456789", 9}), 0xcbf43926);
}

/// Copies the tape with a few bytes of one chunk changed, under a checksum that fits.
static void forge_copy(pp_tape *copy, pp_random *random)
{
    const placed_chunk *chunk = &chunks[pp_random_between(random, 1, chunk_count - 2)];
    const pp_chunk_label *label = &chunk->label;
    pp_unpacker unpacker = {0};
    pp_buffer bytes = {0};
    pp_error error;
    cr_assert(pp_chunk_unpack(
        &unpacker, label,
        (pp_bytes){tape.bytes.data + chunk->end - label->packed_size, label->packed_size}, &bytes,
        &error));
    for (int left = pp_random_between(random, 1, 2); left > 0; left--) {
        const int32_t at = pp_random_between(random, 0, (int32_t)bytes.size - 1);
        bytes.data[at] ^= (uint8_t)pp_random_between(random, 1, 127);
    }
    copy->bytes.size = 0;
    pp_buffer_add(&copy->bytes, tape.bytes.data, chunk->offset);
    const pp_chunk forged = {
        label->kind, label->tick, label->tick_count, {pp_buffer_bytes(&bytes)}, false};
    cr_assert(pp_chunk_pack(&copy->packer, &forged, &copy->bytes));
    pp_buffer_add(&copy->bytes, tape.bytes.data + chunk->end, tape.bytes.size - chunk->end);
    pp_buffer_free(&bytes);
    pp_unpacker_free(&unpacker);
}

/// Returns how it stopped.
static pp_replay_step watch(pp_bytes bytes)
{
    pp_replay replay;
    pp_error error;
    cr_assert(pp_replay_open(&replay, pp_replay_in_memory(bytes), &error));
    pp_world *world = pp_replay_create_world(&replay, &error);
    pp_vision *vision = pp_vision_create(world, 0);
    while (pp_replay_next_tick(&replay)) {
        pp_frame_pose(&replay.frame, world, replay.frame.ticks);
        cr_assert(pp_vision_update(vision, world, &(pp_events){0}, replay.frame.ticks));
    }
    pp_vision_destroy(vision);
    pp_replay_close(&replay);
    return replay.last_step;
}

Test(damage, a_forgery_is_safe_to_watch_and_does_not_verify)
{
    enum { TRIES = 150 };
    tape = pp_take_busy(1, PP_MOVEMENT_FREE, 60);
    find_chunks();
    pp_tape copy = {0};
    int refused = 0, unproved = 0;
    for (uint64_t seed = pp_test_seed(), end = seed + TRIES; seed < end; seed++) {
        forge_copy(&copy, &(pp_random){seed});
        refused += watch(pp_buffer_bytes(&copy.bytes)) == PP_REPLAY_DAMAGED;
        unproved += !pp_take_verify(pp_buffer_bytes(&copy.bytes)).sound;
    }
    pp_tape_free(&copy);
    cr_assert(refused > 0 && refused < TRIES, "%d refused, PP_SEED=%" PRIu64, refused,
              pp_test_seed());
    // The rest changed an input that made no difference.
    cr_assert_gt(unproved, TRIES * 3 / 4, "PP_SEED=%" PRIu64, pp_test_seed());
}
