#include "server/sim/turn_stream.h"

static void stream_action(pp_stream *stream, pp_order *action)
{
    if (stream->mode == PP_LOADING) *action = (pp_order){0};
    PP_STREAM_U32(stream, action->body);
    PP_STREAM_U32(stream, action->parts);
    PP_STREAM_U32(stream, action->aim);
    PP_STREAM_U32(stream, action->pitch);
    PP_STREAM_I32(stream, action->weapon);
    PP_STREAM_I32(stream, action->goal_i);
    PP_STREAM_I32(stream, action->goal_j);
    PP_STREAM_I32(stream, action->goal_z);
}

static void stream_allowance(pp_stream *stream, const pp_world *world, pp_allowance *has)
{
    PP_STREAM(stream, has->move, 0, PP_MAX_MOVE_POINTS * PP_ONE);
    PP_STREAM(stream, has->action, 0, PP_MAX_ACTION_POINTS);
    PP_STREAM_BOOL(stream, has->due);
    PP_STREAM_BOOL(stream, has->active);
    PP_STREAM_BOOL(stream, has->watching);
    if (has->watching) PP_STREAM(stream, has->watch_weapon, 0, world->rules->weapon_count - 1);
}

static void stream_turn(pp_stream *stream, pp_turn_state *turn)
{
    PP_STREAM(stream, turn->phase, PP_TURN_LOBBY, PP_TURN_NOBODY);
    PP_STREAM_COUNT(stream, turn->number);
    PP_STREAM_COUNT(stream, turn->round);
    PP_STREAM(stream, turn->team, PP_NONE, PP_MAX_TEAMS - 1);
    PP_STREAM_U32(stream, turn->unit);
    PP_STREAM_BOOL(stream, turn->timed);
    PP_STREAM_U32(stream, turn->deadline);
    PP_STREAM_U32(stream, turn->actor);
    PP_STREAM_BOOL(stream, turn->halted);
    PP_STREAM_COUNT(stream, turn->unrest_ticks);
    PP_STREAM(stream, turn->waiting_count, 0, PP_MAX_WAITING_ACTIONS);
    for (int32_t n = 0; n < turn->waiting_count; n++) stream_action(stream, &turn->waiting[n]);
}

void pp_stream_turns(pp_stream *stream, pp_world *world)
{
    stream_turn(stream, &world->turn);
    pp_stream_require(stream, pp_id_slot(world->turn.unit) < world->def.max_bodies);
    for (int32_t n = 0; pp_world_in_lobby(world) && n < world->rules->max_players; n++)
        if (world->players[n].present) PP_STREAM_BOOL(stream, world->players[n].ready);
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        if (pp_body_is_alive(&world->bodies[slot]))
            stream_allowance(stream, world, &world->bodies[slot].allowance);
}
