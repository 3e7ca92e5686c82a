#include "server/vision/adviser.h"

#include "server/sim/reach.h"
#include "server/sim/trial.h"

int32_t pp_advise_reach(pp_world *world, const pp_body *unit,
                        pp_reach_tile tiles[PP_MAX_REACH_TILES])
{
    const pp_reach reach = pp_reach_survey(world, unit);
    for (int32_t n = 0; n < reach.count; n++) {
        const int32_t node = pp_search_visited(reach.search, n);
        const int32_t parent = pp_search_parent(reach.search, node);
        const pp_solid *storey = &world->def.level->terrain.solids[node];
        int32_t from = n - 1;
        while (from >= 0 && pp_search_visited(reach.search, from) != parent) from--;
        tiles[n] = (pp_reach_tile){storey->i, storey->j, storey->top,
                                   (pp_fixed)pp_search_cost(reach.search, node), from};
    }
    return reach.count;
}

static void set_walls(pp_world *trial, const pp_view *view)
{
    for (int32_t n = 0; n < view->walls.count; n++) {
        const pp_view_wall *row = &view->walls.rows[n];
        trial->walls[row->id] =
            pp_wall_state_of(&trial->def.level->map->walls[row->id], row->strength, row->open);
    }
}

typedef struct duel {
    pp_body *shooter, *target;
} duel;

static duel set_bodies(pp_world *trial, const pp_view *view, int32_t player,
                       const pp_chance_question *question, const pp_solid *stand)
{
    duel pair = {0};
    for (int32_t n = 0; n < view->bodies.count; n++) {
        const pp_view_body *row = &view->bodies.rows[n];
        if (row->hp == 0) continue;
        const pp_view_own *own = pp_view_find(view, PP_TABLE_OWN, row->id);
        const bool shoots = own && own->player == player && own->place == question->place;
        const pp_vec3 at =
            shoots && stand ? pp_at_height(pp_solid_centre(stand), stand->top) : row->at;
        pp_body *body = pp_trial_place(trial, row->type, row->team, at, !row->airborne);
        if (shoots)
            pair.shooter = body;
        else if (row->id == question->target)
            pair.target = body;
    }
    return pair;
}

static pp_chance measure(pp_world *trial, duel pair, int32_t weapon)
{
    const pp_aim aim = pp_body_aim_at(trial, pair.shooter, weapon, pair.target);
    pair.shooter->aim = aim.heading;
    pair.shooter->pitch = aim.pitch;
    const pp_trial_result result = pp_trial_fire(trial, pair.shooter, weapon, pair.target->id);
    return (pp_chance){
        .chance = (pp_share)pp_div_round((int64_t)result.hits * PP_WHOLE, result.samples),
        .damage = pp_clamp(pp_div_round(result.damage * 100, result.samples), 0, INT32_MAX),
        .aim = aim.heading,
        .pitch = aim.pitch,
        .samples = result.samples};
}

const char *pp_advise_chance(pp_world *trial, const pp_view *view, int32_t player,
                             const pp_chance_question *question, pp_chance *answer)
{
    const pp_terrain *terrain = &trial->def.level->terrain;
    const pp_solid *stand =
        question->moved ? pp_terrain_storey(terrain, question->i, question->j, question->z) : NULL;
    if (question->moved && !stand) return "no_tile";
    pp_trial_clear(trial);
    set_walls(trial, view);
    const duel pair = set_bodies(trial, view, player, question, stand);
    if (!pair.shooter) return "no_unit";
    if (!pair.target) return "no_target";
    *answer = measure(trial, pair, question->weapon);
    return NULL;
}
