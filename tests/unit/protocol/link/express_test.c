// The fast path beside ENet's own.
#include "tests/unit/protocol/link/ends.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

TestSuite(express, .timeout = 100);

enum { HEADER_BYTES = 10, UNRELIABLE = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE };

typedef struct pair {
    end server, client;
    /// The client's socket, and the start of its datagrams.
    int fd;
    uint8_t peer_word[2];
} pair;

static pair open_pair(bool express)
{
    pair made = {.server = open_end_with(listener(2), express)};
    made.client = dial(&made.server);
    pp_link_send(made.client.link, 0, false, payload, 1);
    pp_link_flush(made.client.link);
    made.fd = machine.last_fd;
    made.peer_word[0] = machine.last[0] & 0x3f;
    made.peer_word[1] = machine.last[1];
    TURN_UNTIL(&made.server, &made.client, made.server.packets == 1);
    return made;
}

static void deliver(pair *to, const uint8_t *body, size_t size, uint8_t wrong_session)
{
    uint8_t bytes[64] = {to->peer_word[0] ^ wrong_session, to->peer_word[1]};
    memcpy(bytes + 2, body, size);
    const ENetAddress address = enet_address_of(&to->server);
    const struct sockaddr_in server = {AF_INET, htons(address.port), {address.host}, {0}};
    const int64_t before = pp_link_count_traffic(to->server.link).datagrams_in;
    sendto(to->fd, bytes, 2 + size, 0, (const struct sockaddr *)&server, sizeof server);
    while (pp_link_count_traffic(to->server.link).datagrams_in == before) hasty_turn(&to->server);
}

typedef struct numbers {
    int32_t reliable, unreliable;
} numbers;

static int32_t nearly(pp_random *random, int32_t value)
{
    return value + (pp_random_chance(random, 10) ? pp_random_between(random, -2, 2) : 0);
}

/// Mostly the next unreliable packet; now and then early, late, cut, or a reliable one.
static size_t write_command(uint8_t *to, pp_random *random, numbers *at)
{
    const uint8_t mark = (uint8_t)pp_random_next(random);
    if (pp_random_chance(random, 5)) {
        *at = (numbers){at->reliable + 1, 0};
        const uint8_t reliable[] = {
            ENET_PROTOCOL_COMMAND_SEND_RELIABLE | 0x80, 1, 0, (uint8_t)at->reliable, 0, 1, mark};
        memcpy(to, reliable, sizeof reliable);
        return sizeof reliable;
    }
    const uint8_t channel = (uint8_t)nearly(random, 1);
    const uint8_t reliable = (uint8_t)nearly(random, at->reliable);
    const uint8_t number = (uint8_t)nearly(random, ++at->unreliable);
    const uint8_t length = (uint8_t)nearly(random, 2);
    const uint8_t bytes[] = {UNRELIABLE, channel, 0, reliable, 0, number, 0, length, mark, number};
    memcpy(to, bytes, sizeof bytes);
    return pp_random_chance(random, 3) ? 5 : sizeof bytes;
}

Test(express, any_datagrams_give_the_packets_that_enet_gives)
{
    for (uint64_t seed = pp_test_seed(), last = seed + 20; seed < last; seed++) {
        pair plain = open_pair(false), fast = open_pair(true);
        pp_random random = {seed};
        numbers at = {0, 1};
        for (int32_t n = 0; n < 200; n++) {
            uint8_t body[32];
            size_t size = write_command(body, &random, &at);
            if (pp_random_chance(&random, 5)) size += write_command(body + size, &random, &at);
            const uint8_t wrong_session = pp_random_chance(&random, 3) ? 0x10 : 0;
            deliver(&plain, body, size, wrong_session);
            deliver(&fast, body, size, wrong_session);
            cr_assert_eq(fast.server.packets, plain.server.packets, "PP_SEED=%" PRIu64, seed);
            cr_assert_eq(fast.server.hash, plain.server.hash, "PP_SEED=%" PRIu64, seed);
        }
        cr_assert_gt(fast.server.packets, 1);
        close_both(&plain.server, &plain.client);
        close_both(&fast.server, &fast.client);
    }
}

/// False if something of ENet's own went with it.
static bool send_alone(pair *from, const uint8_t *bytes, size_t size)
{
    cr_assert(pp_link_send(from->server.link, 0, false, bytes, size));
    pp_link_flush(from->server.link);
    return machine.last_size == HEADER_BYTES + size;
}

