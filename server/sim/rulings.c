#include "server/sim/beliefs.h"
#include "server/sim/bodies.h"
#include "server/sim/interventions.h"
#include "server/sim/phases.h"

#include <string.h>

static bool is_team(const pp_world *world, int32_t team)
{
    return team >= 0 && team < world->rules->teams;
}

static bool is_seat(const pp_world *world, int32_t player)
{
    return player >= 0 && player < world->rules->max_players;
}

static bool is_present(const pp_world *world, int32_t player)
{
    return is_seat(world, player) && world->players[player].present;
}

static void announce_player(pp_world *world, pp_event_kind kind, int32_t player)
{
    pp_event event = pp_event_blank(kind, world->tick);
    event.player = player;
    event.team = world->players[player].team;
    pp_emit(world, event);
}

static void join(pp_world *world, const pp_ruling *ruling)
{
    if (!is_seat(world, ruling->player) || is_present(world, ruling->player)) return;
    if (!is_team(world, ruling->team)) return;
    pp_player *player = pp_world_seat(world, ruling->player, ruling->team, ruling->bot);
    for (int n = 0; n < PP_MAX_PLAYER_NAME && ruling->name[n]; n++)
        player->name[n] = ruling->name[n];
    announce_player(world, PP_EVENT_JOIN, ruling->player);
}

static void disown(pp_attacker *attacker, int32_t player)
{
    if (attacker->player == player) attacker->player = PP_NONE;
}

/// Its shots fly on, but must not score for whoever takes its seat.
static void leave(pp_world *world, int32_t player)
{
    if (!is_present(world, player)) return;
    for (pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (body->id == PP_NO_BODY) continue;
        disown(&body->killer, player);
        disown(&world->workings->doings[pp_slot_of(world, body)].worst, player);
        if (body->player == player) pp_body_remove(world, body);
    }
    for (int32_t n = 0; n < world->bullet_count; n++) disown(&world->bullets[n].shot.by, player);
    for (int32_t n = 0; n < world->slash_count; n++) disown(&world->slashes[n].shot.by, player);
    announce_player(world, PP_EVENT_LEAVE, player);
    world->players[player] = (pp_player){0};
}

static void change_team(pp_world *world, int32_t player, int32_t team)
{
    if (!is_present(world, player) || !is_team(world, team) || world->players[player].team == team)
        return;
    for (pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (body->id != PP_NO_BODY && body->player == player) pp_body_remove(world, body);
    world->players[player].team = team;
}

static void spawn(pp_world *world, const pp_ruling *ruling)
{
    if (ruling->type < 0 || ruling->type >= world->rules->unit_count) return;
    if (ruling->team < PP_NONE || ruling->team >= PP_MAX_TEAMS) return;
    if (ruling->player != PP_NONE && !is_present(world, ruling->player)) return;
    pp_body_spawn(world, ruling);
}

static void score(pp_world *world, int32_t team, int32_t points)
{
    if (!is_team(world, team)) return;
    world->scores[team] = pp_clamp((int64_t)world->scores[team] + points, -INT32_MAX, INT32_MAX);
    pp_event event = pp_event_blank(PP_EVENT_SCORE, world->tick);
    event.team = team;
    event.points = world->scores[team];
    pp_emit(world, event);
}

static void announce_round(pp_world *world, pp_event_kind kind)
{
    pp_event event = pp_event_blank(kind, world->tick);
    event.round = world->round.number;
    event.team = world->round.winner;
    pp_emit(world, event);
}

static void end_round(pp_world *world, int32_t winner)
{
    if (pp_world_in_lobby(world)) return;
    if (world->round.over || (winner != PP_NONE && !is_team(world, winner))) return;
    world->round = (pp_round){world->round.number, true, winner, world->tick, world->round.last};
    announce_round(world, PP_EVENT_ROUND_END);
}

static void next_round(pp_world *world)
{
    for (pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (body->id != PP_NO_BODY) pp_body_remove(world, body);
    pp_shots_clear(world);
    pp_beliefs_clear(world);
    pp_wall_states_reset(world->def.level, world->walls);
    memset(world->scores, 0, (size_t)world->rules->teams * sizeof *world->scores);
    for (int32_t n = 0; n < world->rules->max_players; n++)
        world->players[n].kills = world->players[n].deaths = 0;
    world->round =
        (pp_round){world->round.number % INT32_MAX + 1, false, PP_NONE, world->tick, false};
    announce_round(world, PP_EVENT_ROUND_START);
}

/// `count` is how many rulings the input has from this one on.
static void apply(pp_world *world, const pp_ruling *ruling, int32_t count)
{
    switch (ruling->kind) {
    case PP_RULING_JOIN: join(world, ruling); break;
    case PP_RULING_LEAVE: leave(world, ruling->player); break;
    case PP_RULING_SPAWN: spawn(world, ruling); break;
    case PP_RULING_REMOVE:
        if (pp_world_body(world, ruling->body))
            pp_body_remove(world, &world->bodies[pp_id_slot(ruling->body)]);
        break;
    case PP_RULING_SCORE: score(world, ruling->team, ruling->points); break;
    case PP_RULING_END_ROUND: end_round(world, ruling->team); break;
    case PP_RULING_NEXT_ROUND: next_round(world); break;
    case PP_RULING_INFORM: pp_team_inform(world, ruling->team, ruling->wall, ruling->open); break;
    case PP_RULING_MOVE:
    case PP_RULING_PUSH:
    case PP_RULING_DAMAGE:
    case PP_RULING_HEAL:
    case PP_RULING_GIVE:
    case PP_RULING_TAKE: pp_intervene_on_body(world, ruling); break;
    case PP_RULING_DOOR: pp_set_door(world, ruling->wall, ruling->open); break;
    case PP_RULING_PUBLISH: pp_publish(world, ruling, count); break;
    case PP_RULING_TEXT: break;
    case PP_RULING_TEAM: change_team(world, ruling->player, ruling->team); break;
    case PP_RULING_LAST_ROUND:
        world->round.last = true;
        if (pp_world_in_lobby(world)) world->turn.phase = PP_TURN_NOBODY;
        break;
    case PP_RULING_READY:
        if (pp_world_in_lobby(world) && is_present(world, ruling->player))
            world->players[ruling->player].ready = ruling->open;
        break;
    }
}

void pp_rulings_apply(pp_world *world, const pp_input *input)
{
    for (int32_t n = 0; n < input->ruling_count; n++)
        apply(world, &input->rulings[n], input->ruling_count - n);
}
