#include "server/record/capture.h"

#include "protocol/replay/rows.h"
#include "protocol/replay/sheets.h"
#include "server/sim/state.h"

#include <stdlib.h>

static pp_body_row row_of_body(const pp_body *body)
{
    const pp_motion *motion = &body->motion;
    return (pp_body_row){.slot = pp_id_slot(body->id),
                         .moved = body->moved,
                         .rise = motion->rise,
                         .airborne = !motion->grounded,
                         .hp = body->hp,
                         .at = motion->at,
                         .push = motion->push,
                         .move = body->hp > 0 ? body->move : (pp_vec2){0, 0},
                         .aim = body->aim,
                         .pitch = body->pitch,
                         .id = body->id,
                         .type = body->type,
                         .team = body->team,
                         .player = body->player,
                         .place = body->squad_place,
                         .death_tick = body->death_tick,
                         .killer = body->killer.body,
                         .killer_team = body->killer.team,
                         .killer_player = body->killer.player};
}

static void capture_bodies(pp_frame *frame, const pp_world *world)
{
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        if (world->bodies[slot].id == PP_NO_BODY) continue;
        const pp_body_row row = row_of_body(&world->bodies[slot]);
        pp_frame_add(frame, PP_SHEET_BODIES, &row);
    }
}

static int compare_keys(const void *a, const void *b)
{
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/// Shots are in order of firing, which is that of their numbers until those wrap round.
static void sort_shots(pp_frame *frame, pp_sheet sheet)
{
    const int32_t count = frame->sheets[sheet].count;
    if (count > 1 && pp_frame_row(frame, sheet, 0)[0] > pp_frame_row(frame, sheet, count - 1)[0])
        qsort(frame->sheets[sheet].rows, (size_t)count, pp_row_bytes(sheet), compare_keys);
}

static void capture_shots(pp_frame *frame, const pp_world *world)
{
    for (int32_t n = 0; n < world->bullet_count; n++) {
        const pp_bullet *bullet = &world->bullets[n];
        const pp_attacker *by = &bullet->shot.by;
        const pp_fixed gravity = world->rules->weapons[by->weapon].ballistics.gravity;
        pp_frame_add(frame, PP_SHEET_BULLETS,
                     &(pp_bullet_row){bullet->shot.number, bullet->at, bullet->velocity, gravity,
                                      by->body, by->weapon});
    }
    for (int32_t n = 0; n < world->slash_count; n++) {
        const pp_slash *slash = &world->slashes[n];
        pp_frame_add(frame, PP_SHEET_SLASHES,
                     &(pp_slash_row){slash->shot.number, slash->origin, slash->aim, slash->pitch,
                                     slash->age_ticks, slash->shot.by.body, slash->shot.by.weapon});
    }
    sort_shots(frame, PP_SHEET_BULLETS);
    sort_shots(frame, PP_SHEET_SLASHES);
}

static void capture_walls(pp_frame *frame, const pp_world *world)
{
    const pp_level *level = world->def.level;
    for (int32_t n = 0; n < level->changing_wall_count; n++) {
        const int32_t wall = level->changing_walls[n];
        const pp_wall_state now = world->walls[wall];
        const pp_wall_state mapped = pp_wall_state_at_start(&level->map->walls[wall]);
        if (now.strength != mapped.strength || now.open != mapped.open)
            pp_frame_add(frame, PP_SHEET_WALLS, &(pp_wall_row){wall, now.strength, now.open});
    }
}

static void capture_standings(pp_frame *frame, const pp_world *world)
{
    for (int32_t n = 0; n < world->rules->max_players; n++) {
        const pp_player *player = &world->players[n];
        if (!player->present) continue;
        pp_player_row row = {n, player->kills, player->deaths, player->team, player->bot, {0}};
        pp_name_to_cells(player->name, row.name);
        pp_frame_add(frame, PP_SHEET_PLAYERS, &row);
    }
    for (int32_t team = 0; team < world->rules->teams; team++)
        if (world->scores[team] != 0)
            pp_frame_add(frame, PP_SHEET_SCORES, &(pp_score_row){team, world->scores[team]});
    const pp_round *round = &world->round;
    pp_frame_add(frame, PP_SHEET_MATCH,
                 &(pp_match_row){0, world->shots_fired, round->number, round->over, round->winner,
                                 round->since_tick});
}

static void capture_turns(pp_frame *frame, const pp_world *world)
{
    const pp_turn_state *turn = &world->turn;
    pp_frame_add(frame, PP_SHEET_TURN,
                 &(pp_turn_row){0, turn->phase, turn->number, turn->team, turn->unit, turn->timed,
                                turn->deadline});
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_allowance *has = &world->bodies[slot].allowance;
        if (pp_body_is_alive(&world->bodies[slot]) && (has->active || has->watching))
            pp_frame_add(frame, PP_SHEET_POINTS,
                         &(pp_points_row){slot, has->move, has->action, has->active,
                                          has->watching ? has->watch_weapon : PP_NONE});
    }
    for (int32_t n = 0; pp_world_in_lobby(world) && n < world->rules->max_players; n++)
        if (world->players[n].ready) pp_frame_add(frame, PP_SHEET_READY, &(pp_ready_row){n});
}

void pp_frame_capture(pp_frame *frame, const pp_world *world, const pp_input *input,
                      const pp_events *events)
{
    pp_frame_clear(frame);
    frame->ticks = world->tick;
    frame->hash = pp_world_hash(world);
    if (input) pp_frame_add_input(frame, input);
    if (events) pp_frame_add_events(frame, events);
    capture_bodies(frame, world);
    capture_shots(frame, world);
    capture_walls(frame, world);
    capture_standings(frame, world);
    if (world->rules->has_turns) capture_turns(frame, world);
    pp_frame_add_published(frame, &world->published);
}
