// The ENet client against servers of a few lines, on loopback. Its clock is made up.
#include "client/client.h"
#include "protocol/link/link.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(client, .timeout = 120);

typedef struct desk {
    pp_link *link;
    /// Its answer to a hello, after which it may hang up.
    pp_message answer;
    bool hangs_up;
    int32_t hellos;
    pp_message last;
} desk;

static desk open_desk(pp_message answer)
{
    pp_link_def def = pp_default_link_def();
    def.listen = true;
    def.address = (pp_address){{127, 0, 0, 1}, 0};
    def.max_peers = 16;
    pp_error error;
    const desk opened = {.link = pp_link_open(&def, &error), .answer = answer};
    cr_assert_not_null(opened.link, "%s", error.message);
    return opened;
}

static void serve(desk *at)
{
    pp_link_wait(at->link, 1);
    pp_link_service(at->link);
    for (pp_link_event event; pp_link_next(at->link, &event);) {
        pp_error error;
        if (event.kind != PP_LINK_PACKET) continue;
        cr_assert(pp_message_decode(event.bytes, event.size, &at->last, &error));
        if (at->last.type != PP_MESSAGE_HELLO) continue;
        at->hellos++;
        pp_packet packet;
        pp_message_encode(&at->answer, &packet);
        pp_link_send(at->link, event.peer, true, packet.data, packet.size);
        if (at->hangs_up) pp_link_disconnect(at->link, event.peer);
    }
    pp_link_flush(at->link);
}

static pp_client *call(const desk *at)
{
    pp_client_def def = pp_default_client_def();
    def.port = pp_link_address(at->link).port;
    def.session.name = "Ada";
    pp_error error;
    pp_client *client = pp_client_connect(&def, &error);
    cr_assert_not_null(client, "%s", error.message);
    return client;
}

static const char *reason_of(pp_client *client)
{
    return pp_session_goodbye(pp_client_session(client))->reason;
}

Test(client, follows_a_redirect_and_reports_a_refusal)
{
    desk second = open_desk((pp_message){PP_MESSAGE_GOODBYE, .goodbye = {"full", "no room"}});
    desk first = open_desk(
        (pp_message){PP_MESSAGE_REDIRECT, .redirect.port = pp_link_address(second.link).port});
    first.hangs_up = second.hangs_up = true;
    pp_client *client = call(&first);
    for (int64_t now_us = 0; pp_client_poll(client, now_us) != PP_SESSION_ENDED; now_us += 100) {
        serve(&first);
        serve(&second);
    }
    cr_assert_str_eq(reason_of(client), "no room");
    cr_assert(first.hellos == 1 && strcmp(second.last.hello.name, "Ada") == 0);
    pp_client_close(client);
    pp_link_close(first.link);
    pp_link_close(second.link);
}

Test(client, gives_up_on_a_loop_of_redirects)
{
    desk loop = open_desk((pp_message){.type = PP_MESSAGE_REDIRECT});
    loop.answer.redirect.port = pp_link_address(loop.link).port;
    pp_client *client = call(&loop);
    for (int64_t now_us = 0; pp_client_poll(client, now_us) != PP_SESSION_ENDED; now_us += 100)
        serve(&loop);
    cr_assert_str_eq(reason_of(client), "redirected more than 4 times");
    cr_assert_str_eq(pp_session_goodbye(pp_client_session(client))->code, "failed");
    pp_client_close(client);
    pp_link_close(loop.link);
}

Test(client, comes_back_with_its_resume_key_and_says_when_it_leaves)
{
    desk flaky = open_desk((pp_message){PP_MESSAGE_WELCOME, .welcome = {.match = "m",
                                                                        .send_every = 1,
                                                                        .resume_key = "key",
                                                                        .content_hash = "h",
                                                                        .content_size = 9}});
    flaky.hangs_up = true;
    pp_client *client = call(&flaky);
    for (int64_t now_us = 0; flaky.hellos < 2; now_us += 500) {
        cr_assert_eq(pp_client_poll(client, now_us), PP_SESSION_JOINING);
        flaky.hangs_up = flaky.hellos == 0;
        serve(&flaky);
    }
    cr_assert(strcmp(flaky.last.hello.resume_key, "key") == 0 &&
              strcmp(flaky.last.hello.match, "m") == 0);
    pp_client_close(client);
    while (flaky.last.type != PP_MESSAGE_GOODBYE) serve(&flaky);
    cr_assert_str_eq(flaky.last.goodbye.code, "left");
    pp_link_close(flaky.link);
}

Test(client, names_the_server_that_does_not_answer)
{
    const desk deaf = open_desk((pp_message){0});
    pp_client *client = call(&deaf);
    cr_assert_eq(pp_client_poll(client, 0), PP_SESSION_JOINING);
    cr_assert_eq(pp_client_poll(client, 11 * PP_MICROSECONDS), PP_SESSION_ENDED);
    cr_assert_not_null(strstr(reason_of(client), "no answer from 127.0.0.1:"), "%s",
                       reason_of(client));
    pp_client_close(client);
    pp_link_close(deaf.link);
}

Test(client, gives_up_on_a_server_that_keeps_the_link_and_says_nothing)
{
    desk idle = open_desk((pp_message){.type = PP_MESSAGE_NOTICE});
    pp_client *client = call(&idle);
    for (pp_notice notice; !pp_session_next_notice(pp_client_session(client), &notice);
         serve(&idle))
        pp_client_poll(client, 0);
    cr_assert_eq(pp_client_poll(client, 11 * PP_MICROSECONDS), PP_SESSION_ENDED);
    pp_client_close(client);
    pp_link_close(idle.link);
}
