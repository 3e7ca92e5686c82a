// Replays. An input holds the chunks unpacked, and is made into a file with sound checksums and
// lengths, so that a change reaches the records, the saved world and the script's state.
#include "server/core/event_room.h"
#include "server/sim/state.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/games.h"
#include "tests/fuzz/scratch.h"
#include "tests/replays/takes.h"
#include "tools/commands/commands.h"

#include <stdlib.h>

/// What a piece's first byte makes of the rest.
enum {
    /// Bytes of the coming chunk, after their length or bare.
    PART = 'P',
    REST = 'R',
    /// Ends the chunk, and gives its kind, its tick and how many it holds.
    LABEL = 'L',
    /// Bytes of the file itself.
    RAW = 'F',
};

enum { LABEL_BYTES = 6, SOWN_TICKS = 16, STEPPED_TICKS = 8 };

static pp_tape tape;

static void add_tagged(pp_buffer *seed, char tag, pp_bytes bytes)
{
    pp_buffer_add(seed, &tag, 1);
    pp_fuzz_add_piece(seed, bytes.data, bytes.size);
}

static void add_chunk(pp_buffer *seed, const pp_chunk_label *label, pp_bytes bytes, bool scripted)
{
    const bool has_frames = label->kind == PP_CHUNK_KEYFRAME || label->kind == PP_CHUNK_TICKS;
    pp_bytes part;
    for (int left = has_frames ? 1 + scripted + (label->kind == PP_CHUNK_KEYFRAME) : 0;
         left > 0 && pp_bytes_take_part(&bytes, &part); left--)
        add_tagged(seed, PART, part);
    add_tagged(seed, REST, bytes);
    uint8_t fields[LABEL_BYTES] = {(uint8_t)label->kind, (uint8_t)label->tick_count};
    pp_store_le(fields + 2, label->tick, 4);
    add_tagged(seed, LABEL, (pp_bytes){fields, sizeof fields});
}

static void take_apart(pp_bytes file, bool scripted, pp_buffer *seed)
{
    pp_unpacker unpacker = {0};
    pp_buffer unpacked = {0};
    pp_chunk_label label;
    pp_error error;
    for (size_t at = PP_MAGIC_BYTES; at < file.size; at += label.packed_size) {
        pp_require_done(pp_chunk_label_decode(file.data + at, &label, &error), &error);
        at += PP_CHUNK_LABEL_BYTES;
        const pp_bytes packed = {file.data + at, label.packed_size};
        pp_require_done(pp_chunk_unpack(&unpacker, &label, packed, &unpacked, &error), &error);
        add_chunk(seed, &label, pp_buffer_bytes(&unpacked), scripted);
    }
    pp_buffer_free(&unpacked);
    pp_unpacker_free(&unpacker);
}

static void end_chunk(pp_bytes fields, pp_buffer *body)
{
    const pp_chunk chunk = {fields.data[0] % PP_CHUNK_UNKNOWN,
                            (uint32_t)pp_load_le(fields.data + 2, 4), fields.data[1],
                            .parts = {pp_buffer_bytes(body)}};
    PP_REQUIRE(pp_chunk_pack(&tape.packer, &chunk, &tape.bytes));
    body->size = 0;
}

static pp_bytes put_together(pp_bytes input)
{
    pp_buffer body = {0};
    tape.bytes.size = 0;
    for (pp_fuzz_pieces pieces = {.rest = input}; pp_fuzz_next_piece(&pieces);) {
        pp_bytes bytes = pieces.piece;
        const uint8_t tag = pp_fuzz_take_byte(&bytes);
        if (tag == PART) pp_buffer_add_varint(&body, (uint32_t)bytes.size);
        if (tag == LABEL && bytes.size >= LABEL_BYTES)
            end_chunk(bytes, &body);
        else
            pp_buffer_add(tag == RAW ? &tape.bytes : &body, bytes.data, bytes.size);
    }
    pp_buffer_free(&body);
    return pp_buffer_bytes(&tape.bytes);
}

/// Verifying stops at a world whose hash is wrong, but whoever makes a file can make that right.
static void step_saved_world(pp_replay *replay)
{
    pp_error error = {0};
    pp_world *world = pp_replay_create_world(replay, &error);
    const pp_bytes saved = replay->saved_world;
    if (!pp_accepted(world && pp_world_load(world, saved.data, saved.size, &error), &error)) return;
    pp_events events = pp_growing_events();
    for (int tick = 0; tick < STEPPED_TICKS; tick++) pp_world_step(world, &(pp_input){0}, &events);
    free(events.items);
}

/// False if it is sound but would take too long.
static bool read_through(pp_bytes file)
{
    pp_replay replay;
    pp_error error = {0};
    const bool opened =
        pp_accepted(pp_replay_open(&replay, pp_replay_in_memory(file), &error), &error);
    const bool quick = !opened || pp_map_is_small(&replay.map);
    while (opened && quick && !pp_replay_has_stopped(pp_replay_next(&replay)))
        if (replay.last_step == PP_REPLAY_KEYFRAME) step_saved_world(&replay);
    pp_accepted(replay.last_step != PP_REPLAY_DAMAGED, &replay.fault);
    pp_replay_close(&replay);
    return quick;
}

