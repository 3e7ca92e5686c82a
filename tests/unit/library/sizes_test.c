// Callers whose headers are older or newer, and so have shorter or longer structs.
#include "tests/unit/library/table.h"

TestSuite(sizes, .fini = pp_table_close);

enum { ROOM = 256, UNTOUCHED = 0xA5 };

typedef union room {
    max_align_t alignment;
    uint8_t bytes[ROOM];
} room;

static void assert_filled(const room *got, size_t size, const void *whole, size_t whole_size)
{
    for (size_t n = 0; n < ROOM; n++)
        cr_assert_eq(got->bytes[n],
                     n >= size        ? UNTOUCHED
                     : n < whole_size ? ((const uint8_t *)whole)[n]
                                      : 0,
                     "byte %zu of %zu", n, size);
}

#define ASSERT_ANY_SIZE(type, getter, ...) \
    do { \
        type whole; \
        cr_assert(getter(__VA_ARGS__, &whole, sizeof whole)); \
        for (size_t size = 0; size <= sizeof whole + 32; size += 4) { \
            room got; \
            memset(&got, UNTOUCHED, sizeof got); \
            cr_assert(getter(__VA_ARGS__, (void *)&got, size)); \
            assert_filled(&got, size, &whole, sizeof whole); \
        } \
        cr_assert_not(getter(__VA_ARGS__, NULL, sizeof whole)); \
    } while (0)

Test(sizes, a_getter_writes_what_fits_and_zeroes_what_it_lacks)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_fire(client, 0, GRENADE);
    const int32_t id = pp_table_await(client, PARAPET_EVENT_FIRE).unit;
    parapet_search_tiles(client, id, 3);
    ASSERT_ANY_SIZE(parapet_stats, parapet_get_stats, client);
    ASSERT_ANY_SIZE(parapet_match, parapet_get_match, client);
    ASSERT_ANY_SIZE(parapet_body, parapet_get_body, client, PARAPET_DRAWN, 0);
    ASSERT_ANY_SIZE(parapet_body, parapet_find_body, client, PARAPET_DRAWN, id);
    ASSERT_ANY_SIZE(parapet_body, parapet_get_unit, client, PARAPET_DRAWN, 0);
    ASSERT_ANY_SIZE(parapet_shot, parapet_get_shot, client, PARAPET_LATEST, 0);
    ASSERT_ANY_SIZE(parapet_player, parapet_get_player, client, 0);
    ASSERT_ANY_SIZE(parapet_player, parapet_find_player, client, 0);
    ASSERT_ANY_SIZE(parapet_team, parapet_get_team, client, 1);
    ASSERT_ANY_SIZE(parapet_map, parapet_get_map, client);
    ASSERT_ANY_SIZE(parapet_solid, parapet_get_solid, client, 22, 0, 0);
    ASSERT_ANY_SIZE(parapet_wall, parapet_get_wall, client, 0);
    ASSERT_ANY_SIZE(parapet_region, parapet_get_region, client, 0);
    ASSERT_ANY_SIZE(parapet_rules, parapet_get_rules, client);
    ASSERT_ANY_SIZE(parapet_unit_type, parapet_get_unit_type, client, 0);
    ASSERT_ANY_SIZE(parapet_weapon, parapet_get_weapon, client, 0);
    ASSERT_ANY_SIZE(parapet_tile, parapet_get_tile, client, 1);
}

Test(sizes, an_older_event_takes_only_its_own_bytes)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_jump(client, 0);
    pp_table_run(10);
    room got;
    memset(&got, UNTOUCHED, sizeof got);
    const size_t size = offsetof(parapet_event, tick);
    while (parapet_next_event(client, (void *)&got, size)) continue;
    assert_filled(&got, size, &(parapet_event_kind){PARAPET_EVENT_JUMP}, size);
}

static pp_hello hello_of(parapet_client *client)
{
    parapet_packet packet;
    pp_message message;
    pp_error error;
    cr_assert_eq(parapet_link_start(client), PARAPET_OK, "%s", parapet_end_reason(client));
    cr_assert(parapet_link_next_packet(client, &packet, sizeof packet) && packet.reliable);
    cr_assert(pp_message_decode(packet.bytes, (size_t)packet.size, &message, &error));
    parapet_close(client);
    return message.hello;
}

Test(sizes, older_options_leave_the_rest_at_their_defaults)
{
    const size_t size = offsetof(parapet_options, team);
    parapet_options options;
    memset(&options, UNTOUCHED, sizeof options);
    parapet_default_options(&options, size);
    cr_assert_eq(((uint8_t *)&options)[size], UNTOUCHED);
    options.name = "Ada";
    const pp_hello hello = hello_of(parapet_create(PARAPET_VERSION, &options, size));
    cr_assert_str_eq(hello.name, "Ada");
    cr_assert(hello.team == PP_NONE && !hello.spectate && hello.send_rate == 0);
}

Test(sizes, newer_options_are_taken_unless_one_that_is_unknown_is_set)
{
    struct {
        parapet_options known;
        int32_t later[2];
    } options = {.later = {1, 1}};
    parapet_default_options(&options.known, sizeof options);
    options.known.send_rate = 20;
    cr_assert_eq(
        hello_of(parapet_create(PARAPET_VERSION, &options.known, sizeof options)).send_rate, 20);

    options.later[1] = 1;
    parapet_client *client = parapet_create(PARAPET_VERSION, &options.known, sizeof options);
    cr_assert_eq(parapet_poll(client), PARAPET_ENDED);
    ASSERT_SAYS(parapet_end_reason(client), "update the library");
    parapet_close(client);
}
