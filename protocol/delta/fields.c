#include "protocol/delta/fields.h"

#include <string.h>

#define AT(member) offsetof(pp_view_own, member)
static const pp_wire_field own_fields[] = {
    {"ago", AT(id), PP_CODING_AGO, PP_DOMAIN_ZERO, 0, 0},
    {"dx", AT(moved.x), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, 0, 12},
    {"dy", AT(moved.y), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, 0, 12},
    {"x", AT(at.x), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, 0, 11},
    {"y", AT(at.y), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, 0, 11},
    {"z", AT(at.z), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, 0, 14},
    {"rise", AT(rise), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 18},
    {"airborne", AT(airborne), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"cooldown0", AT(cooldowns[0]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown1", AT(cooldowns[1]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown2", AT(cooldowns[2]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown3", AT(cooldowns[3]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown4", AT(cooldowns[4]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown5", AT(cooldowns[5]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown6", AT(cooldowns[6]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown7", AT(cooldowns[7]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown8", AT(cooldowns[8]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown9", AT(cooldowns[9]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown10", AT(cooldowns[10]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown11", AT(cooldowns[11]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown12", AT(cooldowns[12]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown13", AT(cooldowns[13]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown14", AT(cooldowns[14]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"cooldown15", AT(cooldowns[15]), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 5},
    {"routed", AT(routed), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"push_x", AT(push.x), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 16},
    {"push_y", AT(push.y), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 16},
    {"eased_ticks", AT(eased_ticks), PP_CODING_CHANGE, PP_DOMAIN_OPTIONAL, 0, 4},
    {"stride_node", AT(stride_node), PP_CODING_CHANGE, PP_DOMAIN_OPTIONAL, 0, 6},
    {"stride_jump", AT(stride_jump), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"player", AT(player), PP_CODING_VALUE, PP_DOMAIN_PLAYER, 0, 0},
    {"place", AT(place), PP_CODING_VALUE, PP_DOMAIN_PLACE, 0, 0},
};
#undef AT

#define AT(member) offsetof(pp_view_body, member)
static const pp_wire_field body_fields[] = {
    {"aim", AT(aim), PP_CODING_TURN, PP_DOMAIN_ANGLE, PP_AIM_SHIFT, 3},
    {"ago", AT(id), PP_CODING_AGO, PP_DOMAIN_ZERO, 0, 0},
    {"dx", AT(moved.x), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_BODY_SHIFT, 5},
    {"dy", AT(moved.y), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_BODY_SHIFT, 5},
    {"x", AT(at.x), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_BODY_SHIFT, 4},
    {"y", AT(at.y), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_BODY_SHIFT, 4},
    {"z", AT(at.z), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_BODY_SHIFT, 8},
    {"rise", AT(rise), PP_CODING_CHANGE, PP_DOMAIN_ANY, PP_BODY_SHIFT, 12},
    {"airborne", AT(airborne), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"hp", AT(hp), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 6},
    {"pitch", AT(pitch), PP_CODING_TURN, PP_DOMAIN_ANGLE, PP_AIM_SHIFT, 3},
    {"type", AT(type), PP_CODING_VALUE, PP_DOMAIN_TYPE, 0, 0},
    {"team", AT(team), PP_CODING_VALUE, PP_DOMAIN_TEAM, 0, 0},
    {"player", AT(player), PP_CODING_VALUE, PP_DOMAIN_PLAYER, 0, 0},
    {"place", AT(place), PP_CODING_VALUE, PP_DOMAIN_PLACE, 0, 0},
};
#undef AT

#define AT(member) offsetof(pp_view_shot, member)
static const pp_wire_field shot_fields[] = {
    {"x", AT(at.x), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_SHOT_SHIFT, 9},
    {"y", AT(at.y), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_SHOT_SHIFT, 9},
    {"z", AT(at.z), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_SHOT_SHIFT, 9},
    {"flight", AT(flight), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 8},
    {"heading", AT(heading), PP_CODING_VALUE, PP_DOMAIN_ANGLE, PP_HEADING_SHIFT, 0},
    {"speed", AT(speed), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, PP_SPEED_SHIFT, 9},
    {"climb", AT(climb), PP_CODING_CHANGE, PP_DOMAIN_ANY, PP_SPEED_SHIFT, 6},
    {"weapon", AT(weapon), PP_CODING_VALUE, PP_DOMAIN_WEAPON, 0, 0},
    {"unit", AT(unit), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 6},
    {"pitch", AT(pitch), PP_CODING_VALUE, PP_DOMAIN_ANGLE, PP_HEADING_SHIFT, 0},
};
#undef AT

#define AT(member) offsetof(pp_view_wall, member)
static const pp_wire_field wall_fields[] = {
    {"open", AT(open), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"strength", AT(strength), PP_CODING_CHANGE, PP_DOMAIN_OPTIONAL, 0, 3},
};
#undef AT

#define AT(member) offsetof(pp_view_player, member)
static const pp_wire_field player_fields[] = {
    {"kills", AT(kills), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 2},
    {"deaths", AT(deaths), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 2},
    {"team", AT(team), PP_CODING_VALUE, PP_DOMAIN_TEAM, 0, 0},
    {"bot", AT(bot), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"name", AT(name), PP_CODING_TEXT, PP_DOMAIN_ZERO, 0, 0},
};
#undef AT

#define AT(member) offsetof(pp_view_team, member)
static const pp_wire_field team_fields[] = {
    {"score", AT(score), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 2},
};
#undef AT

#define AT(member) offsetof(pp_view_round, member)
static const pp_wire_field round_fields[] = {
    {"number", AT(number), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 2},
    {"over", AT(over), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"winner", AT(winner), PP_CODING_VALUE, PP_DOMAIN_TEAM, 0, 0},
    {"age_ticks", AT(age_ticks), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 12},
};
#undef AT

#define AT(member) offsetof(pp_view_turn, member)
static const pp_wire_field turn_fields[] = {
    {"phase", AT(phase), PP_CODING_VALUE, PP_DOMAIN_TURN_PHASE, 0, 0},
    {"number", AT(number), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 2},
    {"team", AT(team), PP_CODING_VALUE, PP_DOMAIN_TEAM, 0, 0},
    {"unit", AT(unit), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, 0, 4},
    {"ticks_left", AT(ticks_left), PP_CODING_CHANGE, PP_DOMAIN_OPTIONAL, 0, 12},
};
#undef AT

#define AT(member) offsetof(pp_view_points, member)
static const pp_wire_field points_fields[] = {
    {"move", AT(move), PP_CODING_CHANGE, PP_DOMAIN_OPTIONAL, 0, 18},
    {"action", AT(action), PP_CODING_CHANGE, PP_DOMAIN_OPTIONAL, 0, 2},
    {"active", AT(active), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"overwatch", AT(overwatch), PP_CODING_VALUE, PP_DOMAIN_WEAPON, 0, 0},
};
#undef AT

#define AT(member) offsetof(pp_view_lobby, member)
static const pp_wire_field lobby_fields[] = {
    {"ready", AT(ready), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
};
#undef AT

#define AT(member) offsetof(pp_view_event, member)
static const pp_wire_field event_fields[] = {
    {"shot", AT(shot), PP_CODING_SHOT, PP_DOMAIN_NATURAL, 0, 8},
    {"unit", AT(unit), PP_CODING_BODY, PP_DOMAIN_NATURAL, 0, 6},
    {"weapon", AT(weapon), PP_CODING_VALUE, PP_DOMAIN_WEAPON, 0, 0},
    {"phase", AT(phase), PP_CODING_VALUE, PP_DOMAIN_PHASE, 0, 0},
    {"rewind", AT(rewind_ticks), PP_CODING_VALUE, PP_DOMAIN_TICKS, 0, 0},
    {"heading", AT(heading), PP_CODING_VALUE, PP_DOMAIN_ANGLE, PP_HEADING_SHIFT, 0},
    {"wall", AT(wall), PP_CODING_VALUE, PP_DOMAIN_WALL, 0, 0},
    {"speed", AT(speed), PP_CODING_CHANGE, PP_DOMAIN_NATURAL, PP_SPEED_SHIFT, 0},
    {"x", AT(at.x), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_SHOT_SHIFT, 2},
    {"y", AT(at.y), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_SHOT_SHIFT, 2},
    {"z", AT(at.z), PP_CODING_CHANGE, PP_DOMAIN_LENGTH, PP_SHOT_SHIFT, 2},
    {"target", AT(target), PP_CODING_BODY, PP_DOMAIN_NATURAL, 0, 6},
    {"damage", AT(damage), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 6},
    {"climb", AT(climb), PP_CODING_CHANGE, PP_DOMAIN_ANY, PP_SPEED_SHIFT, 6},
    {"stopped", AT(stopped), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"heard", AT(heard), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"killer", AT(killer), PP_CODING_BODY, PP_DOMAIN_NATURAL, 0, 6},
    {"player", AT(player), PP_CODING_VALUE, PP_DOMAIN_PLAYER, 0, 0},
    {"team", AT(team), PP_CODING_VALUE, PP_DOMAIN_TEAM, 0, 0},
    {"open", AT(open), PP_CODING_VALUE, PP_DOMAIN_FLAG, 0, 0},
    {"zone", AT(zone), PP_CODING_VALUE, PP_DOMAIN_ZONE, 0, 0},
    {"distance", AT(distance), PP_CODING_CHANGE, PP_DOMAIN_ANY, PP_SHOT_SHIFT, 6},
    {"reason", AT(reason), PP_CODING_VALUE, PP_DOMAIN_BYTE, 0, 0},
    {"steps", AT(steps), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 5},
    {"points", AT(points), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 5},
    {"round", AT(round), PP_CODING_CHANGE, PP_DOMAIN_ANY, 0, 3},
};
#undef AT

#define FIELDS(array) array, (int32_t)PP_COUNT_OF(array)

static const pp_layout layouts[PP_TABLE_COUNT] = {
    [PP_TABLE_OWN] = {"own", FIELDS(own_fields), 0, PP_DOMAIN_POSITIVE, 0, PP_NONE},
    [PP_TABLE_BODIES] = {"bodies", FIELDS(body_fields), 1, PP_DOMAIN_POSITIVE, 1, PP_NONE},
    [PP_TABLE_SHOTS] = {"shots", FIELDS(shot_fields), 0, PP_DOMAIN_POSITIVE, PP_NONE, PP_NONE},
    [PP_TABLE_WALLS] = {"walls", FIELDS(wall_fields), 0, PP_DOMAIN_WALL, PP_NONE, PP_NONE},
    [PP_TABLE_PLAYERS] = {"players", FIELDS(player_fields), 0, PP_DOMAIN_PLAYER, PP_NONE, 4},
    [PP_TABLE_TEAMS] = {"teams", FIELDS(team_fields), 0, PP_DOMAIN_TEAM, PP_NONE, PP_NONE},
    [PP_TABLE_ROUND] = {"round", FIELDS(round_fields), 0, PP_DOMAIN_ZERO, PP_NONE, PP_NONE},
    [PP_TABLE_TURN] = {"turn", FIELDS(turn_fields), 0, PP_DOMAIN_ZERO, PP_NONE, PP_NONE},
    [PP_TABLE_POINTS] = {"points", FIELDS(points_fields), 0, PP_DOMAIN_POSITIVE, PP_NONE, PP_NONE},
    [PP_TABLE_LOBBY] = {"lobby", FIELDS(lobby_fields), 0, PP_DOMAIN_PLAYER, PP_NONE, PP_NONE},
};

const pp_layout *pp_layout_of(pp_table table)
{
    return &layouts[table];
}

const pp_layout *pp_event_layout(void)
{
    static const pp_layout layout = {"events", FIELDS(event_fields), 0, PP_DOMAIN_ZERO, PP_NONE,
                                     PP_NONE};
    return &layout;
}

uint32_t pp_event_usual_mask(int32_t kind)
{
    enum {
        SHOT = 1 << PP_AT_SHOT | 1 << PP_AT_PHASE,
        UNIT = 1 << PP_AT_UNIT,
        WEAPON = 1 << PP_AT_WEAPON,
        HEADING = 1 << PP_AT_HEADING,
        WALL = 1 << PP_AT_WALL,
        SPEED = 1 << PP_AT_SPEED,
    };
    switch (kind) {
    case PP_EVENT_FIRE: return UNIT | WEAPON | 1 << PP_AT_REWIND | HEADING;
    case PP_EVENT_RICOCHET: return SHOT | HEADING | WALL | SPEED;
    case PP_EVENT_COVER:
    case PP_EVENT_IMPACT: return SHOT | WALL;
    case PP_EVENT_EXPIRE: return SHOT;
    case PP_EVENT_HIT: return SHOT | 1 << PP_AT_TARGET | 1 << PP_AT_DAMAGE;
    case PP_EVENT_JUMP: return UNIT | 1 << PP_AT_Z;
    case PP_EVENT_LAND: return UNIT;
    default: return 0;
    }
}

pp_codec pp_codec_of(const pp_map *map, const pp_rules *rules)
{
    return (pp_codec){rules,
                      {
                          [PP_DOMAIN_ANY] = {INT32_MIN, INT32_MAX},
                          [PP_DOMAIN_NATURAL] = {0, INT32_MAX},
                          [PP_DOMAIN_POSITIVE] = {1, INT32_MAX},
                          [PP_DOMAIN_OPTIONAL] = {PP_NONE, INT32_MAX},
                          [PP_DOMAIN_FLAG] = {0, 1},
                          [PP_DOMAIN_LENGTH] = {-PP_PLAN_BOUND, PP_PLAN_BOUND},
                          [PP_DOMAIN_PHASE] = {0, PP_PHASES - 1},
                          [PP_DOMAIN_BYTE] = {0, UINT8_MAX},
                          [PP_DOMAIN_TICKS] = {0, UINT8_MAX},
                          [PP_DOMAIN_TURN_PHASE] = {0, PP_TURN_NOBODY},
                          [PP_DOMAIN_PLACE] = {0, PP_MAX_SQUAD - 1},
                          [PP_DOMAIN_TYPE] = {0, rules->unit_count - 1},
                          [PP_DOMAIN_TEAM] = {PP_NONE, PP_MAX_TEAMS - 1},
                          [PP_DOMAIN_PLAYER] = {PP_NONE, PP_MAX_PLAYERS - 1},
                          [PP_DOMAIN_WEAPON] = {PP_NONE, rules->weapon_count - 1},
                          [PP_DOMAIN_WALL] = {PP_NONE, map->wall_count - 1},
                          [PP_DOMAIN_ZONE] = {PP_NONE, PP_MAX_KINDS - 1},
                      }};
}

pp_any_row pp_row_blank(pp_table table, int32_t id)
{
    pp_any_row row;
    memset(&row, 0, sizeof row);
    row.id = id;
    const pp_layout *layout = pp_layout_of(table);
    for (int32_t n = 0; n < layout->field_count; n++)
        if (layout->fields[n].domain >= PP_DOMAIN_TEAM)
            pp_field_set(&layout->fields[n], &row, PP_NONE);
    return row;
}

/// Rows are compared as bytes, so nothing may linger after a name's end.
static void pad_name(char *name)
{
    name[PP_MAX_PLAYER_NAME] = '\0';
    const size_t length = strlen(name);
    memset(name + length, 0, PP_MAX_PLAYER_NAME - length);
}

// With a layout that is known here, the compiler makes straight code of its fields. That is several
// times faster than walking them, and every row of every view comes this way.
#define UNROLLED static inline __attribute__((always_inline))

UNROLLED void round_row(const pp_codec *codec, const pp_layout *layout, void *row)
{
#pragma GCC unroll 32
    for (int32_t n = 0; n < layout->field_count; n++) {
        const pp_wire_field *field = &layout->fields[n];
        char *place = (char *)row + field->offset;
        if (field->coding == PP_CODING_TEXT) pad_name(place);
        if (!pp_field_is_number(field)) continue;
        int64_t value = *(int32_t *)place;
        if (field->shift > 0) value = pp_shift_round(value, field->shift);
        const pp_range range = pp_field_range(codec, field);
        if (field->domain == PP_DOMAIN_ANGLE) value &= range.high;
        pp_field_set(field, row, pp_clamp(value, range.low, range.high));
    }
}

void pp_row_round(const pp_codec *codec, const pp_layout *layout, void *row)
{
    if (layout == &layouts[PP_TABLE_OWN])
        round_row(codec, &layouts[PP_TABLE_OWN], row);
    else if (layout == &layouts[PP_TABLE_BODIES])
        round_row(codec, &layouts[PP_TABLE_BODIES], row);
    else if (layout == &layouts[PP_TABLE_PLAYERS])
        round_row(codec, &layouts[PP_TABLE_PLAYERS], row);
    else
        round_row(codec, layout, row);
}

/// The fields that the protocol began with. Those added since stay out of the check, which an older
/// client must still be able to work out.
static const int32_t checked_counts[PP_TABLE_COUNT] = {
    [PP_TABLE_OWN] = 32,    [PP_TABLE_BODIES] = 15, [PP_TABLE_SHOTS] = 10, [PP_TABLE_WALLS] = 2,
    [PP_TABLE_PLAYERS] = 5, [PP_TABLE_TEAMS] = 1,   [PP_TABLE_ROUND] = 4,
};

UNROLLED int64_t weigh_row(pp_table table, const void *row, const uint16_t *weights)
{
    int64_t sum = pp_row_id(row);
#pragma GCC unroll 32
    for (int32_t n = 0; n < checked_counts[table]; n++)
        sum += (int64_t)weights[n] * pp_field_get(&layouts[table].fields[n], row);
    return sum;
}

int64_t pp_row_weigh(pp_table table, const void *row, const uint16_t weights[PP_MAX_WIRE_FIELDS])
{
    switch (table) {
    case PP_TABLE_OWN: return weigh_row(PP_TABLE_OWN, row, weights);
    case PP_TABLE_BODIES: return weigh_row(PP_TABLE_BODIES, row, weights);
    case PP_TABLE_SHOTS: return weigh_row(PP_TABLE_SHOTS, row, weights);
    case PP_TABLE_PLAYERS: return weigh_row(PP_TABLE_PLAYERS, row, weights);
    default: return weigh_row(table, row, weights);
    }
}
