// What a team is told of the turn, of points and of the lobby.
#include "server/vision/knowledge.h"

static bool is_in_the_know(const pp_vision *vision, int32_t team)
{
    return !vision->fog || team == vision->team;
}

static bool knows_turn(const pp_vision *vision)
{
    const pp_turn_state *turn = &vision->world->turn;
    return turn->unit == PP_NO_BODY || is_in_the_know(vision, turn->team) ||
           pp_known_body_id(vision, turn->unit) != 0;
}

/// The turns of unseen enemies run together, or they could be counted. And how long an action takes
/// would tell how far a unit has walked.
static pp_view_turn turn_row(pp_vision *vision)
{
    const pp_world *world = vision->world;
    const pp_turn_state *turn = &world->turn;
    if (!knows_turn(vision))
        return (pp_view_turn){0, PP_TURN_WAITING, vision->turn_number, PP_NONE, 0, PP_NONE};
    vision->turn_number = turn->number;
    const bool veiled = turn->phase == PP_TURN_PLAYING_OUT && !is_in_the_know(vision, turn->team);
    const int32_t ticks_left = pp_max(pp_ticks_after(turn->deadline, world->tick - 1), 0);
    return (pp_view_turn){.phase = veiled ? PP_TURN_WAITING : (int32_t)turn->phase,
                          .number = turn->number,
                          .team = turn->team,
                          .unit = pp_known_body_id(vision, turn->unit),
                          .ticks_left = turn->timed ? ticks_left : PP_NONE};
}

static void show_points(pp_vision *vision, const pp_body *body)
{
    const pp_allowance *has = &body->allowance;
    const int32_t id = pp_known_body_id(vision, body->id);
    const int32_t weapon = has->watching ? has->watch_weapon : PP_NONE;
    if (id == 0 || body->hp == 0 || body->team == PP_NONE) return;
    if (is_in_the_know(vision, body->team))
        pp_vision_add_row(vision, PP_TABLE_POINTS,
                          &(pp_view_points){id, has->move, has->action, has->active, weapon});
    else if (has->watching)
        pp_vision_add_row(vision, PP_TABLE_POINTS,
                          &(pp_view_points){id, PP_NONE, PP_NONE, false, weapon});
}

void pp_vision_show_turn(pp_vision *vision)
{
    const pp_world *world = vision->world;
    if (!world->rules->has_turns) return;
    const pp_view_turn row = turn_row(vision);
    pp_vision_add_row(vision, PP_TABLE_TURN, &row);
    for (int32_t n = 0; n < vision->named_count; n++)
        show_points(vision, &world->bodies[pp_id_slot((pp_id)vision->named[n])]);
    for (int32_t n = 0; pp_world_in_lobby(world) && n < world->rules->max_players; n++)
        if (world->players[n].present)
            pp_vision_add_row(vision, PP_TABLE_LOBBY, &(pp_view_lobby){n, world->players[n].ready});
}
