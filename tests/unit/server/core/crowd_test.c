#include "tests/unit/server/core/fixture.h"

#include <stdio.h>

TestSuite(crowd, .timeout = 120, .fini = destroy_rig);

enum { PLAYERS = 32 };

static const char *plain_with_a_spawn_for_each_squad(void)
{
    static char text[2048];
    int size = snprintf(text, sizeof text, "{\"parapet\": 1, \"size\": [96, 96], \"spawns\": [");
    for (int n = 0; n < 36; n++)
        size += snprintf(text + size, sizeof text - size, "{\"at\": [%d, %d]},", 8 + n % 6 * 16,
                         8 + n / 6 * 16);
    snprintf(text + size, sizeof text - size, "]}");
    return text;
}

#define EIGHT "\"s\", \"s\", \"s\", \"s\", \"s\", \"s\", \"s\", \"s\","

static void mill_about(int32_t ticks, pp_random *random)
{
    for (; ticks > 0; ticks--) {
        for (pp_rig_client *client = rig->clients; client; client = client->next) {
            pp_unit_order order = {.place = ticks % PP_MAX_SQUAD, .parts = PP_ORDER_MOVE};
            order.move = pp_along2(pp_direction_of((pp_angle)pp_random_next(random)), PP_ONE);
            if (!client->session) send_by_hand(client, order, 0, 0);
        }
        pp_rig_run(rig, 1);
    }
}

static const pp_body *truth_of(const pp_view_body *row)
{
    const pp_world *world = pp_rig_world(rig->clients);
    const pp_body *body = world->bodies;
    while (body->player != row->player || body->squad_place != row->place) body++;
    return body;
}

static int64_t error_of(const pp_view_body *row)
{
    return pp_length2(pp_sub2(pp_plan(row->at), pp_plan(truth_of(row)->motion.at)));
}

Test(crowd, a_thousand_bodies_at_ten_percent_loss_stay_current_nearby_and_converge)
{
    rig = pp_rig_create(plain_with_a_spawn_for_each_squad(),
                        RULES(", \"fog\": false, \"squad\": [" EIGHT EIGHT EIGHT EIGHT "]"));
    pp_rig_client *client = join_team(0);
    client->up = client->down =
        (pp_lane){.delay_us = 25000, .loss_percent = 10, .random = {pp_test_seed()}};
    for (int32_t n = 1; n < PLAYERS; n++) join_by_hand_at_rate(n % 2, 4);
    pp_random random = {pp_test_seed()};
    mill_about(180, &random);

    const pp_view *view = pp_session_view(client->session);
    const pp_vec2 home = pp_plan(pp_rig_unit(client, 0)->motion.at);
    int32_t neighbours = 0;
    cr_assert_eq(view->bodies.count, 1024, "PP_SEED=%" PRIu64, pp_test_seed());
    for (const pp_view_body *row = view->bodies.rows; row < view->bodies.rows + 1024; row++) {
        if (pp_length2(pp_sub2(pp_plan(row->at), home)) > 16 * PP_ONE) continue;
        neighbours += row->player != client->welcome.player;
        cr_assert_lt(error_of(row), PP_ONE, "PP_SEED=%" PRIu64, pp_test_seed());
    }
    cr_assert_gt(neighbours, 0);

    pp_rig_run(rig, 150);
    view = pp_session_view(client->session);
    for (int32_t n = 0; n < 1024; n++) cr_assert_lt(error_of(&view->bodies.rows[n]), PP_ONE / 32);
    cr_assert_eq(pp_session_stats_of(client->session).mismatches, 0);
    cr_assert_leq(client->largest_message, PP_MAX_MESSAGE);
}
