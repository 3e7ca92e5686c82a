#include "tools/editor/previews.h"

#include "common/space/placement.h"
#include "common/space/sight.h"
#include "tools/render/shot.h"
#include "tools/route.h"

#include <math.h>

/// Along each side of a field of view. It bounds the time that one takes.
enum { MOST_CELLS = 240, FINEST_CELL = PP_ONE / 16 };

static bool stand(const pp_terrain *terrain, pp_vec2 at, pp_fixed z, pp_vec3 *feet)
{
    const pp_solid *storey = pp_terrain_storey(terrain, pp_floor(at.x), pp_floor(at.y), z);
    if (storey) *feet = pp_at_height(at, pp_solid_top(storey, at));
    return storey != NULL;
}

static bool place_unit(const pp_preview *preview, pp_unit_type *type, pp_vec3 *feet,
                       pp_error *error)
{
    const pp_level *level = preview->scene->level;
    if (!pp_choose_unit(level->rules, preview->unit, type, error)) return false;
    return stand(&level->terrain, preview->from, preview->from_z, feet) ||
           pp_fail(error, PP_INVALID, "there is no floor here; start where a unit can stand");
}

bool pp_preview_shot(const pp_preview *preview, pp_json *json, pp_arena *arena, pp_error *error)
{
    const pp_vec2 way = pp_sub2(preview->to, preview->from);
    pp_shot_def def = {.aim = (pp_fixed)lround(atan2(way.y, way.x) * 180 / M_PI * PP_ONE),
                       .pitch = preview->pitch,
                       .seed = preview->seed};
    pp_vec3 feet = {0};
    pp_traced_shot shot;
    if (!place_unit(preview, &def.shooter, &feet, error) ||
        !pp_shot_choose_weapon(&def, preview->scene->level->rules, preview->weapon, error))
        return false;
    def.place = (pp_place){preview->from, preview->from_z != PP_NO_BOTTOM, feet.z};
    if (!pp_shot_trace(&shot, preview->scene->level, &def, arena, error)) return false;
    pp_json_text(json, "weapon", shot.weapon);
    pp_json_begin_array(json, "legs");
    for (int32_t n = 0; n < shot.count; n++) {
        pp_json_begin_object(json, NULL);
        pp_json_vec2(json, "from", shot.legs[n].from);
        pp_json_vec2(json, "to", shot.legs[n].to);
        pp_json_text(json, "end", pp_event_name(shot.legs[n].end));
        pp_json_end_object(json);
    }
    pp_json_end_array(json);
    return true;
}

/// A shoulder counts only where a body has room, or it would show through the wall that it is in.
static bool is_seen(const pp_scene *scene, const pp_looker *viewer, pp_vec2 at)
{
    pp_looker target = {.type = viewer->type};
    if (!stand(&scene->level->terrain, at, viewer->at.z, &target.at) ||
        !pp_sees(scene, viewer, &target))
        return false;
    const pp_mover mover = {scene, viewer->type, PP_NONE};
    return pp_sees_point(scene, viewer, pp_at_height(at, target.at.z + viewer->type->eye)) ||
           pp_place_fit(&mover, (pp_place){at, true, target.at.z}).kind == PP_FITS;
}

static void write_sight(pp_json *json, const pp_scene *scene, const pp_looker *viewer)
{
    const pp_terrain *terrain = &scene->level->terrain;
    const pp_vec2 at = pp_plan(viewer->at);
    const pp_squares tiles = pp_squares_under(pp_box_around(at, at, viewer->type->sight), 16,
                                              terrain->width, terrain->height);
    const pp_vec2 corner = {tiles.first_x * PP_ONE, tiles.first_y * PP_ONE};
    const pp_vec2 size =
        pp_sub2((pp_vec2){(tiles.last_x + 1) * PP_ONE, (tiles.last_y + 1) * PP_ONE}, corner);
    pp_fixed cell = FINEST_CELL;
    while (pp_max(size.x, size.y) > MOST_CELLS * cell) cell += FINEST_CELL;
    pp_json_vec2(json, "at", corner);
    pp_json_fixed(json, "cell", cell);
    pp_json_begin_array(json, "rows");
    for (pp_fixed y = cell / 2; y < size.y; y += cell) {
        char row[MOST_CELLS + 1] = "";
        for (pp_fixed x = cell / 2; x < size.x; x += cell)
            row[x / cell] = is_seen(scene, viewer, pp_add2(corner, (pp_vec2){x, y})) ? '1' : '0';
        pp_json_text(json, NULL, row);
    }
    pp_json_end_array(json);
}

bool pp_preview_sight(const pp_preview *preview, pp_json *json, pp_arena *arena, pp_error *error)
{
    (void)arena;
    pp_unit_type type;
    pp_looker viewer = {.type = &type, .aim = pp_angle_of(pp_sub2(preview->to, preview->from))};
    if (!place_unit(preview, &type, &viewer.at, error)) return false;
    write_sight(json, preview->scene, &viewer);
    return true;
}

bool pp_preview_path(const pp_preview *preview, pp_json *json, pp_arena *arena, pp_error *error)
{
    const pp_level *level = preview->scene->level;
    const pp_route_end ends[2] = {
        {pp_floor(preview->from.x), pp_floor(preview->from.y), preview->from_z},
        {pp_floor(preview->to.x), pp_floor(preview->to.y), preview->to_z}};
    pp_unit_type type;
    pp_tile_route route;
    if (!pp_choose_unit(level->rules, preview->unit, &type, error) ||
        !pp_route_find(&route, preview->scene, &type, ends, arena, error))
        return false;
    pp_json_int(json, "steps", route.steps);
    pp_json_fixed(json, "cost", route.cost);
    pp_json_begin_array(json, "points");
    for (int32_t n = 0; n <= route.steps; n++)
        pp_json_vec2(json, NULL, pp_solid_centre(&level->terrain.solids[route.nodes[n]]));
    pp_json_end_array(json);
    return true;
}
