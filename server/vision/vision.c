#include "server/vision/knowledge.h"

#include <stdlib.h>
#include <string.h>

static pp_wall_state as_mapped(const pp_level *level, int32_t changing)
{
    return pp_wall_state_at_start(&level->map->walls[level->changing_walls[changing]]);
}

static void forget_walls(pp_vision *vision, const pp_level *level)
{
    for (int32_t n = 0; n < level->changing_wall_count; n++) vision->walls[n] = as_mapped(level, n);
}

pp_vision *pp_vision_create(const pp_world *world, int32_t team)
{
    pp_vision *vision = calloc(1, sizeof *vision);
    if (!vision) return NULL;
    const pp_rules *rules = world->rules;
    const int32_t max_bodies = world->def.max_bodies;
    pp_arena *arena = &vision->arena;
    vision->team = team;
    vision->fog = rules->fog && team != PP_NONE;
    if (vision->fog) pp_eyes_create(&vision->eyes, world, arena);
    vision->named = PP_ARENA_NEW(arena, int64_t, max_bodies);
    vision->bodies = PP_ARENA_NEW(arena, pp_known_body, max_bodies);
    vision->newcomers = PP_ARENA_NEW(arena, const pp_body *, max_bodies);
    vision->presumed_alive = PP_ARENA_NEW(arena, int32_t, rules->max_players * rules->squad_size);
    vision->tallies = PP_ARENA_NEW(arena, pp_tally, rules->max_players);
    vision->walls = PP_ARENA_NEW(arena, pp_wall_state, world->def.level->changing_wall_count);
    if (arena->failed) {
        pp_vision_destroy(vision);
        return NULL;
    }
    forget_walls(vision, world->def.level);
    return vision;
}

void pp_vision_destroy(pp_vision *vision)
{
    if (!vision) return;
    pp_view_free(&vision->view);
    pp_arena_free(&vision->arena);
    free(vision->events);
    free(vision->shots);
    free(vision->next_shots);
    free(vision->late_rows);
    free(vision);
}

void *pp_vision_make_room(pp_vision *vision, void *items, int32_t count, int32_t *capacity,
                          size_t item_size)
{
    if (count < *capacity) return items;
    const int32_t larger = pp_max(16, count + count / 2);
    void *moved = realloc(items, (size_t)larger * item_size);
    if (moved) *capacity = larger;
    vision->failed |= !moved;
    return moved;
}

static void forget_units(pp_vision *vision, int32_t first_player, int32_t player_count)
{
    const int32_t squad_size = vision->world->rules->squad_size;
    memset(vision->presumed_alive + first_player * squad_size, 0,
           (size_t)(player_count * squad_size) * sizeof *vision->presumed_alive);
    memset(vision->tallies + first_player, 0, (size_t)player_count * sizeof *vision->tallies);
}

void pp_vision_forget(pp_vision *vision, const pp_world *world)
{
    vision->world = world;
    vision->shot_count = vision->named_count = vision->turn_number = 0;
    memset(vision->bodies, 0, (size_t)world->def.max_bodies * sizeof *vision->bodies);
    forget_units(vision, 0, world->rules->max_players);
    forget_walls(vision, world->def.level);
}

/// What is announced to everyone makes old knowledge void.
static void heed_announcements(pp_vision *vision, const pp_events *events)
{
    for (int32_t n = 0; n < events->count; n++) {
        const pp_event *event = &events->items[n];
        if (event->kind == PP_EVENT_JOIN) forget_units(vision, event->player, 1);
        if (event->kind != PP_EVENT_ROUND_START) continue;
        forget_units(vision, 0, vision->world->rules->max_players);
        forget_walls(vision, vision->world->def.level);
        vision->turn_number = 0;
    }
}

static bool is_same_state(pp_wall_state a, pp_wall_state b)
{
    return a.strength == b.strength && a.open == b.open;
}

static bool was_worked_by_the_team(const pp_vision *vision, int32_t wall)
{
    for (int32_t n = 0; n < vision->event_count; n++)
        if (vision->events[n].kind == PP_EVENT_DOOR && vision->events[n].wall == wall) return true;
    return false;
}