static bool run_replay(pp_bytes input)
{
    const pp_bytes file = put_together(input);
    if (!read_through(file)) return false;
    const pp_scratch_path path = pp_scratch_write("input.ppr", file);
    PP_RUN(pp_replay_info_command, PP_OUTPUT_TEXT, path.text);
    PP_RUN(pp_replay_dump_command, PP_OUTPUT_JSON_LINES, path.text, "--trace");
    PP_RUN(pp_replay_stats_command, PP_OUTPUT_JSON_LINES, path.text, "--json");
    PP_RUN(pp_replay_explain_command, PP_OUTPUT_TEXT, path.text, "--shot", "1");
    // The page explains every shot.
    PP_RUN(pp_replay_html_command, PP_OUTPUT_TEXT, path.text, "-o",
           pp_scratch_path_of("page.html").text);
    return PP_RUN(pp_replay_verify_command, PP_OUTPUT_TEXT, path.text);
}

static bool resume(pp_rig *rig, pp_bytes file)
{
    pp_replay replay;
    pp_error error = {0};
    rig->core = pp_core_create(&rig->def);
    const bool resumed = pp_replay_open(&replay, pp_replay_in_memory(file), &error) &&
                         pp_core_resume(rig->core, 0, &replay, &error);
    pp_replay_close(&replay);
    return pp_accepted(resumed, &error);
}

/// The first byte picks the server's game.
static bool run_resume(pp_bytes input)
{
    pp_rig *rig = pp_game_rig(pp_fuzz_take_byte(&input) % PP_GAME_COUNT);
    const bool resumed = resume(rig, put_together(input));
    if (resumed) {
        pp_game_join(rig, PP_ENCODING_PACKED);
        pp_rig_run(rig, STEPPED_TICKS);
    }
    pp_rig_destroy(rig);
    return resumed;
}

static void play_on_tape(pp_rig *rig, pp_tape *take)
{
    rig->def.store = (pp_replay_store){pp_take_open, take};
    pp_game_join(rig, PP_ENCODING_PACKED);
    pp_game_join(rig, PP_ENCODING_PACKED);
    pp_rig_run(rig, SOWN_TICKS + rig->rules.tick_rate);
}

/// Its one keyframe is from the middle of a match: it was recorded on after a resume.
static void sow_unfinished(pp_fuzz_game game, pp_buffer *seed)
{
    pp_tape take = {0};
    pp_rig *first = pp_game_rig(game), *second = pp_game_rig(game);
    play_on_tape(first, &take);
    PP_REQUIRE(resume(second, pp_buffer_bytes(&take.bytes)));
    pp_chunk_label header;
    pp_error error;
    PP_REQUIRE(pp_chunk_label_decode(take.bytes.data + PP_MAGIC_BYTES, &header, &error));
    take.bytes.size = PP_MAGIC_BYTES + PP_CHUNK_LABEL_BYTES + header.packed_size;
    pp_core_record_on(second->core, PP_DEFAULT_MATCH, pp_tape_sink(&take));
    pp_rig_run(second, 2);
    take_apart(pp_buffer_bytes(&take.bytes), game == PP_GAME_SCRIPT, seed);
    pp_rig_destroy(first);
    pp_rig_destroy(second);
    pp_tape_free(&take);
}

static void sow_resumes(pp_fuzz_seeds *seeds)
{
    for (int game = 0; game < PP_GAME_COUNT; game++) {
        pp_buffer *seed = pp_fuzz_add_seed(seeds);
        pp_buffer_add(seed, &(char){(char)('0' + game)}, 1);
        sow_unfinished(game, seed);
    }
}

static void sow_scenario(pp_fuzz_seeds *seeds, const char *scenario)
{
    const pp_scratch_path path = pp_scratch_path_of("sown.ppr");
    PP_REQUIRE(PP_RUN(pp_sim_command, PP_OUTPUT_JSON_LINES, scenario, "--record", path.text));
    pp_fuzz_add_files(seeds, path.text);
    pp_buffer file = seeds->items[--seeds->count];
    take_apart(pp_buffer_bytes(&file), false, pp_fuzz_add_seed(seeds));
    pp_buffer_free(&file);
}

static void sow_replays(pp_fuzz_seeds *seeds)
{
    for (int game = 0; game < PP_GAME_COUNT; game++) {
        pp_tape take = {0};
        pp_rig *rig = pp_game_rig(game);
        play_on_tape(rig, &take);
        pp_rig_destroy(rig);
        take_apart(pp_buffer_bytes(&take.bytes), game == PP_GAME_SCRIPT, pp_fuzz_add_seed(seeds));
        if (game == 0) add_tagged(pp_fuzz_add_seed(seeds), RAW, pp_buffer_bytes(&take.bytes));
        pp_tape_free(&take);
        sow_unfinished(game, pp_fuzz_add_seed(seeds));
    }
    sow_scenario(seeds, "examples/scenarios/sword.json");
    sow_scenario(seeds, "tests/fuzz/misses.json");
}

static void close_tape(void)
{
    pp_tape_free(&tape);
    pp_games_close();
}

const pp_fuzz_target pp_fuzz_replay = {"replay", run_replay, sow_replays, pp_games_open,
                                       .close = close_tape};
const pp_fuzz_target pp_fuzz_resume = {"resume", run_resume, sow_resumes, pp_games_open,
                                       .close = close_tape};
