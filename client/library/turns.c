// Turn-based play: its state, readiness, and questions to the server.
#include "client/library/handle.h"
#include "client/library/units.h"

_Static_assert((int)PARAPET_PHASE_WAITING == PP_TURN_WAITING &&
                   (int)PARAPET_PHASE_PLAYING_OUT == PP_TURN_PLAYING_OUT &&
                   (int)PARAPET_PHASE_NOBODY == PP_TURN_NOBODY,
               "phases pass as they are");

static const void *find_row(parapet_client *client, pp_table table, int32_t id)
{
    const pp_view *view = pp_handle_view(client, PARAPET_LATEST);
    return view ? pp_view_find(view, table, id) : NULL;
}

parapet_bool parapet_get_turn(parapet_client *client, parapet_turn *turn, size_t size)
{
    const pp_view_turn *row = find_row(client, PP_TABLE_TURN, 0);
    const pp_rules *rules = pp_handle_rules(client);
    if (!row || !rules) return false;
    const parapet_turn ours = {.phase = row->phase,
                               .number = row->number,
                               .team = row->team,
                               .unit = row->unit,
                               .seconds_left = row->ticks_left < 0 ? -1
                                                                   : (float)row->ticks_left /
                                                                         (float)rules->tick_rate};
    return PP_HAND_OVER(turn, size, ours);
}

parapet_bool parapet_find_budget(parapet_client *client, int32_t body, parapet_budget *budget,
                                 size_t size)
{
    const pp_view_points *row = find_row(client, PP_TABLE_POINTS, body);
    if (!row) return false;
    const parapet_budget ours = {.move_points = row->move < 0 ? -1 : pp_to_float(row->move),
                                 .action_points = row->action,
                                 .active = row->active,
                                 .overwatch = row->overwatch};
    return PP_HAND_OVER(budget, size, ours);
}

parapet_result parapet_set_ready(parapet_client *client, parapet_bool ready)
{
    const parapet_result result = pp_handle_check_player(client);
    if (result == PARAPET_OK) pp_session_set_ready(client->session, ready);
    return result;
}

parapet_bool parapet_is_ready(parapet_client *client, int32_t player)
{
    const pp_view_lobby *row = find_row(client, PP_TABLE_LOBBY, player);
    return row && row->ready;
}

static parapet_result note_asked(parapet_client *client, int32_t asked, int32_t *id)
{
    if (id) *id = asked;
    if (asked != PP_NONE) return PARAPET_OK;
    return pp_handle_fail(client, PARAPET_BUSY,
                          "too many questions are yet to be sent; try again after a poll");
}

static parapet_result note_unasked(parapet_result result, int32_t *id)
{
    if (id) *id = PARAPET_NONE;
    return result;
}

parapet_result parapet_ask_reach(parapet_client *client, int32_t place, int32_t *id)
{
    const parapet_result result = pp_handle_check_place(client, place);
    if (result != PARAPET_OK) return note_unasked(result, id);
    return note_asked(client, pp_session_ask_reach(client->session, place), id);
}

static parapet_result ask_chance(parapet_client *client, pp_chance_question question, int32_t *id)
{
    const parapet_result result = pp_handle_check_weapon(client, question.place, question.weapon);
    if (result != PARAPET_OK) return note_unasked(result, id);
    return note_asked(client, pp_session_ask_chance(client->session, &question), id);
}

parapet_result parapet_ask_chance(parapet_client *client, int32_t place, int32_t weapon,
                                  int32_t target, int32_t *id)
{
    return ask_chance(client,
                      (pp_chance_question){.place = place, .weapon = weapon, .target = target}, id);
}

parapet_result parapet_ask_chance_from(parapet_client *client, int32_t place, int32_t weapon,
                                       int32_t target, int32_t i, int32_t j, float z, int32_t *id)
{
    if (!isfinite(z)) return note_unasked(pp_handle_fail_number(client, "a storey's height"), id);
    const pp_chance_question question = {.place = place,
                                         .weapon = weapon,
                                         .target = target,
                                         .moved = true,
                                         .i = i,
                                         .j = j,
                                         .z = pp_from_height(z)};
    return ask_chance(client, question, id);
}

parapet_bool parapet_next_chance(parapet_client *client, parapet_odds *odds, size_t size)
{
    if (!client || !client->session || !odds ||
        !pp_session_next_chance(client->session, &client->chance))
        return false;
    const pp_chance_answer *its = &client->chance;
    const parapet_odds ours = {.reason = its->reason,
                               .id = its->id,
                               .tick = its->tick,
                               .chance = (float)its->odds.chance / PP_WHOLE,
                               .damage = (float)its->odds.damage / 100,
                               .heading = pp_to_heading(its->odds.aim),
                               .pitch = pp_to_pitch(its->odds.pitch)};
    return PP_HAND_OVER(odds, size, ours);
}
