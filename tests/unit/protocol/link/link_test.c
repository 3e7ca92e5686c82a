#include "tests/unit/protocol/link/ends.h"

#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

TestSuite(link, .timeout = 20);

Test(link, the_reason_arrives_before_the_disconnect_despite_loss)
{
    end server = open_end(listener(2)), client = dial(&server);
    machine.loss_percent = 30;
    cr_assert(pp_link_send(server.link, server.peer, true, payload, 5000));
    cr_assert(pp_link_send(server.link, server.peer, true, payload, 7));
    pp_link_disconnect(server.link, server.peer);
    TURN_UNTIL(&server, &client, client.disconnects == 1);
    cr_assert_eq(client.packets, 2);
    cr_assert_eq(client.last_size, 7);
    cr_assert_eq(server.disconnects, 0);
    close_both(&server, &client);
}

Test(link, no_datagram_exceeds_the_limit_even_with_a_stock_client)
{
    end server = open_end(listener(2));
    ENetHost *stock = enet_host_create(NULL, 1, 2, 0, 0);
    const ENetAddress address = enet_address_of(&server);
    ENetPeer *peer = enet_host_connect(stock, &address, 2, 0);
    ENetEvent event = {0};
    while (event.type != ENET_EVENT_TYPE_RECEIVE || server.packets == 0) {
        turn(&server);
        if (event.type != ENET_EVENT_TYPE_RECEIVE) enet_host_service(stock, &event, 0);
        enet_host_flush(stock);
        if (event.type == ENET_EVENT_TYPE_CONNECT)
            enet_peer_send(peer, 0, enet_packet_create(payload, 9000, ENET_PACKET_FLAG_RELIABLE));
        if (server.packets == 1 && server.last_size == 9000) {
            cr_assert(pp_link_send(server.link, server.peer, true, payload, 9000));
            server.last_size = 0;
        }
    }
    cr_assert_eq(event.packet->dataLength, 9000);
    cr_assert_eq(machine.largest_datagram, PP_LINK_MAX_DATAGRAM);
    cr_assert_not(pp_link_send(server.link, server.peer, true, payload, sizeof payload));
    enet_packet_destroy(event.packet);
    enet_host_destroy(stock);
    pp_link_close(server.link);
}

Test(link, a_client_with_one_channel_gets_unreliable_packets_too)
{
    end server = open_end(listener(2));
    ENetHost *stock = enet_host_create(NULL, 1, 1, 0, 0);
    const ENetAddress address = enet_address_of(&server);
    enet_host_connect(stock, &address, 1, 0);
    ENetEvent event = {0};
    while (event.type != ENET_EVENT_TYPE_RECEIVE) {
        if (server.connects == 1) cr_assert(pp_link_send(server.link, 0, false, payload, 3));
        turn(&server);
        enet_host_service(stock, &event, 0);
    }
    cr_assert_not(event.packet->flags & ENET_PACKET_FLAG_RELIABLE);
    enet_packet_destroy(event.packet);
    enet_host_destroy(stock);
    pp_link_close(server.link);
}

Test(link, a_peer_that_does_not_acknowledge_is_dropped_at_the_backlog_limit)
{
    end server = open_end(listener(2)), client = dial(&server);
    while (pp_link_send(server.link, server.peer, true, payload, 1000))
        cr_assert_lt(pp_link_backlog(server.link, server.peer), 260 * 1024);
    turn(&server);
    cr_assert_eq(server.disconnects, 1);
    cr_assert_eq(server.why, PP_LINK_BACKLOGGED);
    cr_assert_eq(pp_link_backlog(server.link, server.peer), 0);
    close_both(&server, &client);
}

Test(link, a_half_open_slot_is_soon_free_again)
{
    pp_link_def def = listener(1);
    def.handshake_ms = 300;
    end server = open_end(def), stranger = open_end(pp_default_link_def());
    pp_link_connect(stranger.link, pp_link_address(server.link));
    pp_link_flush(stranger.link);
    turn(&server);
    end client = dial(&server);
    cr_assert_eq(server.connects, 1);
    pp_link_close(stranger.link);
    close_both(&server, &client);
}

