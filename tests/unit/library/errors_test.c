#include "protocol/writer.h"
#include "tests/unit/library/table.h"

#include <math.h>
#include <stdio.h>

TestSuite(errors, .fini = pp_table_close);

static void assert_ended(parapet_client *client, const char *code, const char *reason)
{
    cr_assert_eq(parapet_poll(client), PARAPET_ENDED);
    cr_assert_str_eq(parapet_end_code(client), code);
    ASSERT_SAYS(parapet_end_reason(client), reason);
    cr_assert_eq(parapet_move(client, 0, 1, 0), PARAPET_NOT_PLAYING);
    cr_assert_str_not_empty(parapet_last_error(client));
    parapet_close(client);
}

static parapet_options defaults(void)
{
    parapet_options options;
    parapet_default_options(&options, sizeof options);
    return options;
}

Test(errors, bad_options_give_a_client_that_has_ended_with_the_reason)
{
    parapet_options cases[] = {defaults(), defaults(), defaults(), defaults(), {.port = 7777}};
    cases[0].port = 70000;
    cases[1].host = "::1";
    cases[2].name = "\xff";
    cases[3].team = 300;
    const char *reasons[] = {"port 70000", "not an IPv4", "not UTF-8", "team 300", "timeout_ms"};
    for (size_t n = 0; n < PP_COUNT_OF(cases); n++)
        assert_ended(parapet_connect(PARAPET_VERSION, &cases[n], sizeof cases[n]), "options",
                     reasons[n]);
    assert_ended(parapet_create(PARAPET_VERSION, cases, sizeof(void *)), "options", "sizeof");
    assert_ended(NULL, "failed", "out of memory");
}

Test(errors, a_later_header_is_refused_with_both_versions)
{
    char reason[80];
    snprintf(reason, sizeof reason, "libparapet 12.3.4 and has loaded %d.%d.%d",
             PARAPET_VERSION / 10000, PARAPET_VERSION / 100 % 100, PARAPET_VERSION % 100);
    assert_ended(parapet_connect(120304, NULL, 0), "version", reason);
    assert_ended(parapet_create(PARAPET_VERSION + 100, NULL, 0), "version", "update the library");

    parapet_client *later_patch = parapet_create(PARAPET_VERSION / 100 * 100 + 99, NULL, 0);
    cr_assert_eq(parapet_poll(later_patch), PARAPET_JOINING);
    parapet_close(later_patch);
}

static parapet_client *told(const void *bytes, size_t size)
{
    parapet_client *client = parapet_create(PARAPET_VERSION, NULL, 0);
    parapet_link_start(client);
    cr_assert_eq(parapet_link_receive(client, bytes, size), PARAPET_OK);
    return client;
}

Test(errors, a_server_of_another_protocol_is_refused_with_both_versions)
{
    uint8_t bytes[64];
    pp_writer out = pp_writer_of(bytes, sizeof bytes);
    pp_write_map(&out, 2);
    pp_write_text(&out, "type");
    pp_write_text(&out, "welcome");
    pp_write_text(&out, "version");
    pp_write_int(&out, 9);
    assert_ended(told(bytes, out.size), "version", "version 1 and the server 9");
    assert_ended(told(bytes, out.size - 1), "malformed", "");
}

Test(errors, a_link_of_ones_own_ends_at_a_redirect_and_passes_on_notices)
{
    pp_packet packet;
    pp_message_encode(&(pp_message){PP_MESSAGE_REDIRECT,
                                    .redirect = {.host = "elsewhere", .port = 9, .match = "cup"}},
                      &packet);
    parapet_client *client = told(packet.data, packet.size);
    parapet_redirect redirect;
    cr_assert(parapet_get_redirect(client, &redirect, sizeof redirect));
    cr_assert(strcmp(redirect.host, "elsewhere") == 0 && strcmp(redirect.match, "cup") == 0);
    cr_assert(redirect.port == 9 && !redirect.same_host);
    assert_ended(client, "redirect", "another address");

    pp_message_encode(&(pp_message){PP_MESSAGE_NOTICE, .notice = {"delay", "Wait."}}, &packet);
    client = told(packet.data, packet.size);
    cr_assert_not(parapet_get_redirect(client, &redirect, sizeof redirect));
    parapet_notice notice;
    cr_assert(parapet_next_notice(client, &notice, sizeof notice));
    cr_assert(strcmp(notice.code, "delay") == 0 && strcmp(notice.text, "Wait.") == 0);
    cr_assert_not(parapet_next_notice(client, &notice, sizeof notice));
    cr_assert_eq(parapet_jump(client, 0), PARAPET_NOT_PLAYING);
    ASSERT_SAYS(parapet_last_error(client), "still joining");
    parapet_close(client);
}

#define ASSERT_BAD(call, reason) \
    cr_assert_eq(call, PARAPET_BAD_ARGUMENT); \
    ASSERT_SAYS(parapet_last_error(client), reason)

Test(errors, an_order_that_makes_no_sense_says_why_and_the_client_plays_on)
{
    parapet_client *client = pp_table_join(NULL);
    ASSERT_BAD(parapet_jump(client, 2), "no place 2; it has 2");
    ASSERT_BAD(parapet_use(client, -1), "no place -1");
    ASSERT_BAD(parapet_fire(client, 0, PARAPET_NONE), "no weapon -1");
    ASSERT_BAD(parapet_hold_fire(client, 0, 4), "no weapon 4; they have 4");
    ASSERT_BAD(parapet_move(client, 0, NAN, 0), "not a finite number");
    ASSERT_BAD(parapet_aim(client, 0, 0, INFINITY), "not a finite number");
    ASSERT_BAD(parapet_goto_storey(client, 0, 1, 1, NAN), "not a finite number");
    ASSERT_BAD(parapet_search_tiles(client, 1, NAN), "max_cost");
    cr_assert_eq(parapet_aim(client, 0, 3e38F, -3e38F), PARAPET_OK);
    cr_assert_eq(parapet_goto_storey(client, 0, INT32_MAX, INT32_MIN, -3e38F), PARAPET_OK);
    pp_table_await(client, PARAPET_EVENT_REFUSED);

    parapet_options options = defaults();
    options.spectate = 1;
    client = pp_table_join(&options);
    ASSERT_BAD(parapet_jump(client, 0), "spectator");
    parapet_body body;
    cr_assert_not(parapet_get_unit(client, PARAPET_DRAWN, 0, &body, sizeof body));
    cr_assert_not(parapet_get_body(client, 2, 0, &body, sizeof body));
}

Test(errors, taps_that_the_server_never_confirms_are_bounded)
{
    parapet_client *client = pp_table_join(NULL);
    pp_table_end_of(client)->up.loss_percent = 100;
    for (int n = 0; parapet_jump(client, 0) == PARAPET_OK; n++) {
        cr_assert_lt(n, 300);
        parapet_jump(client, 1);
        pp_table_run(1);
    }
    cr_assert_eq(parapet_jump(client, 0), PARAPET_BUSY);
    ASSERT_SAYS(parapet_last_error(client), "await the server");
}

Test(errors, a_name_is_given_for_any_number)
{
    cr_assert_str_eq(parapet_event_name(-1), "unknown");
    cr_assert_str_eq(parapet_event_name(PP_EVENT_KIND_COUNT), "unknown");
    cr_assert_str_eq(parapet_refusal_name(PP_REFUSAL_COUNT), "unknown");
}
