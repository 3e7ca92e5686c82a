#include "client/surroundings.h"

void pp_surroundings_free(pp_surroundings *around)
{
    pp_view_free(&around->shown);
    pp_arena_free(&around->arena);
    *around = (pp_surroundings){0};
}

bool pp_level_has_point(const pp_level *level, pp_vec3 at)
{
    return at.x >= 0 && at.x < level->map->width * PP_ONE && at.y >= 0 &&
           at.y < level->map->height * PP_ONE;
}

static bool show_walls(pp_surroundings *around, const pp_view *view)
{
    const pp_map *map = around->scene.level->map;
    if (!around->walls) around->walls = pp_wall_states_create(map, &around->arena);
    if (!around->walls) return false;
    around->scene.walls = around->walls;
    for (int32_t n = 0; n < around->shown.walls.count; n++) {
        const int32_t id = around->shown.walls.rows[n].id;
        around->walls[id] = pp_wall_state_at_start(&map->walls[id]);
    }
    if (!pp_view_copy_table(&around->shown, view, PP_TABLE_WALLS)) return false;
    for (int32_t n = 0; n < view->walls.count; n++) {
        const pp_view_wall *wall = &view->walls.rows[n];
        around->walls[wall->id] =
            pp_wall_state_of(&map->walls[wall->id], wall->strength, wall->open);
    }
    return true;
}

/// An outgrown crowd stays in the arena; since they double, all of them take less than the last.
static bool fit_crowd(pp_surroundings *around, int32_t count)
{
    if (around->scene.crowd && count <= around->crowd.capacity) return true;
    around->scene.crowd = NULL;
    if (!pp_crowd_create(&around->crowd, pp_clamp(2 * count, 16, PP_MAX_BODIES), &around->arena))
        return false;
    around->scene.crowd = &around->crowd;
    return true;
}

static bool show_bodies(pp_surroundings *around, const pp_view *view)
{
    const pp_level *level = around->scene.level;
    const int32_t count = pp_min(view->bodies.count, PP_MAX_BODIES);
    if (!fit_crowd(around, count)) return false;
    for (int32_t slot = 0; slot < pp_max(count, around->crowd.extent); slot++) {
        const pp_view_body *body = slot < count ? &view->bodies.rows[slot] : NULL;
        if (body && body->hp > 0 && pp_level_has_point(level, body->at))
            pp_crowd_put(&around->crowd, slot,
                         pp_cylinder_of(&level->rules->units[body->type], body->at));
        else
            pp_crowd_remove(&around->crowd, slot);
    }
    return true;
}

const pp_scene *pp_surroundings_scene(pp_surroundings *around, const pp_view *view)
{
    if (!around->current) around->current = show_walls(around, view) && show_bodies(around, view);
    return around->current ? &around->scene : NULL;
}

static int32_t list_visited(const pp_surroundings *around, pp_reached_tile *tiles, int32_t capacity)
{
    const int32_t count = pp_min(pp_search_visited_count(around->search), capacity);
    for (int32_t n = 0; n < count; n++) {
        const int32_t node = pp_search_visited(around->search, n);
        const pp_solid *solid = &around->scene.level->terrain.solids[node];
        tiles[n] =
            (pp_reached_tile){solid->i, solid->j, solid->top, pp_search_cost(around->search, node)};
    }
    return count;
}

int32_t pp_surroundings_reach(pp_surroundings *around, const pp_view *view, int32_t body,
                              int64_t max_cost, pp_reached_tile *tiles, int32_t capacity)
{
    const pp_level *level = around->scene.level;
    const int32_t slot = pp_view_index(view, PP_TABLE_BODIES, body);
    if (!around->search) around->search = pp_search_create(level, &around->arena);
    if (slot == PP_NONE || !around->search || !pp_surroundings_scene(around, view)) return -1;

    const pp_view_own *own = pp_view_find(view, PP_TABLE_OWN, body);
    const pp_vec3 at = own ? own->at : view->bodies.rows[slot].at;
    if (max_cost < 0 || capacity <= 0 || !pp_level_has_point(level, at)) return 0;
    const pp_mover mover = {&around->scene, &level->rules->units[view->bodies.rows[slot].type],
                            slot};
    const pp_search_def def = {.type = mover.type,
                               .from = pp_search_start(&mover, at),
                               .to = PP_NONE,
                               .max_cost = pp_max64(max_cost, 1)};
    if (def.from == PP_NONE) return 0;
    pp_search_begin(around->search, around->walls, &def);
    pp_search_run(around->search, capacity);
    return list_visited(around, tiles, max_cost == 0 ? 1 : capacity);
}