/// Only a wall that is not as the team last saw it costs a look.
static void show_walls(pp_vision *vision)
{
    const pp_level *level = vision->world->def.level;
    for (int32_t n = 0; n < level->changing_wall_count; n++) {
        const int32_t wall = level->changing_walls[n];
        const pp_wall_state truth = vision->world->walls[wall];
        pp_wall_state *known = &vision->walls[n];
        if (!is_same_state(*known, truth) &&
            (pp_lookers_see_wall(vision, wall) || was_worked_by_the_team(vision, wall)))
            *known = truth;
        if (is_same_state(*known, as_mapped(level, n))) continue;
        const pp_view_wall row = {wall, known->strength, known->open};
        pp_vision_add_row(vision, PP_TABLE_WALLS, &row);
    }
}

static void show_players(pp_vision *vision)
{
    const pp_world *world = vision->world;
    const int32_t extent = world->player_extent, team = vision->team;
    if (extent == 0 || !pp_vision_reserve(vision, PP_TABLE_PLAYERS, extent)) return;
    const bool all_open = !vision->fog || world->round.over;
    const pp_player *players = world->players;
    const pp_tally *tallies = vision->tallies;
    pp_view_player *row = vision->view.players.rows;
    for (int32_t n = 0; n < extent; n++) {
        const pp_player *player = &players[n];
        if (!player->present) continue;
        const bool open = all_open || player->team == team;
        row->id = n;
        row->team = player->team;
        row->kills = open ? player->kills : tallies[n].kills;
        row->deaths = open ? player->deaths : tallies[n].deaths;
        row->bot = player->bot;
        memcpy(row++->name, player->name, sizeof player->name);
    }
    vision->view.players.count = (int32_t)(row - vision->view.players.rows);
}

static void show_scoreboard(pp_vision *vision)
{
    const pp_world *world = vision->world;
    show_players(vision);
    for (int32_t team = 0; team < world->rules->teams; team++)
        pp_vision_add_row(vision, PP_TABLE_TEAMS, &(pp_view_team){team, world->scores[team]});
    const pp_round *round = &world->round;
    const pp_view_round row = {.number = round->number,
                               .over = round->over,
                               .winner = round->over ? round->winner : PP_NONE,
                               .age_ticks =
                                   pp_max(pp_ticks_after(world->tick - 1, round->since_tick), 0)};
    pp_vision_add_row(vision, PP_TABLE_ROUND, &row);
}

static void begin(pp_vision *vision, const pp_world *world, uint32_t tick)
{
    vision->world = world;
    vision->failed = false;
    vision->event_count = 0;
    pp_view_clear(&vision->view, tick);
}

bool pp_vision_update(pp_vision *vision, const pp_world *world, const pp_events *events,
                      uint32_t tick)
{
    begin(vision, world, tick);
    heed_announcements(vision, events);
    if (vision->fog && !pp_eyes_gather(&vision->eyes, world, vision->team, &vision->arena))
        return false;
    pp_known_bodies_update(vision);
    for (int32_t n = 0; n < events->count; n++) pp_vision_tell(vision, &events->items[n]);
    pp_known_shots_update(vision);
    show_walls(vision);
    show_scoreboard(vision);
    pp_vision_show_turn(vision);
    return !vision->failed;
}

bool pp_vision_blindfold(pp_vision *vision, const pp_world *world, uint32_t tick)
{
    begin(vision, world, tick);
    show_scoreboard(vision);
    for (int32_t n = 0; n < vision->view.players.count; n++)
        vision->view.players.rows[n].kills = vision->view.players.rows[n].deaths = 0;
    return !vision->failed;
}

const pp_view *pp_vision_view(const pp_vision *vision)
{
    return &vision->view;
}

pp_view_events pp_vision_events(const pp_vision *vision)
{
    return (pp_view_events){vision->events, vision->event_count};
}

pp_wall_state pp_vision_known_wall(const pp_vision *vision, int32_t n)
{
    return vision->walls[n];
}
