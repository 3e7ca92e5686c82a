#include "tools/film/casting.h"

#include "tools/replay/names.h"

#include <string.h>

/// Props take no part.
static int32_t player_of(const pp_replay *replay, pp_id id)
{
    const pp_body_row *body = pp_frame_body(&replay->frame, id);
    return body && body->team != PP_NONE ? pp_replay_role_of(replay, id) : PP_NONE;
}

static void tally(pp_casting *casting, const pp_replay *replay, pp_event *death)
{
    const int32_t killer = player_of(replay, death->killer);
    death->player = player_of(replay, death->unit);
    if (death->player == PP_NONE) return;
    casting->deaths[death->player]++;
    const pp_body_row *body = pp_frame_body(&replay->frame, death->unit);
    if (killer != PP_NONE && body->killer_team != body->team) casting->kills[killer]++;
}

static void cast(const pp_casting *casting, const pp_replay *replay, pp_world *world, pp_body *body)
{
    const int32_t n = player_of(replay, body->id);
    if (n == PP_NONE) return;
    body->player = n;
    body->squad_place = 0;
    body->killer.player = player_of(replay, body->killer.body);
    pp_player *player = pp_world_seat(world, n, body->team, false);
    player->kills = casting->kills[n];
    player->deaths = casting->deaths[n];
    const char *name = replay->header.roles[n];
    memcpy(player->name, name, pp_utf8_valid_size(name, strnlen(name, PP_MAX_PLAYER_NAME)));
}

void pp_casting_apply(pp_casting *casting, const pp_replay *replay, pp_world *world,
                      pp_events *events)
{
    if (!pp_replay_is_of_a_scenario(&replay->header) || replay->frame.players.count > 0 ||
        replay->header.role_count > replay->rules.max_players || replay->rules.squad_size == 0)
        return;
    for (int32_t n = 0; n < events->count; n++)
        if (events->items[n].kind == PP_EVENT_DEATH) tally(casting, replay, &events->items[n]);
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        if (world->bodies[slot].id != PP_NO_BODY)
            cast(casting, replay, world, &world->bodies[slot]);
}
