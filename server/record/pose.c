#include "common/base/text.h"
#include "common/space/stance.h"
#include "protocol/replay/rows.h"
#include "server/record/capture.h"

#include <string.h>

/// An older simulation may have allowed other heights than sight can work with.
static pp_vec3 within_reach(pp_vec3 at)
{
    return pp_at_height(pp_plan(at), pp_clamp(at.z, PP_ABYSS, PP_SKY));
}

static void pose_bodies(const pp_frame *frame, pp_world *world, uint32_t shift)
{
    for (int32_t slot = 0; slot < world->body_extent; slot++) world->bodies[slot].id = PP_NO_BODY;
    for (int32_t n = 0; n < frame->bodies.count; n++) {
        const pp_body_row *row = &frame->bodies.rows[n];
        world->bodies[row->slot] =
            (pp_body){.id = row->id,
                      .type = row->type,
                      .team = row->team,
                      .player = row->player,
                      .squad_place = row->place,
                      .motion = {within_reach(row->at),
                                 row->push,
                                 row->rise,
                                 PP_NONE,
                                 !row->airborne,
                                 {PP_NONE, false}},
                      .moved = row->moved,
                      .aim = row->aim,
                      .pitch = row->pitch,
                      .hp = row->hp,
                      .death_tick = row->death_tick + shift,
                      .killer = {row->killer, row->killer_team, row->killer_player, PP_NONE}};
        world->body_extent = pp_max(world->body_extent, row->slot + 1);
    }
}

static pp_shot shot_of(uint32_t number, pp_id unit, int32_t weapon)
{
    return (pp_shot){.number = number, .by = {unit, PP_NONE, PP_NONE, weapon}};
}

static void pose_shots(const pp_frame *frame, pp_world *world)
{
    world->bullet_count = frame->bullets.count;
    for (int32_t n = 0; n < frame->bullets.count; n++) {
        const pp_bullet_row *row = &frame->bullets.rows[n];
        world->bullets[n] = (pp_bullet){.shot = shot_of(row->shot, row->unit, row->weapon),
                                        .at = row->at,
                                        .velocity = row->velocity};
    }
    world->slash_count = frame->slashes.count;
    for (int32_t n = 0; n < frame->slashes.count; n++) {
        const pp_slash_row *row = &frame->slashes.rows[n];
        world->slashes[n] = (pp_slash){.shot = shot_of(row->shot, row->unit, row->weapon),
                                       .origin = within_reach(row->origin),
                                       .aim = row->aim,
                                       .pitch = row->pitch,
                                       .age_ticks = row->age_ticks};
    }
}

static void pose_walls(const pp_frame *frame, pp_world *world)
{
    const pp_level *level = world->def.level;
    for (int32_t n = 0; n < level->changing_wall_count; n++) {
        const int32_t index = level->changing_walls[n];
        const pp_wall *wall = &level->map->walls[index];
        const pp_wall_row *row = pp_frame_find(frame, PP_SHEET_WALLS, (uint32_t)index);
        world->walls[index] =
            row ? pp_wall_state_of(wall, row->strength, row->open) : pp_wall_state_at_start(wall);
    }
}

static void pose_standings(const pp_frame *frame, pp_world *world, uint32_t shift)
{
    memset(world->players, 0, (size_t)world->rules->max_players * sizeof *world->players);
    for (int32_t n = 0; n < frame->players.count; n++) {
        const pp_player_row *row = &frame->players.rows[n];
        const pp_player_name name = pp_name_of_cells(row->name);
        pp_player *player = pp_world_seat(world, row->player, row->team, row->bot);
        player->kills = row->kills;
        player->deaths = row->deaths;
        memcpy(player->name, name.text, pp_utf8_valid_size(name.text, strlen(name.text)));
    }
    for (int32_t team = 0; team < world->rules->teams; team++)
        world->scores[team] = pp_frame_score(frame, team);
    const pp_match_row *match = frame->match.rows;
    world->round =
        (pp_round){match->round, match->over, match->winner, match->since_tick + shift, false};
}

static void pose_published(const pp_frame *frame, pp_world *world)
{
    char room[PP_MAX_PUBLISHED_BYTES];
    pp_published recorded;
    pp_frame_published(frame, room, &recorded);
    pp_published_copy(&world->published, &recorded);
}

static void pose_turns(const pp_frame *frame, pp_world *world, uint32_t shift)
{
    if (frame->turn.count == 0) return;
    const pp_turn_row *turn = frame->turn.rows;
    world->turn = (pp_turn_state){.phase = turn->phase,
                                  .number = turn->number,
                                  .team = turn->team,
                                  .unit = turn->unit,
                                  .timed = turn->timed,
                                  .deadline = turn->deadline + shift};
    for (int32_t n = 0; n < frame->points.count; n++) {
        const pp_points_row *row = &frame->points.rows[n];
        world->bodies[row->slot].allowance = (pp_allowance){.move = row->move,
                                                            .action = row->action,
                                                            .active = row->active,
                                                            .watching = row->overwatch != PP_NONE,
                                                            .watch_weapon = row->overwatch};
    }
    for (int32_t n = 0; n < frame->ready.count; n++)
        world->players[frame->ready.rows[n].player].ready = true;
}

void pp_frame_pose(const pp_frame *frame, pp_world *world, uint32_t ticks)
{
    world->tick = ticks;
    pose_bodies(frame, world, ticks - frame->ticks);
    pose_shots(frame, world);
    pose_walls(frame, world);
    pose_published(frame, world);
    pose_standings(frame, world, ticks - frame->ticks);
    pose_turns(frame, world, ticks - frame->ticks);
}
