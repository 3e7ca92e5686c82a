#include "client/bots/haunts.h"

#include "client/bots/footwork.h"

enum {
    HAUNT_CANDIDATES = 4,
    /// On a large map, only the middle and the spawns draw it further, so that enemies meet.
    ROAMING_TILES = 40,
};

static int32_t any_tile_near(pp_bot *bot, pp_fixed at, int32_t side)
{
    const int32_t tile = pp_floor(at);
    return pp_bot_draw(bot, pp_max(tile - ROAMING_TILES, 0),
                       pp_min(tile + ROAMING_TILES, side - 1));
}

static const pp_solid *any_solid_nearby(pp_thought *thought)
{
    const pp_terrain *terrain = &thought->scene.level->terrain;
    const int32_t i = any_tile_near(thought->bot, thought->own->at.x, terrain->width);
    const int32_t j = any_tile_near(thought->bot, thought->own->at.y, terrain->height);
    const pp_solid *solid = pp_column(terrain, i, j);
    while (solid && pp_solid_above(terrain, solid) && pp_bot_draw(thought->bot, 0, 2) > 0)
        solid = pp_solid_above(terrain, solid);
    return solid;
}

static pp_vec3 any_place(pp_thought *thought)
{
    const pp_map *map = thought->scene.level->map;
    const int32_t kind = pp_bot_draw(thought->bot, 0, 5);
    if (kind == 0)
        return (pp_vec3){pp_tile_centre(map->width / 2), pp_tile_centre(map->height / 2),
                         map->ground};
    if (kind <= 2 && map->spawn_count > 0) {
        const pp_spawn *spawn = &map->spawns[pp_bot_draw(thought->bot, 0, map->spawn_count - 1)];
        if (spawn->team != thought->team)
            return pp_at_height(spawn->place.at, spawn->place.has_z ? spawn->place.z : map->ground);
    }
    const pp_solid *solid = any_solid_nearby(thought);
    const bool fit = solid && pp_solid_is_storey(solid) && !pp_modifier_harms(map, solid->modifier);
    return fit ? pp_place_on(solid) : thought->own->at;
}

pp_vec3 pp_bot_choose_haunt(pp_thought *thought)
{
    pp_vec3 best = thought->own->at;
    int32_t most = -1;
    for (int32_t n = 0; n < HAUNT_CANDIDATES; n++) {
        const pp_vec3 place = any_place(thought);
        const int32_t age =
            pp_trail_age(&thought->bot->memory, pp_trail_place(place), thought->now_ms);
        if (age <= most) continue;
        most = age;
        best = place;
    }
    return best;
}