Test(link, silence_ends_a_connection_and_an_attempt)
{
    end server = open_end(listener(2));
    pp_link_def def = pp_default_link_def();
    def.timeout_ms = 200;
    end client = open_end(def);
    pp_link_connect(client.link, pp_link_address(server.link));
    TURN_UNTIL(&client, &client, client.disconnects == 1);
    cr_assert_eq(client.why, PP_LINK_NO_ANSWER);
    pp_link_close(client.link);

    def.timeout_ms = 1000;
    client = open_end(def);
    pp_link_connect(client.link, pp_link_address(server.link));
    TURN_UNTIL(&server, &client, client.connects == 1);
    TURN_UNTIL(&client, &client, client.disconnects == 1);
    cr_assert_eq(client.why, PP_LINK_TIMED_OUT);
    close_both(&server, &client);
}

Test(link, a_step_of_the_wall_clock_drops_nobody)
{
    end server = open_end(listener(2)), client = dial(&server);
    for (int32_t n = 1; n <= 4; n++) {
        cr_assert(pp_link_send(server.link, server.peer, true, payload, 1));
        machine.clock_step_s = n % 2 ? 3600 : -3600;
        TURN_UNTIL(&server, &client, client.packets == n || client.disconnects > 0);
    }
    cr_assert_eq(server.disconnects + client.disconnects, 0);
    close_both(&server, &client);
}

Test(link, odd_datagrams_do_not_hide_what_follows_them)
{
    end server = open_end(listener(2)), client = dial(&server);
    const int fd = socket(AF_INET, SOCK_DGRAM, 0);
    const ENetAddress address = enet_address_of(&server);
    const struct sockaddr_in to = {AF_INET, htons(address.port), {address.host}, {0}};
    const size_t sizes[] = {9000, 0, 1, 9000, 50};
    for (size_t n = 0; n < 5; n++)
        sendto(fd, payload, sizes[n], 0, (const struct sockaddr *)&to, sizeof to);
    pp_link_send(client.link, 0, false, payload, 3);
    pp_link_flush(client.link);
    turn(&server);
    cr_assert_eq(server.packets, 1);
    close(fd);
    close_both(&server, &client);
}

Test(link, one_failed_send_does_not_starve_later_peers)
{
    end server = open_end(listener(2)), first = dial(&server), second = dial(&server);
    machine.refused_port = pp_link_peer_address(server.link, 0).port;
    pp_link_send(server.link, 0, false, payload, 3);
    pp_link_send(server.link, 1, false, payload, 3);
    pp_link_flush(server.link);
    TURN_UNTIL(&second, &first, second.packets == 1);
    cr_assert_eq(first.packets, 0);
    pp_link_close(first.link);
    close_both(&server, &second);
}

Test(link, a_port_in_use_is_named)
{
    end server = open_end(listener(2));
    pp_link_def def = listener(2);
    def.address = pp_link_address(server.link);
    pp_error error;
    cr_assert_null(pp_link_open(&def, &error));
    cr_assert_not_null(strstr(error.message, "the port is in use"), "%s", error.message);
    pp_link_close(server.link);
}

Test(link, addresses_are_parsed_or_refused)
{
    pp_address address;
    pp_error error;
    cr_assert(pp_address_parse("127.0.0.1:80", 1, &address, &error));
    cr_assert_str_eq(pp_address_format(address).text, "127.0.0.1:80");
    cr_assert(pp_address_parse("127.0.0.1", 7777, &address, &error));
    cr_assert_eq(address.port, 7777);
    const char *const wrong[] = {"", ":1", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:8x", "::1"};
    for (size_t n = 0; n < 6; n++)
        cr_assert_not(pp_address_parse(wrong[n], 1, &address, &error), "%s", wrong[n]);
    cr_assert_not(pp_address_parse("7778", 1, &address, &error));
    cr_assert_str_eq(error.message,
                     "\"7778\" is only a port; give HOST:PORT, such as 127.0.0.1:7778");
}
