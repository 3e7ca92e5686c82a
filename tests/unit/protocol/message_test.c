#include "protocol/input.h"
#include "protocol/message.h"
#include "protocol/writer.h"
#include "tests/support/random.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(message, .timeout = 60);

#define FILL(text) memset(text, 'x', sizeof(text) - 1)
#define FILL_JSON(text) memset(text, '1', sizeof(text) - 1)

/// With every field as long as it can be.
static pp_message longest(pp_message_type type)
{
    static const uint8_t chunk[PP_MAX_CONTENT_CHUNK];
    pp_message message;
    memset(&message, 0, sizeof message);
    message.type = type;
    if (type == PP_MESSAGE_HELLO) {
        pp_hello *hello = &message.hello;
        *hello = (pp_hello){
            .team = 255, .bot = true, .encoding = PP_ENCODING_PACKED, .send_rate = INT32_MAX};
        FILL(hello->match), FILL(hello->name), FILL(hello->resume_key), FILL(hello->content_hash),
            FILL(hello->token), FILL(hello->map), FILL(hello->rules);
    } else if (type == PP_MESSAGE_WELCOME) {
        pp_welcome *welcome = &message.welcome;
        *welcome = (pp_welcome){.player = 1023,
                                .team = PP_NONE,
                                .tick = UINT32_MAX,
                                .send_every = 3,
                                .content_size = 70000};
        FILL(welcome->match), FILL(welcome->resume_key), FILL(welcome->content_hash);
    } else if (type == PP_MESSAGE_CONTENT) {
        message.content = (pp_content_chunk){PP_MAX_CONTENT_BYTES, {chunk, sizeof chunk}};
    } else if (type == PP_MESSAGE_EVENTS) {
        message.events = (pp_event_batch){UINT32_MAX, 3, true, {(const uint8_t *)"\x91\x05", 2}};
    } else if (type == PP_MESSAGE_GOODBYE) {
        FILL(message.goodbye.code), FILL(message.goodbye.reason);
    } else if (type == PP_MESSAGE_REDIRECT) {
        FILL(message.redirect.host), message.redirect.port = UINT16_MAX;
    } else if (type == PP_MESSAGE_STATE) {
        FILL(message.state.key), FILL_JSON(message.state.value), message.state.tick = UINT32_MAX;
    } else if (type == PP_MESSAGE_WEAPONS) {
        message.weapons = (pp_unit_weapons){PP_MAX_SQUAD - 1, {{4095}, PP_MAX_UNIT_WEAPONS}};
    } else if (type == PP_MESSAGE_CUSTOM) {
        FILL(message.custom.name), FILL_JSON(message.custom.value);
    } else if (type == PP_MESSAGE_READY) {
        message.ready.ready = true;
    } else if (type == PP_MESSAGE_ASK_REACH) {
        message.ask_reach = (pp_ask_reach){INT32_MAX, PP_MAX_SQUAD - 1};
    } else if (type == PP_MESSAGE_ASK_CHANCE) {
        message.ask_chance = (pp_ask_chance){7, {31, 4095, INT32_MAX, true, -3, 1023, -INT32_MAX}};
    } else if (type == PP_MESSAGE_REACH) {
        message.reach =
            (pp_reach_part){INT32_MAX, UINT32_MAX, "", true, {.count = PP_TILES_PER_MESSAGE}};
        FILL(message.reach.reason);
        for (int n = 0; n < PP_TILES_PER_MESSAGE; n++)
            message.reach.tiles.items[n] = (pp_reach_tile){1023, 1023, -INT32_MAX, INT32_MAX, 2047};
    } else if (type == PP_MESSAGE_CHANCE) {
        message.chance = (pp_chance_answer){1, 2, "no_unit", {PP_WHOLE, 4, 5U << 29, 7U << 29, 9}};
    } else {
        FILL(message.notice.code), FILL(message.notice.text);
    }
    return message;
}

Test(message, each_comes_back_and_every_truncation_is_refused)
{
    for (pp_message_type type = 0; type < PP_MESSAGE_UNKNOWN; type++) {
        const pp_message sent = longest(type);
        pp_packet packet, again;
        pp_message_encode(&sent, &packet);
        cr_assert(pp_message_is_control(packet.data, packet.size));
        pp_message got;
        pp_error error;
        for (size_t cut = 0; cut < packet.size; cut++)
            if (pp_message_decode(packet.data, cut, &got, &error) || error.code != PP_TRUNCATED)
                cr_assert_fail("type %d cut at %zu", type, cut);
        cr_assert(pp_message_decode(packet.data, packet.size, &got, &error), "%s", error.message);
        pp_message_encode(&got, &again);
        cr_assert(got.type == type && again.size == packet.size);
        cr_assert_arr_eq(again.data, packet.data, packet.size);
    }
}

#define DECODE(literal) pp_message_decode(literal, sizeof(literal) - 1, &got, &error)
#define HELLO "\xa4type\xa5hello\xa7version"

