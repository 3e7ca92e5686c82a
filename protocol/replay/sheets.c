#include "protocol/replay/sheets.h"

// clang-format off
#define CELL(name, domain) {name, PP_IS_##domain, 0}
#define FOUR(name) CELL(name, UINT), CELL(name, UINT), CELL(name, UINT), CELL(name, UINT)
#define NAME FOUR("name"), FOUR("name"), FOUR("name"), FOUR("name")

static const pp_sheet_column rulings[] = {
    CELL("kind", INT), CELL("body", UINT), CELL("player", INT), CELL("team", INT),
    CELL("type", INT), CELL("place", INT), CELL("points", INT), CELL("at.x", FIXED),
    CELL("at.y", FIXED), CELL("at.z", FIXED), CELL("aim", ANGLE), CELL("push.x", FIXED),
    CELL("push.y", FIXED), CELL("bot", INT), CELL("wall", INT),
    CELL("open", INT), NAME,
};

static const pp_sheet_column orders[] = {
    CELL("body", UINT), CELL("parts", UINT), CELL("aim", ANGLE), CELL("move.x", FIXED),
    CELL("move.y", FIXED), CELL("pitch", ANGLE), CELL("weapon", INT), CELL("rewind_ticks", INT),
    CELL("goal_i", INT), CELL("goal_j", INT), CELL("goal_z", FIXED), CELL("watch_weapon", INT),
};

static const pp_sheet_column bodies[] = {
    CELL("slot", SLOT), CELL("moved.x", LENGTH), CELL("moved.y", LENGTH), CELL("moved.z", FIXED),
    CELL("rise", SPEED), CELL("airborne", FLAG), CELL("hp", POINTS), {"at.x", PP_IS_X, 1},
    {"at.y", PP_IS_Y, 2}, {"at.z", PP_IS_HEIGHT, 3}, CELL("push.x", LENGTH), CELL("push.y", LENGTH),
    CELL("move.x", FIXED), CELL("move.y", FIXED), CELL("aim", ANGLE), CELL("pitch", ANGLE),
    CELL("id", UINT), CELL("type", TYPE), CELL("team", TEAM_OR_NONE),
    CELL("player", PLAYER_OR_NONE), CELL("place", INT), CELL("death_tick", UINT),
    CELL("killer", UINT), CELL("killer_team", TEAM_OR_NONE), CELL("killer_player", PLAYER_OR_NONE),
};

static const pp_sheet_column events[] = {
    CELL("kind", EVENT_KIND), CELL("shot", UINT), CELL("unit", UINT), CELL("at.x", FIXED),
    CELL("at.y", FIXED), CELL("at.z", FIXED), CELL("heading", ANGLE), CELL("wall", WALL_OR_NONE),
    CELL("velocity.x", SPEED), CELL("velocity.y", SPEED), CELL("velocity.z", SPEED),
    CELL("speed", SPEED), CELL("target", UINT), CELL("damage", INT), CELL("weapon", WEAPON_OR_NONE),
    CELL("rewind_ticks", POINTS), CELL("roll", INT), CELL("stopped", FLAG), CELL("zone", INT),
    CELL("distance", FIXED), CELL("killer", UINT), CELL("player", PLAYER_OR_NONE),
    CELL("team", TEAM_OR_NONE), CELL("steps", INT), CELL("points", INT), CELL("round", INT),
    CELL("reason", REFUSAL), CELL("open", FLAG),
};

static const pp_sheet_column bullets[] = {
    CELL("shot", UINT), CELL("at.x", X), CELL("at.y", Y), CELL("at.z", HEIGHT),
    CELL("velocity.x", SPEED), CELL("velocity.y", SPEED), CELL("velocity.z", SPEED),
    CELL("gravity", LENGTH), CELL("unit", UINT), CELL("weapon", WEAPON),
};

static const pp_sheet_column slashes[] = {
    CELL("shot", UINT), CELL("origin.x", X), CELL("origin.y", Y), CELL("origin.z", HEIGHT),
    CELL("aim", ANGLE), CELL("pitch", ANGLE), CELL("age_ticks", POINTS), CELL("unit", UINT),
    CELL("weapon", WEAPON),
};

static const pp_sheet_column walls[] = {
    CELL("wall", WALL), CELL("strength", STRENGTH), CELL("open", FLAG),
};

static const pp_sheet_column players[] = {
    CELL("player", PLAYER), CELL("kills", COUNT), CELL("deaths", COUNT), CELL("team", TEAM),
    CELL("bot", FLAG), NAME,
};

static const pp_sheet_column scores[] = {
    CELL("team", TEAM), CELL("points", INT),
};

