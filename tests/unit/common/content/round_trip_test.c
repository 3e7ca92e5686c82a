#include "common/content/content.h"
#include "protocol/content_codec.h"
#include "tests/support/random.h"

#include <criterion/criterion.h>
#include <string.h>

static pp_arena arena;
static pp_error error;
static pp_map map;
static pp_rules rules;
static uint8_t bytes[16384], again[16384];

static void load_built_in(void)
{
    cr_assert(pp_map_load(pp_map_source(NULL), &arena, &map, &error), "%s", error.message);
    cr_assert(pp_rules_load(pp_rules_source(NULL), &arena, &rules, &error), "%s", error.message);
}

static void release(void)
{
    pp_arena_free(&arena);
}

TestSuite(round_trip, .init = load_built_in, .fini = release, .timeout = 60);

Test(round_trip, a_map_survives_the_wire)
{
    map.walls[0].id = "0";
    map.walls[2].traits.strength = PP_UNBREAKABLE;
    map.spawns[1].place.has_z = true;
    const size_t size = pp_map_encode(&map, bytes, sizeof bytes);
    pp_map got;
    cr_assert(pp_map_decode(bytes, size, &arena, &got, &error), "%s", error.message);
    cr_assert_eq(got.wall_count, map.wall_count);
    for (int32_t n = 0; n < map.wall_count; n++) {
        cr_assert_str_eq(got.walls[n].id, map.walls[n].id);
        cr_assert_eq(got.walls[n].traits.strength, map.walls[n].traits.strength);
        cr_assert_eq(got.walls[n].traits.top, map.walls[n].traits.top);
        cr_assert_eq(got.walls[n].radius, map.walls[n].radius);
    }
    cr_assert(got.spawns[1].place.has_z && !got.spawns[0].place.has_z);
    cr_assert_eq(pp_map_encode(&got, again, sizeof again), size);
    cr_assert_arr_eq(again, bytes, size);
}

Test(round_trip, rules_survive_the_wire)
{
    const size_t size = pp_rules_encode(&rules, bytes, sizeof bytes);
    pp_rules got;
    cr_assert(pp_rules_decode(bytes, size, &arena, &got, &error), "%s", error.message);
    cr_assert_eq(got.units[0].weapon_count, 6);
    cr_assert_eq(got.weapons[3].blade.speed, 8 * PP_ONE);
    cr_assert_str_eq(got.weapons[4].blade.zones[1].name, "head");
    cr_assert_eq(pp_rules_encode(&got, again, sizeof again), size);
    cr_assert_arr_eq(again, bytes, size);
}

Test(round_trip, a_written_map_loads_to_the_last_bit)
{
    pp_random random = {pp_test_seed()};
    for (int32_t n = 0; n < map.wall_count; n++)
        for (int32_t k = 0; k < map.walls[n].point_count; k++)
            map.walls[n].points[k].x = pp_random_between(&random, -600000000, 600000000);
    map.name = "\"Caf\xc3\xa9\"\n";
    map.image = (pp_map_image){"a.png", 70 * PP_ONE};
    map.frame = (pp_map_frame){true, {-999999999999999, 123456789012345}, 250000, PP_UP_Z};
    pp_json json = {0};
    pp_map_write(&json, &map);
    pp_map got;
    const pp_source source = {"written", json.text, json.size, NULL, NULL};
    cr_assert(pp_map_load(source, &arena, &got, &error), "%s", error.message);
    const size_t size = pp_map_encode(&map, bytes, sizeof bytes);
    cr_assert_eq(pp_map_encode(&got, again, sizeof again), size);
    cr_assert_arr_eq(again, bytes, size, "PP_SEED=%" PRIu64, pp_test_seed());
    pp_json_free(&json);
}

Test(round_trip, every_truncation_is_refused)
{
    const size_t map_size = pp_map_encode(&map, bytes, sizeof bytes);
    const size_t rules_size = pp_rules_encode(&rules, again, sizeof again);
    for (size_t cut = 0; cut < map_size; cut++)
        cr_assert_not(pp_map_decode(bytes, cut, &arena, &map, &error));
    for (size_t cut = 0; cut < rules_size; cut++)
        cr_assert_not(pp_rules_decode(again, cut, &arena, &rules, &error));
}

static size_t damage(pp_random *random, size_t size)
{
    const int32_t at = pp_random_between(random, 0, (int32_t)size - 1);
    bytes[at] = (uint8_t)pp_random_next(random);
    return size;
}

Test(round_trip, damaged_bytes_that_are_accepted_keep_their_indices_in_range)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 2000; seed < end; seed++) {
        pp_random random = {seed};
        pp_arena scratch = {0};
        pp_map got;
        size_t size = damage(&random, pp_map_encode(&map, bytes, sizeof bytes));
        if (pp_map_decode(bytes, size, &scratch, &got, &error))
            for (int32_t n = 0; n < got.wall_count; n++)
                cr_assert_lt(got.walls[n].material, got.material_count, "PP_SEED=%" PRIu64, seed);
        pp_rules other;
        size = damage(&random, pp_rules_encode(&rules, bytes, sizeof bytes));
        if (pp_rules_decode(bytes, size, &scratch, &other, &error) && other.unit_count > 0)
            for (int32_t n = 0; n < other.units[0].weapon_count; n++)
                cr_assert_lt(other.units[0].weapons[n], other.weapon_count, "PP_SEED=%" PRIu64,
                             seed);
        pp_arena_free(&scratch);
    }
}

Test(round_trip, the_decoder_names_what_is_out_of_range)
{
    map.tiles[1].area.width = 1000;
    size_t size = pp_map_encode(&map, bytes, sizeof bytes);
    cr_assert_not(pp_map_decode(bytes, size, &arena, &map, &error));
    cr_assert_not_null(strstr(error.message, "tiles[1]: at: it reaches"), "%s", error.message);
    rules.units[0].radius = 0;
    size = pp_rules_encode(&rules, bytes, sizeof bytes);
    cr_assert_not(pp_rules_decode(bytes, size, &arena, &rules, &error));
    cr_assert_not_null(strstr(error.message, "units[0]: radius"), "%s", error.message);
}

Test(round_trip, a_choice_from_a_later_release_is_named_as_a_matter_of_version)
{
    const size_t size = pp_rules_encode(&rules, bytes, sizeof bytes);
    const char known[] = "kind\xa6"
                         "bullet";
    size_t at = 0;
    while (memcmp(bytes + at, known, strlen(known)) != 0) cr_assert_lt(++at, size);
    memcpy(bytes + at, "kind\xa6rocket", strlen(known));
    cr_assert_not(pp_rules_decode(bytes, size, &arena, &rules, &error));
    cr_assert_eq(error.code, PP_WRONG_VERSION);
    cr_assert_not_null(strstr(error.message, "\"rocket\"; use a later"), "%s", error.message);
}