Test(message, the_least_hello_has_defaults_and_unknown_keys_are_ignored)
{
    pp_message got;
    pp_error error;
    cr_assert(DECODE("\x84\xa3hat\x92\x01\x80\xa4name\xc0" HELLO "\xca\x3f\x80\0\0"), "%s",
              error.message);
    cr_assert(got.type == PP_MESSAGE_HELLO && got.hello.team == PP_NONE);
    cr_assert(got.hello.encoding == PP_ENCODING_PLAIN && got.hello.name[0] == '\0');
    cr_assert(DECODE("\x81\xa4type\xa4ping"));
    cr_assert_eq(got.type, PP_MESSAGE_UNKNOWN);
}

Test(message, faults_are_named)
{
    pp_message got;
    pp_error error;
    cr_assert_not(DECODE("\x83\xa4team\xa3red" HELLO "\x07"));
    cr_assert_eq(error.code, PP_WRONG_VERSION);
    cr_assert_str_eq(
        error.message,
        "hello: the client speaks protocol version 7 and the server 1; update the server");
    cr_assert_not(DECODE("\x83\xa4team\xa3red" HELLO "\x01"));
    cr_assert_str_eq(error.message, "hello: team: expected a number, found text");
    cr_assert_not(DECODE("\x84\xa4team\x01\xa4team\x02" HELLO "\x01"));
    cr_assert_str_eq(error.message, "hello: team: given twice");
    cr_assert_not(DECODE("\x80"));
    cr_assert_str_eq(error.message, "type: missing");
}

static pp_unit_order any_order(pp_random *random)
{
    pp_unit_order order = {.place = pp_random_between(random, 0, PP_MAX_SQUAD - 1)};
    order.parts = (uint32_t)pp_random_next(random);
    order.aim = (pp_angle)pp_random_next(random);
    order.pitch = (pp_angle)pp_random_next(random);
    order.held_jump = pp_random_chance(random, 50);
    int32_t *numbers[] = {&order.move.x, &order.move.y, &order.weapon, &order.held_weapon,
                          &order.goal_i, &order.goal_j, &order.goal_z};
    for (size_t n = 0; n < PP_COUNT_OF(numbers); n++) {
        *numbers[n] = (int32_t)pp_random_next(random);
        *numbers[n] >>= pp_random_between(random, 0, 31);
    }
    return order;
}

static bool same_order(const pp_unit_order *a, const pp_unit_order *b)
{
    return a->place == b->place && a->parts == b->parts && pp_equal2(a->move, b->move) &&
           a->aim == b->aim && a->pitch == b->pitch && a->weapon == b->weapon &&
           a->held_weapon == b->held_weapon && a->held_jump == b->held_jump &&
           a->goal_i == b->goal_i && a->goal_j == b->goal_j && a->goal_z == b->goal_z;
}

Test(message, any_input_comes_back_and_every_truncation_is_refused)
{
    static pp_client_input sent, got;
    for (uint64_t seed = pp_test_seed(), end = seed + 200; seed < end; seed++) {
        pp_random random = {seed};
        sent.tick = (uint32_t)(seed % 8);
        sent.ack = (pp_ack){seed % 2, seed % 2 ? UINT32_MAX : 0, true, 7};
        sent.order_count = (int32_t)(seed % 12);
        for (int32_t n = 0; n < sent.order_count; n++)
            sent.orders[n] = (pp_timed_order){sent.tick - 6 + n / 2, any_order(&random)};
        pp_packet packet;
        pp_error error;
        cr_assert(pp_input_encode(&sent, &packet));
        for (size_t cut = 0; cut < packet.size; cut++)
            if (pp_input_decode(packet.data, cut, &got, &error))
                cr_assert_fail("PP_SEED=%" PRIu64, seed);
        cr_assert(pp_input_decode(packet.data, packet.size, &got, &error), "%s; PP_SEED=%" PRIu64,
                  error.message, seed);
        cr_assert(got.tick == sent.tick && got.order_count == sent.order_count);
        cr_assert(got.ack.has_view == sent.ack.has_view && got.ack.view_tick == sent.ack.view_tick);
        for (int32_t n = 0; n < sent.order_count; n++) {
            const pp_unit_order expected = pp_unit_order_as_sent(&sent.orders[n].order);
            cr_assert(got.orders[n].tick == sent.orders[n].tick &&
                          same_order(&got.orders[n].order, &expected),
                      "PP_SEED=%" PRIu64, seed);
        }
    }
}

Test(message, one_tick_of_the_largest_squad_fits)
{
    static pp_client_input input = {
        UINT32_MAX, {true, UINT32_MAX, true, UINT32_MAX}, 9999, PP_MAX_SQUAD, {{0}}};
    for (int32_t place = 0; place < PP_MAX_SQUAD; place++)
        input.orders[place] = (pp_timed_order){input.tick - 9999,
                                               {.place = place,
                                                .parts = UINT32_MAX,
                                                .aim = PP_HALF_TURN,
                                                .pitch = PP_QUARTER_TURN,
                                                .weapon = 4095,
                                                .held_weapon = 4095,
                                                .goal_i = 1023,
                                                .goal_j = 1023,
                                                .goal_z = INT32_MAX}};
    pp_packet packet;
    cr_assert(pp_input_encode(&input, &packet));
}
