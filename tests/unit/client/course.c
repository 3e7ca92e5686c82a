#include "tests/unit/client/course.h"

#include <stdio.h>

pp_rig *rig;

void open_course(const char *rules)
{
    static const char map[] =
        "{\"parapet\": 1, \"size\": [60, 20], \"modifiers\": {\"mud\": {\"speed_factor\": 0.5}},"
        "\"tiles\": [{\"at\": [8, 2], \"size\": [1, 2], \"height\": 0.25, \"slope\": [0.5, 0]},"
        "{\"at\": [9, 2], \"size\": [2, 2], \"height\": 0.5},"
        "{\"at\": [3, 5], \"size\": [2, 1], \"cost\": 3, \"modifier\": \"mud\"}],"
        "\"walls\": [{\"points\": [[4, 8], [2, 8], [2, 2], [11, 2], [11, 6], [8, 8], [5, 8]]},"
        "{\"points\": [[4, 8], [5, 8]], \"door\": true}, {\"circle\": [8, 6, 0.6]},"
        "{\"points\": [[4, 8], [4, 10], [5, 10], [5, 8]]}],"
        "\"spawns\": [{\"team\": 0, \"at\": [5.5, 5.5]}, {\"team\": 1, \"at\": [20.5, 10.5]}]}";
    char text[512];
    snprintf(text, sizeof text,
             "{\"parapet\": 1, \"fog\": false, \"units\": {\"s\": {\"weapons\": [\"gun\"]}},"
             "\"weapons\": {\"gun\": {\"kind\": \"bullet\", \"cooldown\": 0}}%s}",
             rules);
    rig = pp_rig_create(map, text);
}

void close_course(void)
{
    if (rig) pp_rig_destroy(rig);
    rig = NULL;
}

pp_session_def player_of(int32_t team)
{
    pp_session_def def = pp_default_session_def();
    def.team = team;
    return def;
}

pp_rig_client *enter(pp_session_def def, int32_t round_trip_ms)
{
    pp_rig_client *client = pp_rig_join(rig, &def);
    client->up.delay_us = client->down.delay_us = round_trip_ms * 500;
    client->up.random.state = pp_test_seed();
    client->down.random.state = ~pp_test_seed();
    pp_rig_settle(rig);
    cr_assert_eq(pp_session_state_of(client->session), PP_SESSION_PLAYING);
    return client;
}

void tell(pp_rig_client *client, pp_unit_order order)
{
    cr_assert(pp_session_order(client->session, &order));
}
