#include "client/library/handle.h"
#include "client/library/units.h"
#include "common/model/region.h"

_Static_assert((int)PARAPET_SURFACE_SMOOTH == PP_SURFACE_SMOOTH &&
                   (int)PARAPET_SURFACE_ROUGH == PP_SURFACE_ROUGH,
               "surfaces pass as they are");

parapet_bool parapet_get_map(parapet_client *client, parapet_map *map, size_t size)
{
    const pp_scene *scene = pp_handle_scene(client);
    if (!scene) return false;
    const pp_map *its = scene->level->map;
    const parapet_map ours = {.origin_x = (double)its->frame.origin[0] / PP_FRAME_UNIT,
                              .origin_y = (double)its->frame.origin[1] / PP_FRAME_UNIT,
                              .tile_size = (double)its->frame.tile_size / PP_FRAME_UNIT,
                              .name = its->name,
                              .image = its->image.file,
                              .pixels_per_tile = pp_to_float(its->image.pixels_per_tile),
                              .z_up = its->frame.up == PP_UP_Z,
                              .width = its->width,
                              .height = its->height,
                              .wall_count = its->wall_count,
                              .edition = client->edition};
    return PP_HAND_OVER(map, size, ours);
}

parapet_bool parapet_get_solid(parapet_client *client, int32_t i, int32_t j, int32_t n,
                               parapet_solid *solid, size_t size)
{
    const pp_scene *scene = pp_handle_scene(client);
    if (!scene || n < 0 || !pp_terrain_has_tile(&scene->level->terrain, i, j)) return false;
    const pp_level *level = scene->level;
    const pp_solid *its = pp_column(&level->terrain, i, j);
    for (; its && n > 0; n--) its = pp_solid_above(&level->terrain, its);
    if (!its) return false;
    const parapet_solid ours = {
        .modifier = its->modifier == PP_NONE ? "" : level->map->modifiers[its->modifier].name,
        .bottom = pp_to_height(its->bottom),
        .top = pp_to_height(its->top),
        .slope_x = pp_to_float(its->slope.x),
        .slope_y = pp_to_float(its->slope.y),
        .cost = pp_to_float(its->cost),
        .walkable = pp_solid_is_storey(its)};
    return PP_HAND_OVER(solid, size, ours);
}

static const pp_wall *wall_at(const pp_scene *scene, int32_t index)
{
    const pp_map *map = scene ? scene->level->map : NULL;
    return map && pp_is_index(index, map->wall_count) ? &map->walls[index] : NULL;
}

parapet_bool parapet_get_wall(parapet_client *client, int32_t index, parapet_wall *wall,
                              size_t size)
{
    const pp_scene *scene = pp_handle_scene(client);
    const pp_wall *its = wall_at(scene, index);
    if (!its) return false;
    const pp_material *materials = scene->level->map->materials;
    const pp_wall_traits *traits = &its->traits;
    const parapet_wall ours = {.id = its->id,
                               .material =
                                   its->material == PP_NONE ? "" : materials[its->material].name,
                               .point_count = its->point_count,
                               .closed = its->closed,
                               .filled = traits->filled,
                               .centre_x = pp_to_float(its->centre.x),
                               .centre_y = pp_to_float(its->centre.y),
                               .radius = pp_to_float(its->radius),
                               .bottom = pp_to_height(traits->bottom),
                               .top = pp_to_height(traits->top),
                               .surface = (parapet_surface)traits->surface,
                               .cover = (float)traits->cover / PP_WHOLE,
                               .see_through = traits->see_through,
                               .shoot_through = traits->shoot_through,
                               .walk_through = traits->walk_through,
                               .door = traits->door,
                               .open = scene->walls[index].open,
                               .strength = scene->walls[index].strength};
    return PP_HAND_OVER(wall, size, ours);
}

parapet_bool parapet_get_wall_point(parapet_client *client, int32_t wall, int32_t n,
                                    parapet_point *point)
{
    const pp_wall *its = wall_at(pp_handle_scene(client), wall);
    if (!its || !pp_is_index(n, its->point_count) || !point) return false;
    *point = pp_to_point((pp_vec3){its->points[n].x, its->points[n].y, 0});
    return true;
}

static const pp_region *region_at(parapet_client *client, int32_t index)
{
    const pp_scene *scene = pp_handle_scene(client);
    const pp_map *map = scene ? scene->level->map : NULL;
    return map && pp_is_index(index, map->region_count) ? &map->regions[index] : NULL;
}

static int32_t corner_count(const pp_region *region)
{
    return region->has_area ? 4 : region->point_count;
}

parapet_bool parapet_get_region(parapet_client *client, int32_t index, parapet_region *region,
                                size_t size)
{
    const pp_region *its = region_at(client, index);
    if (!its) return false;
    const pp_vec2 middle = pp_region_middle(its);
    const parapet_region ours = {.name = its->name,
                                 .team = its->team,
                                 .point_count = corner_count(its),
                                 .centre_x = pp_to_float(middle.x),
                                 .centre_y = pp_to_float(middle.y),
                                 .radius = pp_to_float(its->radius),
                                 .bottom = pp_to_height(its->bottom),
                                 .top = pp_to_height(its->top),
                                 .rectangle = its->has_area};
    return PP_HAND_OVER(region, size, ours);
}

static pp_vec2 corner_of(pp_rect area, int32_t n)
{
    return (pp_vec2){(area.i + (n == 1 || n == 2) * area.width) * PP_ONE,
                     (area.j + (n >= 2) * area.height) * PP_ONE};
}

parapet_bool parapet_get_region_point(parapet_client *client, int32_t region, int32_t n,
                                      parapet_point *point)
{
    const pp_region *its = region_at(client, region);
    if (!its || !pp_is_index(n, corner_count(its)) || !point) return false;
    const pp_vec2 at = its->has_area ? corner_of(its->area, n) : its->points[n];
    *point = pp_to_point((pp_vec3){at.x, at.y, 0});
    return true;
}
