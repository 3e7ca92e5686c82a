// Small games and short-hands that the core's tests share.
#pragma once

#include "protocol/input.h"
#include "tests/rig/rig.h"

#include <criterion/criterion.h>
#include <string.h>

enum { LASER, RIFLE };

/// Team 0 starts at (5, 10) and team 1 at (25, 10). `more` adds JSON fields, each after a comma.
#define FIELD(more) \
    "{\"parapet\": 1, \"size\": [40, 40], \"spawns\": [{\"team\": 0, \"at\": [5, 10]}," \
    "{\"team\": 1, \"at\": [25, 10]}]" more "}"

/// The same, with a wall between them and a door beside team 1.
#define YARDS \
    FIELD(", \"walls\": [{\"points\": [[15, 0], [15, 40]]}," \
          "{\"points\": [[24, 11], [26, 11]], \"door\": true, \"strength\": 3}]")

#define RULES(more) \
    "{\"parapet\": 1, \"units\": {\"s\": {\"weapons\": [\"laser\", \"rifle\"]}}, \"weapons\": {" \
    "\"laser\": {\"kind\": \"hitscan\", \"damage\": 1}," \
    "\"rifle\": {\"kind\": \"bullet\", \"damage\": 1}}" more "}"

/// Destroyed after each test.
extern pp_rig *rig;

void destroy_rig(void);

pp_rig_client *join_team(int32_t team);
pp_rig_client *spectate(int32_t team);

/// A client without a session, which has said hello and has a unit.
pp_rig_client *join_by_hand(int32_t team);
pp_rig_client *join_by_hand_at_rate(int32_t team, int32_t send_rate);

/// From a client without a session, for the next tick, acknowledging the last.
void send_by_hand(pp_rig_client *client, pp_unit_order order, int32_t ticks_ahead,
                  int32_t lag_ticks);

void give(pp_rig_client *client, pp_unit_order order);
pp_unit_order walk(int32_t x, int32_t y);
pp_unit_order fire(int32_t weapon, pp_angle aim);

/// Takes the client's unread events, and counts those of one kind.
int32_t count_events(pp_rig_client *client, pp_event_kind kind);

#define assert_dismissed(client, expected_code, words) \
    do { \
        cr_assert_null((client)->connection); \
        cr_assert_str_eq((client)->goodbye.code, expected_code); \
        cr_assert_not_null(strstr((client)->goodbye.reason, words), "%s", \
                           (client)->goodbye.reason); \
    } while (0)
