#include "common/base/limits.h"
#include "common/model/field.h"
#include "common/model/turn.h"

#define TURN(key, kind, member, text) PP_FIELD(key, kind, pp_turn_rules, member, text)

static const char *const orders[] = {"teams", "initiative", NULL};

static const pp_field fields[] = {
    {TURN("order", CHOICE, order, "A turn is a whole team's, or one unit's."), .choices = orders},
    {TURN("time", WIDE, time_us, "The longest turn; 0 is no limit."),
     PP_SECONDS_TO(PP_MAX_SECONDS)},
    {TURN("settle_time", WIDE, settle_us, "How long things may move before they are stopped."),
     PP_RANGE(seconds, PP_MICROSECONDS / 10, 60 * PP_MICROSECONDS)},
    {TURN("min_players", NUMBER, min_players, "How many must be ready; 0 is no lobby."),
     PP_RANGE(wholes, 0, PP_MAX_PLAYERS)},
    {TURN("lobby_time", WIDE, lobby_us, "How long they wait for the rest; 0 is no limit."),
     PP_SECONDS_TO(PP_MAX_SECONDS)},
    {TURN("door_points", NUMBER, door_points, "The action points that working a door costs."),
     PP_RANGE(wholes, 0, PP_MAX_ACTION_POINTS)},
};

static void start(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_turn_rules *)item = (pp_turn_rules){.time_us = INT64_C(60) * PP_MICROSECONDS,
                                             .settle_us = INT64_C(10) * PP_MICROSECONDS,
                                             .min_players = 2,
                                             .lobby_us = INT64_C(60) * PP_MICROSECONDS,
                                             .door_points = 1};
}

const pp_record pp_turn_rules_record = {PP_RECORD("turns", pp_turn_rules, fields), .start = start};
