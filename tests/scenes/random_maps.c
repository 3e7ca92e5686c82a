#include "tests/scenes/random_maps.h"

static pp_fixed snapped(pp_fixed value)
{
    return value / PP_HALF * PP_HALF;
}

static pp_vec2 maybe_snapped(pp_random *random, pp_vec2 point)
{
    return pp_random_chance(random, 50) ? (pp_vec2){snapped(point.x), snapped(point.y)} : point;
}

pp_vec2 pp_random_point(pp_random *random, const pp_map *map)
{
    const pp_fixed x = pp_random_between(random, PP_HALF, map->width * PP_ONE - 1);
    const pp_fixed y = pp_random_between(random, PP_HALF, map->height * PP_ONE - 1);
    return maybe_snapped(random, (pp_vec2){x, y});
}

pp_angle pp_random_heading(pp_random *random)
{
    const pp_angle heading = (pp_angle)pp_random_next(random);
    return pp_random_chance(random, 30) ? heading & 0xe0000000 : heading;
}

static pp_rect random_rect(pp_random *random, const pp_map *map)
{
    const int32_t i = pp_random_between(random, 0, map->width - 1);
    const int32_t j = pp_random_between(random, 0, map->height - 1);
    const int32_t width = pp_random_between(random, 1, pp_min(5, map->width - i));
    return (pp_rect){i, j, width, pp_random_between(random, 1, pp_min(5, map->height - j))};
}

static pp_fixed quarters(pp_random *random, int32_t low, int32_t high)
{
    return pp_random_between(random, low, high) * (PP_ONE / 4);
}

static pp_vec2 random_slope(pp_random *random, bool slopes)
{
    if (!slopes || pp_random_chance(random, 55)) return (pp_vec2){0, 0};
    const pp_fixed main = quarters(random, -6, 6);
    const pp_fixed cross =
        pp_random_chance(random, 25) ? pp_random_between(random, -PP_HALF, PP_HALF) : 0;
    return pp_random_chance(random, 50) ? (pp_vec2){main, cross} : (pp_vec2){cross, main};
}

void pp_add_random_terrain(pp_stage *stage, pp_random *random, int32_t count, bool slopes)
{
    for (int32_t n = 0; n < count; n++) {
        const pp_rect area = random_rect(random, &stage->map);
        const int32_t kind = pp_random_between(random, 0, 19);
        if (kind < 5 && stage->map.platform_count < PP_MAX_STOREYS) {
            const pp_fixed bottom = quarters(random, 0, 9);
            pp_platform *platform =
                pp_stage_platform(stage, area, bottom, bottom + quarters(random, 0, 2));
            platform->slope = random_slope(random, slopes);
            continue;
        }
        pp_tile_patch *patch = pp_stage_tiles(stage, area, quarters(random, -3, 7));
        patch->slope = random_slope(random, slopes);
        if (pp_random_chance(random, 30)) patch->cost = quarters(random, 2, 20);
        if (kind < 17) continue;
        patch->kind = kind == 19 ? PP_TILE_VOID : PP_TILE_BLOCKED;
        patch->area.width = 1;
    }
}

static void draw_traits(pp_random *random, pp_wall_traits *traits)
{
    traits->surface = (pp_surface)pp_random_between(random, 0, 2);
    if (pp_random_chance(random, 30)) traits->top = quarters(random, 1, 10);
    if (pp_random_chance(random, 15)) traits->bottom = pp_min(quarters(random, 0, 8), traits->top);
    if (pp_random_chance(random, 20)) traits->cover = pp_random_between(random, 0, PP_WHOLE);
    if (pp_random_chance(random, 20)) traits->strength = pp_random_between(random, 1, 40);
    traits->see_through = pp_random_chance(random, 15);
    traits->shoot_through = pp_random_chance(random, 15);
    traits->walk_through = pp_random_chance(random, 15);
    traits->filled = pp_random_chance(random, 50);
    traits->door = pp_random_chance(random, 15);
    traits->open = traits->door && pp_random_chance(random, 40);
}

static pp_wall *add_random_shape(pp_stage *stage, pp_random *random, pp_vec2 start)
{
    if (pp_random_chance(random, 20)) return pp_stage_circle(stage, start, quarters(random, 1, 12));
    pp_vec2 points[4] = {start};
    const int32_t count = pp_random_between(random, 2, 4);
    for (int32_t n = 1; n < count; n++) {
        const pp_dir2 direction = pp_direction_of(pp_random_heading(random));
        const pp_vec2 span =
            pp_along2(direction, pp_random_between(random, PP_ONE / 8, 6 * PP_ONE));
        points[n] = maybe_snapped(random, pp_add2(points[n - 1], span));
    }
    return pp_stage_polyline(stage, points, count);
}

