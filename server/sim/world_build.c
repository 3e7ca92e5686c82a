#include "server/sim/beliefs.h"
#include "server/sim/workings.h"

/// Room to remember what each slash has met: a few things apiece, and one that meets every body.
enum { MARKS_PER_SHOT = 4 };

/// Each lane can come to hold a search of the whole map, so more teams than this share them.
enum { MOST_LANES = 8 };

static void take_searches(pp_workings *workings, const pp_level *level, pp_arena *arena)
{
    workings->beliefs = PP_ARENA_NEW(arena, uint32_t, level->rules->teams * pp_belief_words(level));
    workings->believed_walls = pp_wall_states_create(level->map, arena);
    workings->quick_search = pp_search_create(level, arena);
    workings->lane_count = pp_min(level->rules->teams, MOST_LANES);
    workings->long_searches = PP_ARENA_NEW(arena, pp_long_search, workings->lane_count);
    for (int32_t lane = 0; workings->long_searches && lane < workings->lane_count; lane++) {
        pp_long_search *running = &workings->long_searches[lane];
        running->slot = PP_NONE;
        running->search = pp_search_create(level, arena);
        running->walls = pp_wall_states_create(level->map, arena);
    }
}

static void take_workings(pp_workings *workings, const pp_world_def *def, pp_arena *arena)
{
    const pp_level *level = def->level;
    const pp_rules *rules = level->rules;
    *workings = (pp_workings){
        .mark_capacity = MARKS_PER_SHOT * def->max_shots + def->max_bodies,
        .free_mark = PP_NONE,
        .history_ticks = (int32_t)pp_ticks_of(rules->max_rewind_us, rules->tick_rate),
        .history_spread = PP_NONE,
        .believer = PP_NONE,
    };
    pp_crowd_create(&workings->crowd, def->max_bodies, arena);
    workings->doings = PP_ARENA_NEW(arena, pp_doings, def->max_bodies);
    workings->gaits = PP_ARENA_NEW(arena, pp_gait, def->max_bodies);
    workings->marks = PP_ARENA_NEW(arena, pp_mark, workings->mark_capacity);
    workings->history = PP_ARENA_NEW(arena, pp_vec3, def->max_bodies * workings->history_ticks);
    take_searches(workings, level, arena);
    workings->candidates = PP_ARENA_NEW(arena, pp_candidate, def->max_bodies);
    workings->struck_walls = PP_ARENA_NEW(arena, int32_t, level->changing_wall_count);
    workings->is_struck = PP_ARENA_NEW(arena, bool, level->map->wall_count);
}

pp_world *pp_world_create(const pp_world_def *def, pp_arena *arena)
{
    const pp_rules *rules = def->level->rules;
    pp_world *world = PP_ARENA_NEW(arena, pp_world, 1);
    pp_workings *workings = PP_ARENA_NEW(arena, pp_workings, 1);
    if (!world || !workings) return NULL;
    *world = (pp_world){.def = *def,
                        .rules = rules,
                        .round = {.number = 1, .winner = PP_NONE},
                        .workings = workings};
    const bool has_lobby = rules->has_turns && rules->turns.min_players > 0;
    world->turn.phase = has_lobby ? PP_TURN_LOBBY : PP_TURN_NOBODY;
    world->turn.team = PP_NONE;
    world->scores = PP_ARENA_NEW(arena, int32_t, rules->teams);
    world->players = PP_ARENA_NEW(arena, pp_player, rules->max_players);
    world->walls = pp_wall_states_create(def->level->map, arena);
    world->published.bytes = PP_ARENA_NEW(arena, char, PP_MAX_PUBLISHED_BYTES);
    world->bodies = PP_ARENA_NEW(arena, pp_body, def->max_bodies);
    world->routes = PP_ARENA_NEW(arena, pp_route, def->max_bodies);
    world->bullets = PP_ARENA_NEW(arena, pp_bullet, def->max_shots);
    world->bursts = PP_ARENA_NEW(arena, pp_burst, def->max_shots);
    world->slashes = PP_ARENA_NEW(arena, pp_slash, def->max_shots);
    take_workings(workings, def, arena);
    world->scene = (pp_scene){def->level, world->walls, &workings->crowd};
    return arena->failed ? NULL : world;
}