Test(express, it_writes_the_datagrams_that_enet_writes)
{
    pair plain = open_pair(false), fast = open_pair(true);
    pp_random random = {pp_test_seed()};
    uint8_t bytes[PP_LINK_MAX_WHOLE_PACKET], expected[PP_LINK_MAX_DATAGRAM];
    for (int32_t compared = 0; compared < 300;) {
        const size_t size = compared == 0 ? sizeof bytes : pp_random_next(&random) % sizeof bytes;
        for (size_t n = 0; n < size; n++) bytes[n] = (uint8_t)pp_random_next(&random);
        const bool alone = send_alone(&plain, bytes, size);
        memcpy(expected, machine.last, sizeof expected);
        if (send_alone(&fast, bytes, size) && alone) {
            cr_assert_arr_eq(machine.last, expected, HEADER_BYTES + size);
            compared++;
        }
    }
    cr_assert_geq(machine.batched, 300);
    close_both(&plain.server, &plain.client);
    close_both(&fast.server, &fast.client);
}

Test(express, packets_go_both_ways_past_the_end_of_their_numbers)
{
    pair fast = open_pair(true);
    fast.server.packets = 0;
    for (int32_t sent = 0; sent < 66000;) {
        // More than a batch, and few enough for the client's socket to hold.
        for (int32_t n = 0; n < 75; n++, sent++) {
            cr_assert(pp_link_send(fast.server.link, 0, false, &sent, sizeof sent));
            cr_assert(pp_link_send(fast.client.link, 0, false, &sent, sizeof sent));
            pp_link_flush(fast.client.link);
        }
        while (fast.server.packets < sent || fast.client.packets < sent)
            hasty_turn(&fast.server), hasty_turn(&fast.client);
    }
    cr_assert_eq(fast.server.packets, fast.client.packets);
    cr_assert_gt(machine.batched, 30000);
    close_both(&fast.server, &fast.client);
}

Test(express, a_scan_before_the_flush_does_not_overtake_the_batch)
{
    pair fast = open_pair(true);
    cr_assert(pp_link_send(fast.server.link, 0, false, payload, 1));
    cr_assert(pp_link_send(fast.server.link, 0, true, payload, 2));
    cr_assert(pp_link_send(fast.server.link, 0, false, payload, 3));
    // Long enough for a scan to fall due.
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    TURN_UNTIL(&fast.server, &fast.client, fast.client.packets >= 2);
    for (int32_t n = 0; n < 100 && fast.client.packets < 3; n++) turn(&fast.client);
    cr_assert_eq(fast.client.packets, 3);
    close_both(&fast.server, &fast.client);
}

static int32_t allocations;

static void *counted_malloc(size_t size)
{
    allocations++;
    return malloc(size);
}

Test(express, an_input_and_its_answer_allocate_nothing)
{
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){counted_malloc, free, NULL});
    pair fast = open_pair(true);
    cr_assert_gt(allocations, 0);
    // Pings do allocate, and a slow machine has time for several.
    for (int32_t number = 2, clean = 0; clean < 100; number++) {
        const uint8_t input[] = {UNRELIABLE,      1, 0, 0, (uint8_t)(number >> 8),
                                 (uint8_t)number, 0, 1, 7};
        allocations = 0;
        deliver(&fast, input, sizeof input, 0);
        send_alone(&fast, payload, 30);
        cr_assert_eq(fast.server.packets, number);
        cr_assert_lt(number, 1000);
        clean += allocations == 0;
    }
    close_both(&fast.server, &fast.client);
}

Test(express, a_failed_send_loses_no_other_of_its_batch)
{
    end server = open_end_with(listener(3), true), clients[3];
    for (int32_t peer = 0; peer < 3; peer++) clients[peer] = dial(&server);
    machine.refused_port = pp_link_peer_address(server.link, 1).port;
    for (int32_t sent = 1; machine.batched < 10; sent++) {
        for (int32_t peer = 0; peer < 3; peer++) pp_link_send(server.link, peer, false, payload, 3);
        pp_link_flush(server.link);
        TURN_UNTIL(&clients[0], &clients[2], clients[0].packets + clients[2].packets == 2 * sent);
    }
    turn(&clients[1]);
    cr_assert_eq(clients[1].packets, 0);
    close_both(&clients[0], &clients[1]);
    close_both(&clients[2], &server);
}