void pp_add_random_walls(pp_stage *stage, pp_random *random, int32_t count)
{
    for (int32_t n = 0; n < count; n++) {
        pp_wall *wall = add_random_shape(stage, random, pp_random_point(random, &stage->map));
        draw_traits(random, &wall->traits);
    }
}

static void make_reflective(pp_random *random, pp_wall *wall)
{
    wall->traits.surface = pp_random_chance(random, 75) ? PP_SURFACE_SMOOTH : PP_SURFACE_ROUGH;
    wall->traits.scatter = pp_random_between(random, 0, PP_WHOLE);
    wall->traits.speed_loss = 0;
}

/// One corner in each slice of a turn, at very different distances, which gives sharp spikes.
static void draw_corners(pp_room *room, pp_random *random)
{
    const bool square = pp_random_chance(random, 20);
    room->corner_count = square ? 4 : pp_random_between(random, 5, PP_MOST_ROOM_CORNERS);
    const uint32_t slice = UINT32_MAX / (uint32_t)room->corner_count + 1;
    const pp_fixed size = pp_random_between(random, 3 * PP_ONE, 18 * PP_ONE);
    for (int32_t n = 0; n < room->corner_count; n++) {
        const pp_angle within =
            square ? slice / 2 : (pp_angle)pp_random_between(random, 0, (int32_t)(slice / 2));
        const pp_fixed distance = square ? size : pp_random_between(random, 3 * PP_ONE, size);
        pp_vec2 offset = pp_along2(pp_direction_of(slice * (uint32_t)n + within), distance);
        if (square || pp_random_chance(random, 50))
            offset = (pp_vec2){snapped(offset.x), snapped(offset.y)};
        room->corners[n] = pp_add2(room->centre, offset);
    }
}

static void add_outline(pp_stage *stage, pp_random *random, const pp_room *room)
{
    for (int32_t first = 0; first < room->corner_count;) {
        const int32_t segments = pp_random_between(random, 1, room->corner_count - first);
        pp_vec2 points[PP_MOST_ROOM_CORNERS + 1];
        for (int32_t n = 0; n <= segments; n++)
            points[n] = room->corners[(first + n) % room->corner_count];
        make_reflective(random, pp_stage_polyline(stage, points, segments + 1));
        first += segments;
    }
}

pp_room pp_add_random_room(pp_stage *stage, pp_random *random)
{
    pp_room room = {.centre = {PP_ROOM_MAP_SIDE * PP_HALF, PP_ROOM_MAP_SIDE * PP_HALF}};
    if (pp_random_chance(random, 15)) {
        room.radius = pp_random_between(random, PP_ONE, 18 * PP_ONE);
        make_reflective(random, pp_stage_circle(stage, room.centre, room.radius));
    } else {
        draw_corners(&room, random);
        add_outline(stage, random, &room);
    }
    for (int32_t extras = pp_random_between(random, 0, 8); extras > 0; extras--) {
        pp_vec2 start = pp_random_point(random, &stage->map);
        if (room.corner_count > 0 && pp_random_chance(random, 50))
            start = room.corners[pp_random_between(random, 0, room.corner_count - 1)];
        pp_wall *wall = add_random_shape(stage, random, start);
        make_reflective(random, wall);
        if (pp_random_chance(random, 25)) wall->traits.cover = PP_WHOLE / 2;
        if (pp_random_chance(random, 25)) wall->traits.top = PP_TILES(0.7);
    }
    return room;
}

bool pp_room_holds(const pp_room *room, pp_vec2 point)
{
    if (room->corner_count == 0)
        return pp_distance_squared(point, room->centre) < pp_square(room->radius);
    bool inside = false;
    for (int32_t n = 0; n < room->corner_count; n++) {
        const pp_vec2 a = pp_sub2(room->corners[n], point);
        const pp_vec2 b = pp_sub2(room->corners[(n + 1) % room->corner_count], point);
        const int64_t turn = pp_cross2(a, b);
        if (turn == 0 && pp_dot2(a, b) <= 0) return false;
        if ((a.y > 0) != (b.y > 0) && (turn > 0) == (b.y > 0)) inside = !inside;
    }
    return inside;
}
