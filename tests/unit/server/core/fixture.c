#include "tests/unit/server/core/fixture.h"

pp_rig *rig;

void destroy_rig(void)
{
    if (rig) pp_rig_destroy(rig);
    rig = NULL;
}

pp_rig_client *join_team(int32_t team)
{
    pp_session_def def = pp_default_session_def();
    def.team = team;
    return pp_rig_join(rig, &def);
}

pp_rig_client *spectate(int32_t team)
{
    pp_session_def def = pp_default_session_def();
    def.team = team;
    def.spectate = true;
    return pp_rig_join(rig, &def);
}

void send_by_hand(pp_rig_client *client, pp_unit_order order, int32_t ticks_ahead,
                  int32_t lag_ticks)
{
    const uint32_t tick = pp_rig_world(client)->tick;
    const pp_client_input input = {.tick = tick + ticks_ahead,
                                   .ack = {true, tick - 1, true, tick - 1},
                                   .lag_ticks = lag_ticks,
                                   .order_count = order.parts != 0,
                                   .orders = {{tick + ticks_ahead, order}}};
    pp_packet packet;
    cr_assert(pp_input_encode(&input, &packet));
    pp_core_receive(client->connection, rig->now_us, packet.data, packet.size);
}

pp_rig_client *join_by_hand_at_rate(int32_t team, int32_t send_rate)
{
    pp_rig_client *client = pp_rig_join(rig, NULL);
    pp_rig_say(client, &(pp_message){.type = PP_MESSAGE_HELLO,
                                     .hello = {.team = team, .send_rate = send_rate}});
    pp_rig_run(rig, 3);
    send_by_hand(client, (pp_unit_order){0}, 0, 0);
    pp_rig_run(rig, 3);
    cr_assert_not_null(pp_rig_unit(client, 0));
    return client;
}

pp_rig_client *join_by_hand(int32_t team)
{
    return join_by_hand_at_rate(team, 0);
}

void give(pp_rig_client *client, pp_unit_order order)
{
    cr_assert(pp_session_order(client->session, &order));
}

pp_unit_order walk(int32_t x, int32_t y)
{
    return (pp_unit_order){.parts = PP_ORDER_MOVE, .move = {x * PP_ONE, y * PP_ONE}};
}

pp_unit_order fire(int32_t weapon, pp_angle aim)
{
    return (pp_unit_order){.parts = PP_ORDER_AIM | PP_ORDER_FIRE, .aim = aim, .weapon = weapon};
}

int32_t count_events(pp_rig_client *client, pp_event_kind kind)
{
    int32_t count = 0;
    for (pp_view_event event; pp_session_next_event(client->session, &event);)
        count += event.kind == (int32_t)kind;
    return count;
}