static const pp_sheet_column match[] = {
    CELL("key", FLAG), CELL("shots_fired", UINT), CELL("round", COUNT), CELL("over", FLAG),
    CELL("winner", TEAM_OR_NONE), CELL("since_tick", UINT),
};

static const pp_sheet_column published[] = {
    CELL("index", COUNT), CELL("size", COUNT), FOUR("bytes"), FOUR("bytes"), FOUR("bytes"),
    FOUR("bytes"),
};

static const pp_sheet_column turn[] = {
    CELL("key", FLAG), CELL("phase", TURN_PHASE), CELL("number", COUNT), CELL("team", TEAM_OR_NONE),
    CELL("unit", UINT), CELL("timed", FLAG), CELL("deadline", UINT),
};

static const pp_sheet_column points[] = {
    CELL("slot", SLOT), CELL("move_points", COUNT), CELL("action_points", COUNT),
    CELL("active", FLAG), CELL("overwatch", WEAPON_OR_NONE),
};

static const pp_sheet_column ready[] = {
    CELL("player", PLAYER),
};

static const pp_sheet_column roles[] = {
    CELL("role", ROLE), CELL("sees", UINT), CELL("sees", UINT), CELL("body", UINT),
    CELL("former_body", UINT), CELL("at.x", X), CELL("at.y", Y), CELL("at.z", HEIGHT),
    CELL("push.x", LENGTH), CELL("push.y", LENGTH), CELL("hp", POINTS),
};

static const pp_sheet_column seats[] = {
    CELL("player", PLAYER), CELL("in_house", FLAG), CELL("first_tick", UINT), FOUR("key_digest"),
};

// clang-format on

const pp_sheet_layout pp_sheets[PP_SHEET_COUNT] = {
    [PP_SHEET_RULINGS] = {"ruling", rulings, PP_COUNT_OF(rulings), 1},
    [PP_SHEET_ORDERS] = {"order", orders, PP_COUNT_OF(orders), 2},
    [PP_SHEET_BODIES] = {"body", bodies, PP_COUNT_OF(bodies), 0},
    [PP_SHEET_EVENTS] = {"event", events, PP_COUNT_OF(events), 3},
    [PP_SHEET_BULLETS] = {"bullet", bullets, PP_COUNT_OF(bullets), 0},
    [PP_SHEET_SLASHES] = {"slash", slashes, PP_COUNT_OF(slashes), 0},
    [PP_SHEET_WALLS] = {"wall", walls, PP_COUNT_OF(walls), 0},
    [PP_SHEET_PLAYERS] = {"player", players, PP_COUNT_OF(players), 0},
    [PP_SHEET_SCORES] = {"team", scores, PP_COUNT_OF(scores), 0},
    [PP_SHEET_MATCH] = {"match", match, PP_COUNT_OF(match), 0},
    [PP_SHEET_PUBLISHED] = {"published part", published, PP_COUNT_OF(published), 0},
    [PP_SHEET_TURN] = {"turn", turn, PP_COUNT_OF(turn), 0},
    [PP_SHEET_POINTS] = {"points", points, PP_COUNT_OF(points), 0},
    [PP_SHEET_READY] = {"ready player", ready, PP_COUNT_OF(ready), 0},
    [PP_SHEET_ROLES] = {"unit", roles, PP_COUNT_OF(roles), 0},
    [PP_SHEET_SEATS] = {"seat", seats, PP_COUNT_OF(seats), 0},
};

#define MATCHES(columns, row) \
    _Static_assert(PP_COUNT_OF(columns) * sizeof(uint32_t) == sizeof(row) && \
                       PP_COUNT_OF(columns) <= PP_MAX_COLUMNS, \
                   #row)

MATCHES(rulings, pp_ruling_row);
MATCHES(orders, pp_order_row);
MATCHES(bodies, pp_body_row);
MATCHES(events, pp_event_row);
MATCHES(bullets, pp_bullet_row);
MATCHES(slashes, pp_slash_row);
MATCHES(walls, pp_wall_row);
MATCHES(players, pp_player_row);
MATCHES(scores, pp_score_row);
MATCHES(match, pp_match_row);
MATCHES(published, pp_published_row);
MATCHES(turn, pp_turn_row);
MATCHES(points, pp_points_row);
MATCHES(ready, pp_ready_row);
MATCHES(roles, pp_role_row);
MATCHES(seats, pp_seat_row);

_Static_assert(PP_EVENT_REACTION == 26 && PP_REFUSED_TURNS_ONLY == 17 &&
                   PP_RULING_LAST_ROUND == 19 && PP_ORDER_END_TURN == 2048,
               "replays hold these numbers, so add new ones at the end");
