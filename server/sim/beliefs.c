#include "server/sim/beliefs.h"

#include "server/sim/workings.h"

#include <string.h>

static const pp_wall *changing_wall(const pp_world *world, int32_t n)
{
    const pp_level *level = world->def.level;
    return &level->map->walls[level->changing_walls[n]];
}

static uint32_t *word_of(const pp_world *world, int32_t team, int32_t n)
{
    return &world->workings->beliefs[team * pp_belief_words(world->def.level) + n / 32];
}

bool pp_team_believes_clear(const pp_world *world, int32_t team, int32_t n)
{
    const bool as_mapped = pp_wall_is_clear(pp_wall_state_at_start(changing_wall(world, n)));
    return as_mapped != (*word_of(world, team, n) >> n % 32 & 1);
}

/// The place of a wall among those that can change, or PP_NONE.
static int32_t find_changing(const pp_level *level, int32_t wall)
{
    int32_t low = 0, high = level->changing_wall_count;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (level->changing_walls[middle] == wall) return middle;
        if (level->changing_walls[middle] < wall)
            low = middle + 1;
        else
            high = middle;
    }
    return PP_NONE;
}

void pp_team_inform(pp_world *world, int32_t team, int32_t wall, bool clear)
{
    const int32_t n = find_changing(world->def.level, wall);
    if (n == PP_NONE || team < 0 || team >= world->rules->teams) return;
    if (pp_team_believes_clear(world, team, n) != clear) *word_of(world, team, n) ^= 1U << n % 32;
    world->workings->believer = PP_NONE;
}

void pp_beliefs_clear(pp_world *world)
{
    const int32_t words = world->rules->teams * pp_belief_words(world->def.level);
    memset(world->workings->beliefs, 0, (size_t)words * sizeof *world->workings->beliefs);
    world->workings->believer = PP_NONE;
}

const pp_wall_state *pp_walls_known_to(pp_world *world, const pp_body *body)
{
    const pp_level *level = world->def.level;
    pp_workings *workings = world->workings;
    const bool in_team = body->team != PP_NONE && body->team < world->rules->teams;
    if (!world->rules->fog || body->player == PP_NONE || !in_team) return world->walls;
    for (int32_t n = 0; workings->believer != body->team && n < level->changing_wall_count; n++) {
        const pp_wall *wall = changing_wall(world, n);
        const bool clear = pp_team_believes_clear(world, body->team, n);
        const bool gone = clear && !wall->traits.door;
        workings->believed_walls[level->changing_walls[n]] =
            pp_wall_state_of(wall, gone ? 0 : wall->traits.strength, clear);
    }
    workings->believer = body->team;
    return workings->believed_walls;
}
