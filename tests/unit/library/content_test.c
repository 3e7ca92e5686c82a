#include "common/content/content.h"
#include "protocol/content_codec.h"
#include "tests/unit/library/table.h"

#include <math.h>

TestSuite(content, .fini = pp_table_close);

Test(content, the_map_has_its_size_and_its_place_in_the_level)
{
    parapet_map map;
    cr_assert(parapet_get_map(pp_table_join(NULL), &map, sizeof map));
    cr_assert_str_eq(map.name, "Yard");
    cr_assert_str_eq(map.image, "");
    cr_assert(map.width == 24 && map.height == 12 && map.wall_count == 2);
    cr_assert(map.origin_x == -3 && map.origin_y == 7.5 && map.tile_size == 2 && map.z_up);
}

Test(content, each_tile_is_a_column_of_solids)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_solid solid;
    cr_assert(parapet_get_solid(client, 20, 0, 0, &solid, sizeof solid));
    cr_assert(!solid.walkable && solid.top == INFINITY && solid.bottom == -INFINITY);
    cr_assert_not(parapet_get_solid(client, 21, 0, 0, &solid, sizeof solid));
    cr_assert(parapet_get_solid(client, 22, 0, 0, &solid, sizeof solid));
    cr_assert(solid.walkable && solid.top == 0.25F && solid.cost == 3);
    cr_assert(solid.slope_x == 0.5F && solid.slope_y == -0.25F);
    cr_assert_str_eq(solid.modifier, "mud");
    cr_assert(parapet_get_solid(client, 23, 0, 1, &solid, sizeof solid));
    cr_assert(solid.bottom == 2.25F && solid.top == 2.5F && !solid.modifier[0]);
    cr_assert_not(parapet_get_solid(client, 23, 0, 2, &solid, sizeof solid));
    cr_assert_not(parapet_get_solid(client, 24, 0, 0, &solid, sizeof solid));
    cr_assert_not(parapet_get_solid(client, 0, 0, -1, &solid, sizeof solid));
}

Test(content, a_wall_is_a_polyline_or_a_circle)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_wall wall;
    parapet_point point;
    cr_assert(parapet_get_wall(client, 0, &wall, sizeof wall));
    cr_assert_str_eq(wall.id, "gate");
    cr_assert_str_eq(wall.material, "oak");
    cr_assert(wall.point_count == 2 && wall.door && !wall.open && wall.strength == 30);
    cr_assert(wall.surface == PARAPET_SURFACE_ROUGH && wall.cover == 1 && wall.top == INFINITY);
    cr_assert(parapet_get_wall_point(client, 0, 1, &point) && point.x == 1.75F && point.y == 6);
    cr_assert_not(parapet_get_wall_point(client, 0, 2, &point));

    cr_assert(parapet_get_wall(client, 1, &wall, sizeof wall));
    cr_assert(wall.point_count == 0 && wall.centre_x == 18 && wall.centre_y == 10);
    cr_assert(wall.radius == 0.5F && wall.top == 1 && wall.cover == 0.75F && wall.strength == -1);
    cr_assert_not(parapet_get_wall(client, 2, &wall, sizeof wall));
}

Test(content, the_rules_are_as_their_file_has_them)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_rules rules;
    cr_assert(parapet_get_rules(client, &rules, sizeof rules));
    cr_assert(rules.tick_rate == 60 && rules.squad_size == 2 && !rules.fog);
    cr_assert(rules.score_limit == 7 && rules.time_limit == 90);
    cr_assert(rules.unit_type_count == 1 && rules.weapon_count == 4);

    parapet_unit_type type;
    cr_assert(parapet_get_unit_type(client, 0, &type, sizeof type));
    cr_assert_str_eq(type.name, "soldier");
    cr_assert(type.speed == 4 && type.hp == 80 && type.radius == 0.25F && type.weapon_count == 3);
    cr_assert_eq(parapet_unit_type_weapon(client, 0, 0), GRENADE);
    cr_assert_eq(parapet_unit_type_weapon(client, 0, 3), PARAPET_NONE);

    parapet_weapon weapon;
    cr_assert(parapet_get_weapon(client, RIFLE, &weapon, sizeof weapon));
    cr_assert(weapon.damage == 20 && weapon.cooldown == 0.5F && weapon.range == 30);
    cr_assert(parapet_get_weapon(client, RACKET, &weapon, sizeof weapon));
    cr_assert_str_eq(weapon.name, "racket");
    cr_assert(weapon.kind == PARAPET_WEAPON_SECTOR && weapon.range == 2 && weapon.angle == 100);
    cr_assert_eq(parapet_find_weapon(client, "sword"), SWORD);
    cr_assert_eq(parapet_find_weapon(client, "spoon"), PARAPET_NONE);
}

Test(content, a_region_is_a_polygon_or_a_circle)
{
    parapet_client *client = pp_table_join(NULL);
    parapet_region region;
    parapet_point point;
    cr_assert(parapet_get_region(client, 0, &region, sizeof region));
    cr_assert_str_eq(region.name, "home");
    cr_assert(region.rectangle && region.team == 0 && region.point_count == 4);
    cr_assert(region.centre_x == 2.5F && region.centre_y == 4 && region.top == INFINITY);
    const float corners[4][2] = {{1, 2}, {4, 2}, {4, 6}, {1, 6}};
    for (int32_t n = 0; n < 4; n++)
        cr_assert(parapet_get_region_point(client, 0, n, &point) && point.x == corners[n][0] &&
                  point.y == corners[n][1]);

    cr_assert(parapet_get_region(client, 1, &region, sizeof region));
    cr_assert(region.point_count == 0 && region.radius == 2 && region.centre_x == 9);
    cr_assert(region.bottom == 1 && region.team == PARAPET_NONE);
    cr_assert(parapet_get_region_point(client, 2, 2, &point) && point.x == 12 && point.y == 3);
    cr_assert_not(parapet_get_region_point(client, 2, 3, &point));
    cr_assert_not(parapet_get_region(client, 3, &region, sizeof region));
}

enum { ROOM = 64 * 1024 };

static pp_source as_file(const char *json)
{
    static char text[ROOM];
    const int size = snprintf(text, sizeof text, "{\"parapet\": 1, %s", json + 1);
    return (pp_source){.path = "text", .bytes = text, .size = (size_t)size};
}

Test(content, the_json_has_the_defaults_and_loads_as_the_same_game)
{
    pp_rig *rig = pp_table_open("examples/deathmatch/map.json", "examples/deathmatch/rules.json");
    parapet_client *client = pp_table_join(NULL);
    ASSERT_SAYS(parapet_rules_json(client), "\"tick_rate\":60");
    ASSERT_SAYS(parapet_rules_json(client), "\"name\":\"shaft\"");
    pp_map map;
    pp_rules rules;
    pp_error error;
    cr_assert(pp_map_load(as_file(parapet_map_json(client)), &rig->arena, &map, &error) &&
                  pp_rules_load(as_file(parapet_rules_json(client)), &rig->arena, &rules, &error),
              "%s", error.message);
    static uint8_t got[2][ROOM], wanted[2][ROOM];
    cr_assert_eq(pp_map_encode(&map, got[0], ROOM), pp_map_encode(&rig->map, wanted[0], ROOM));
    cr_assert_eq(pp_rules_encode(&rules, got[1], ROOM),
                 pp_rules_encode(&rig->rules, wanted[1], ROOM));
    cr_assert_arr_eq(got, wanted, sizeof got);
    cr_assert_str_empty(parapet_map_json(NULL));
}
