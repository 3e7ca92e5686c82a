#include "protocol/replay/check.h"

#include "common/model/fall.h"

enum { LONGEST = PP_MAX_LENGTH * PP_ONE + 1 };

void pp_frame_limits_set(pp_frame_limits *limits, const pp_replay_header *header, const pp_map *map,
                         const pp_rules *rules)
{
    const int32_t ranges[PP_CELL_DOMAIN_COUNT][2] = {
        [PP_IS_INT] = {INT32_MIN, INT32_MAX},
        [PP_IS_UINT] = {INT32_MIN, INT32_MAX},
        [PP_IS_ANGLE] = {INT32_MIN, INT32_MAX},
        [PP_IS_FIXED] = {INT32_MIN, INT32_MAX},
        [PP_IS_FLAG] = {0, 1},
        [PP_IS_COUNT] = {0, INT32_MAX},
        [PP_IS_POINTS] = {0, PP_MAX_POINTS},
        [PP_IS_STRENGTH] = {PP_UNBREAKABLE, PP_MAX_POINTS},
        [PP_IS_X] = {0, map->width * PP_ONE},
        [PP_IS_Y] = {0, map->height * PP_ONE},
        [PP_IS_HEIGHT] = {-PP_HIGHEST_POINT, PP_HIGHEST_POINT},
        [PP_IS_LENGTH] = {-LONGEST, LONGEST},
        [PP_IS_SPEED] = {-PP_TERMINAL_SPEED, PP_TERMINAL_SPEED},
        [PP_IS_SLOT] = {0, header->max_bodies - 1},
        [PP_IS_TYPE] = {0, rules->unit_count - 1},
        [PP_IS_ROLE] = {0, header->role_count - 1},
        [PP_IS_TEAM] = {0, rules->teams - 1},
        [PP_IS_TEAM_OR_NONE] = {PP_NONE, PP_MAX_TEAMS - 1},
        [PP_IS_PLAYER] = {0, rules->max_players - 1},
        [PP_IS_PLAYER_OR_NONE] = {PP_NONE, rules->max_players - 1},
        [PP_IS_WEAPON] = {0, rules->weapon_count - 1},
        [PP_IS_WEAPON_OR_NONE] = {PP_NONE, rules->weapon_count - 1},
        [PP_IS_WALL] = {0, map->wall_count - 1},
        [PP_IS_WALL_OR_NONE] = {PP_NONE, map->wall_count - 1},
        [PP_IS_EVENT_KIND] = {0, PP_EVENT_KIND_COUNT - 1},
        [PP_IS_REFUSAL] = {0, PP_REFUSAL_COUNT - 1},
        [PP_IS_TURN_PHASE] = {0, PP_TURN_NOBODY},
    };
    *limits = (pp_frame_limits){.max_bodies = header->max_bodies,
                                .max_shots = header->max_shots,
                                .role_count = header->role_count,
                                .rules = rules};
    for (pp_sheet sheet = 0; sheet < PP_SHEET_COUNT; sheet++) {
        for (int32_t n = 0; n < pp_sheets[sheet].width; n++) {
            const int32_t *range = ranges[pp_sheets[sheet].columns[n].domain];
            limits->low[sheet][n] = (uint32_t)range[0];
            limits->choices[sheet][n] = (uint64_t)((int64_t)range[1] - range[0] + 1);
        }
    }
}

static bool check_cells(const pp_frame *frame, pp_sheet sheet, const pp_frame_limits *limits,
                        pp_error *error)
{
    const pp_sheet_layout *layout = &pp_sheets[sheet];
    for (int32_t index = 0; index < frame->sheets[sheet].count; index++) {
        const uint32_t *row = pp_frame_row(frame, sheet, index);
        for (int32_t n = 0; n < layout->width; n++)
            if (row[n] - limits->low[sheet][n] >= limits->choices[sheet][n])
                return pp_fail(error, PP_INVALID, "%s.%s: %d is out of range", layout->name,
                               layout->columns[n].name, (int)row[n]);
    }
    return true;
}

static bool is_body(const pp_frame_limits *limits, pp_id id)
{
    return pp_id_slot(id) < limits->max_bodies;
}

static bool is_whole(const pp_event_row *event, const pp_frame_limits *limits)
{
    const int32_t kind = event->kind;
    const bool of_a_wall =
        kind == PP_EVENT_COVER || kind == PP_EVENT_DESTROYED || kind == PP_EVENT_DOOR;
    const bool of_a_player = kind == PP_EVENT_JOIN || kind == PP_EVENT_LEAVE;
    return is_body(limits, event->unit) && is_body(limits, event->target) &&
           is_body(limits, event->killer) && (!of_a_wall || event->wall != PP_NONE) &&
           (!of_a_player || event->player != PP_NONE) &&
           (!pp_event_row_is_of_a_shot(event) || event->weapon != PP_NONE);
}

static bool rows_agree(const pp_frame *frame, const pp_frame_limits *limits)
{
    const pp_weapon *weapons = limits->rules->weapons;
    bool agree = frame->match.count == 1 && frame->roles.count == limits->role_count &&
                 frame->bullets.count <= limits->max_shots &&
                 frame->slashes.count <= limits->max_shots;
    for (int32_t n = 0; n < frame->turn.count; n++)
        agree &= is_body(limits, frame->turn.rows[n].unit);
    for (int32_t n = 0; n < frame->bodies.count; n++) {
        const pp_body_row *body = &frame->bodies.rows[n];
        agree &= body->id != PP_NO_BODY && pp_id_slot(body->id) == body->slot;
    }
    for (int32_t n = 0; n < frame->bullets.count; n++)
        agree &= weapons[frame->bullets.rows[n].weapon].kind == PP_WEAPON_BULLET;
    for (int32_t n = 0; n < frame->slashes.count; n++)
        agree &= weapons[frame->slashes.rows[n].weapon].kind == PP_WEAPON_SLASH;
    for (int32_t n = 0; n < frame->events.count; n++)
        agree &= is_whole(&frame->events.rows[n], limits);
    return agree;
}

bool pp_frame_check(const pp_frame *frame, const pp_frame_limits *limits, pp_error *error)
{
    // The step takes any input, so rulings and orders need no check.
    for (pp_sheet sheet = PP_SHEET_BODIES; sheet < PP_SHEET_COUNT; sheet++)
        if (!check_cells(frame, sheet, limits, error)) return false;
    return rows_agree(frame, limits) || pp_fail(error, PP_INVALID, "its rows do not go together");
}
