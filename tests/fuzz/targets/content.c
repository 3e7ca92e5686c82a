// Maps, rules and scenarios as JSON, and the content codec. What loads is also played.
#include "common/content/content.h"
#include "protocol/content_pack.h"
#include "server/core/event_room.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/games.h"
#include "tests/fuzz/scratch.h"
#include "tools/commands/commands.h"
#include "tools/scenario/run.h"

#include <stdlib.h>

enum { MOST_TICKS = 60 };

static void check_fault(const pp_error *fault, void *context)
{
    (void)context;
    pp_accepted(false, fault);
}

/// It stands beside an example, whose map, rules and script it can name.
static pp_source source_of(pp_bytes input)
{
    return (pp_source){"examples/flag/input.json", input.size ? input.data : (const void *)"",
                       input.size, .on_fault = check_fault};
}

static void require_codec_round_trip(const pp_map *map, const pp_rules *rules, pp_arena *arena)
{
    const pp_bytes packed = pp_content_pack(map, rules, arena);
    pp_map map_back;
    pp_rules rules_back;
    pp_error error;
    pp_require_done(pp_content_unpack(packed, arena, &map_back, &rules_back, &error), &error);
    pp_require_equal(packed, pp_content_pack(&map_back, &rules_back, arena));
}

static void require_file_round_trip(const pp_map *map, const pp_rules *rules, pp_arena *arena)
{
    pp_json json = {0};
    pp_map_write(&json, map);
    pp_map back;
    pp_error error;
    const pp_source source = source_of((pp_bytes){(const uint8_t *)json.text, json.size});
    pp_require_done(pp_map_load(source, arena, &back, &error), &error);
    pp_require_equal(pp_content_pack(map, rules, arena), pp_content_pack(&back, rules, arena));
    pp_json_free(&json);
}

static bool run_map(pp_bytes input)
{
    const pp_rules *rules = &pp_game_model(PP_GAME_FOG)->rules;
    pp_arena arena = {0};
    pp_map map;
    pp_error error = {0};
    const bool loaded = pp_accepted(pp_map_load(source_of(input), &arena, &map, &error), &error);
    if (loaded) {
        require_codec_round_trip(&map, rules, &arena);
        require_file_round_trip(&map, rules, &arena);
        pp_game_try(&map, rules);
    }
    if (loaded && pp_map_is_small(&map)) {
        const pp_scratch_path path = pp_scratch_write("map.json", input);
        PP_RUN(pp_map_check_command, PP_OUTPUT_TEXT, path.text);
        PP_RUN(pp_map_render_command, PP_OUTPUT_TEXT, path.text);
    }
    pp_arena_free(&arena);
    return loaded;
}

static bool run_rules(pp_bytes input)
{
    const pp_map *map = &pp_game_model(PP_GAME_FOG)->map;
    pp_arena arena = {0};
    pp_rules rules;
    pp_error error = {0};
    const bool loaded =
        pp_accepted(pp_rules_load(source_of(input), &arena, &rules, &error), &error);
    if (loaded) require_codec_round_trip(map, &rules, &arena);
    const bool played = loaded && pp_game_try(map, &rules);
    pp_arena_free(&arena);
    return played;
}

static bool play(const pp_scenario *scenario, pp_arena *arena)
{
    pp_run run;
    pp_error error = {0};
    pp_events events = pp_growing_events();
    bool ok = pp_accepted(pp_run_start(&run, scenario, 1, arena, &error), &error);
    for (int tick = 0; ok && tick < MOST_TICKS && !pp_run_is_over(&run); tick++)
        ok = pp_accepted(pp_run_step(&run, &events), &run.fault);
    pp_run_stop(&run);
    free(events.items);
    return ok;
}

static bool run_scenario(pp_bytes input)
{
    pp_arena arena = {0};
    pp_scenario scenario;
    pp_error error = {0};
    const bool played =
        pp_accepted(pp_scenario_load(source_of(input), &arena, &scenario, &error), &error) &&
        pp_map_is_small(&scenario.map) && play(&scenario, &arena);
    pp_arena_free(&arena);
    return played;
}

static bool run_content(pp_bytes input)
{
    pp_arena arena = {0};
    pp_map map;
    pp_rules rules;
    pp_error error = {0};
    const bool read = pp_accepted(pp_content_unpack(input, &arena, &map, &rules, &error), &error);
    if (read) require_codec_round_trip(&map, &rules, &arena);
    const bool played = read && pp_game_try(&map, &rules);
    pp_arena_free(&arena);
    return played;
}

static void sow_maps(pp_fuzz_seeds *seeds)
{
    pp_fuzz_add_files(seeds, "examples/tennis/map.json");
    pp_fuzz_add_files(seeds, "tests/compat/protocol-1/*.map.json");
}

static void sow_rules(pp_fuzz_seeds *seeds)
{
    pp_fuzz_add_files(seeds, "examples/*/rules.json");
    pp_fuzz_add_files(seeds, "tests/compat/protocol-1/*.rules.json");
}

static void sow_scenarios(pp_fuzz_seeds *seeds)
{
    pp_fuzz_add_files(seeds, "examples/flag/raid.json");
    pp_fuzz_add_files(seeds, "examples/scenarios/*.json");
}

static void sow_content(pp_fuzz_seeds *seeds)
{
    pp_fuzz_seeds maps = {0};
    sow_maps(&maps);
    pp_fuzz_add_files(&maps, "tests/fuzz/corpus/map/everything");
    for (size_t n = 0; n < maps.count; n++) {
        pp_arena arena = {0};
        pp_map map;
        pp_error error;
        const pp_source source = source_of(pp_buffer_bytes(&maps.items[n]));
        pp_require_done(pp_map_load(source, &arena, &map, &error), &error);
        for (int game = 0; game < PP_GAME_SCRIPT; game++) {
            const pp_bytes packed = pp_content_pack(&map, &pp_game_model(game)->rules, &arena);
            pp_buffer_add(pp_fuzz_add_seed(seeds), packed.data, packed.size);
        }
        pp_arena_free(&arena);
        pp_buffer_free(&maps.items[n]);
    }
    free(maps.items);
}

const pp_fuzz_target pp_fuzz_map = {"map",         run_map,        sow_maps,
                                    pp_games_open, pp_games_close, .is_text = true};
const pp_fuzz_target pp_fuzz_rules = {"rules",       run_rules,      sow_rules,
                                      pp_games_open, pp_games_close, .is_text = true};
const pp_fuzz_target pp_fuzz_scenario = {"scenario", run_scenario, sow_scenarios, .is_text = true};
const pp_fuzz_target pp_fuzz_content = {"content", run_content, sow_content, pp_games_open,
                                        .close = pp_games_close};
