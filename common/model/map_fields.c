#include "common/base/decimal.h"
#include "common/model/field.h"
#include "common/model/map.h"

enum { THOUSANDTH = PP_FIXED(1, 1000), MAX_TILES = PP_MAX_MAP_SIDE * PP_MAX_MAP_SIDE };

static const pp_catalog modifiers =
    PP_CATALOG("modifier", "modifiers", pp_map, modifiers, modifier_count, pp_modifier);
static const pp_catalog materials =
    PP_CATALOG("material", "materials", pp_map, materials, material_count, pp_material);

static bool check_area(pp_rect area, const pp_map *map, pp_error *error)
{
    if (area.i + area.width <= map->width && area.j + area.height <= map->height) return true;
    return pp_fail(error, PP_INVALID,
                   "at: it reaches tile [%d, %d], and the map's last is [%d, %d]; move it, make it "
                   "smaller or enlarge the map",
                   (int)(area.i + area.width - 1), (int)(area.j + area.height - 1),
                   (int)map->width - 1, (int)map->height - 1);
}

static bool check_heights(pp_fixed bottom, pp_fixed top, pp_error *error)
{
    if (bottom <= top) return true;
    return pp_fail(error, PP_INVALID, "bottom: %s is above the top, %s; heights rise upwards",
                   pp_decimal_exact(bottom, PP_ONE).text, pp_decimal_exact(top, PP_ONE).text);
}

static bool check_radius(pp_fixed radius, pp_error *error)
{
    if (radius > 0) return true;
    return pp_fail(error, PP_INVALID, "circle: the radius is %s; give one above 0",
                   pp_decimal_exact(radius, PP_ONE).text);
}

// clang-format off
#define AREA_FIELDS(owner) \
    {PP_FIELD("at", TUPLE, owner, area.i, "The rectangle's top left tile."), \
     PP_PAIR("[i, j]"), PP_RANGE(wholes, 0, PP_MAX_MAP_SIDE - 1), .required = true}, \
    {PP_FIELD("size", TUPLE, owner, area.width, "Its size in tiles, all on the map."), \
     PP_PAIR("[width, height]"), PP_RANGE(wholes, 1, PP_MAX_MAP_SIDE)}

#define SURFACE_FIELDS(owner) \
    {PP_FIELD("slope", TUPLE, owner, slope, "The rise per tile along x and along y."), \
     PP_PAIR("[x, y]"), PP_COORDINATE}, \
    {PP_FIELD("cost", NUMBER, owner, cost, "What a path pays to enter a tile."), \
     PP_LENGTH_FROM(THOUSANDTH)}, \
    {PP_FIELD("modifier", REFERENCE, owner, modifier, "Acts on bodies that stand here."), \
     .catalog = &modifiers, PP_OR_NULL(PP_NONE)}

#define TRAIT_FIELDS(owner) \
    {PP_FIELD("bottom", NUMBER, owner, traits.bottom, "Its lowest height; null is unlimited."), \
     PP_COORDINATE, PP_OR_NULL(PP_NO_BOTTOM)}, \
    {PP_FIELD("top", NUMBER, owner, traits.top, "Its greatest height; null is unlimited."), \
     PP_COORDINATE, PP_OR_NULL(PP_NO_TOP)}, \
    {PP_FIELD("surface", CHOICE, owner, traits.surface, "What becomes of a shot that it stops."), \
     .choices = surfaces}, \
    {PP_FIELD("scatter", NUMBER, owner, traits.scatter, "How much a rough bounce's angle varies."), \
     PP_PERCENTAGE}, \
    {PP_FIELD("speed_loss", NUMBER, owner, traits.speed_loss, "The speed a rough bounce takes."), \
     PP_PERCENTAGE}, \
    {PP_FIELD("cover", NUMBER, owner, traits.cover, "The share of shots that it stops."), \
     PP_PERCENTAGE}, \
    {PP_FIELD("strength", NUMBER, owner, traits.strength, \
              "The weapon power that destroys it; null is unbreakable."), \
     PP_RANGE(wholes, 1, PP_MAX_POINTS), PP_OR_NULL(PP_UNBREAKABLE)}, \
    {PP_FIELD("see_through", BOOL, owner, traits.see_through, "Sight passes.")}, \
    {PP_FIELD("shoot_through", BOOL, owner, traits.shoot_through, "Shots and blows pass.")}, \
    {PP_FIELD("walk_through", BOOL, owner, traits.walk_through, "Bodies pass.")}, \
    {PP_FIELD("filled", BOOL, owner, traits.filled, "A circle also blocks sight inside itself.")}, \
    {PP_FIELD("door", BOOL, owner, traits.door, "Units can open and close it.")}, \
    {PP_FIELD("open", BOOL, owner, traits.open, "A door starts open.")}
// clang-format on

static const char *const tile_kinds[] = {"floor", "blocked", "void", NULL};
static const char *const surfaces[] = {"absorb", "smooth", "rough", NULL};

static const pp_field tile_fields[] = {
    AREA_FIELDS(pp_tile_patch),
    {PP_FIELD("kind", CHOICE, pp_tile_patch, kind, "Blocked is solid; void has no floor."),
     .choices = tile_kinds},
    {PP_FIELD("height", NUMBER, pp_tile_patch, height, "The floor at the rectangle's centre."),
     PP_COORDINATE, .derived = "the map's ground"},
    SURFACE_FIELDS(pp_tile_patch),
};

static void start_tile(void *item, pp_scope scope)
{
    const pp_map *map = scope.root;
    *(pp_tile_patch *)item = (pp_tile_patch){
        .area = {0, 0, 1, 1}, .height = map->ground, .cost = PP_ONE, .modifier = PP_NONE};
}

static bool check_tile(const void *item, pp_scope scope, pp_error *error)
{
    return check_area(((const pp_tile_patch *)item)->area, scope.root, error);
}

static const pp_field platform_fields[] = {
    AREA_FIELDS(pp_platform),
    {PP_FIELD("bottom", NUMBER, pp_platform, bottom, "Its underside at the centre."), PP_COORDINATE,
     .required = true},
    {PP_FIELD("top", NUMBER, pp_platform, top, "Its surface at the centre."), PP_COORDINATE,
     .required = true},
    SURFACE_FIELDS(pp_platform),
};

static void start_platform(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_platform *)item = (pp_platform){.area = {0, 0, 1, 1}, .cost = PP_ONE, .modifier = PP_NONE};
}

static bool check_platform(const void *item, pp_scope scope, pp_error *error)
{
    const pp_platform *platform = item;
    return check_area(platform->area, scope.root, error) &&
           check_heights(platform->bottom, platform->top, error);
}

static const pp_field modifier_fields[] = {
    {PP_FIELD("name", TEXT, pp_modifier, name, "Its name."), .required = true},
    {PP_FIELD("speed_factor", NUMBER, pp_modifier, speed_factor, "Scales walking speed."),
     PP_LENGTH_FROM(0)},
    {PP_FIELD("damage_per_second", NUMBER, pp_modifier, damage_per_second,
              "Harms who stands here."),
     PP_LENGTH_FROM(0)},
    {PP_FIELD("defense", NUMBER, pp_modifier, defense, "Taken off weapon damage."), PP_PERCENTAGE},
};

static void start_modifier(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_modifier *)item = (pp_modifier){.name = "", .speed_factor = PP_ONE};
}

static const pp_field material_fields[] = {
    {PP_FIELD("name", TEXT, pp_material, name, "Its name."), .required = true},
    TRAIT_FIELDS(pp_material),
};

static void start_material(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_material *)item = (pp_material){"", pp_default_wall_traits()};
}

static bool check_material(const void *item, pp_scope scope, pp_error *error)
{
    (void)scope;
    const pp_material *material = item;
    return check_heights(material->traits.bottom, material->traits.top, error);
}

static void inherit_material(void *item, pp_scope scope)
{
    pp_wall *wall = item;
    const pp_map *map = scope.root;
    if (wall->material != PP_NONE) wall->traits = map->materials[wall->material].traits;
}

_Static_assert(offsetof(pp_wall, radius) == offsetof(pp_wall, centre) + sizeof(pp_vec2),
               "a circle is read as three numbers in a row");

static const pp_field wall_fields[] = {
    {PP_FIELD("id", TEXT, pp_wall, id, "Names it in events; no two are the same."), .unique = true,
     .indexed = true, .derived = "its index"},
    {PP_FIELD("material", REFERENCE, pp_wall, material, "Gives the defaults of its other fields."),
     .catalog = &materials, PP_OR_NULL(PP_NONE), .then = inherit_material},
    {PP_FIELD("points", POINTS, pp_wall, points, "A polyline. A wall has this or a circle."),
     PP_PAIR("[x, y]"), PP_COORDINATE, .count_offset = offsetof(pp_wall, point_count),
     .most = PP_MAX_SEGMENTS + 1},
    {PP_FIELD("closed", BOOL, pp_wall, closed, "Joins the polyline's ends.")},
    {PP_FIELD("circle", TUPLE, pp_wall, centre, "A circle, with a radius above 0."), .arity = 3,
     .shape = "[x, y, radius]", PP_COORDINATE, .derived = "none"},
    TRAIT_FIELDS(pp_wall),
};

static void start_wall(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_wall *)item = (pp_wall){.id = "", .material = PP_NONE, .traits = pp_default_wall_traits()};
}

static bool check_wall(const void *item, pp_scope scope, pp_error *error)
{
    (void)scope;
    const pp_wall *wall = item;
    const bool circle = wall->radius != 0 || !pp_is_zero2(wall->centre);
    if (circle == (wall->point_count > 0))
        return pp_fail(error, PP_INVALID, "points: the wall has %s; give \"points\" or \"circle\"",
                       circle ? "two shapes" : "no shape");
    return (!circle || check_radius(wall->radius, error)) &&
           check_heights(wall->traits.bottom, wall->traits.top, error);
}

static const pp_field spawn_fields[] = {
    {PP_FIELD("team", NUMBER, pp_spawn, team, "The team that starts here; null is any."),
     PP_RANGE(wholes, 0, PP_MAX_TEAMS - 1), PP_OR_NULL(PP_NONE)},
    PP_PLACE_FIELDS(pp_spawn),
};

static void start_spawn(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_spawn *)item = (pp_spawn){.team = PP_NONE};
}

static const pp_field prop_fields[] = {
    {PP_FIELD("type", TEXT, pp_prop, type, "A unit type. Rules without it leave the prop out."),
     .required = true},
    PP_PLACE_FIELDS(pp_prop),
};

static void start_prop(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_prop *)item = (pp_prop){.type = ""};
}

_Static_assert(offsetof(pp_region, radius) == offsetof(pp_region, centre) + sizeof(pp_vec2),
               "a circle is read as three numbers in a row");

static const pp_field region_fields[] = {
    {PP_FIELD("name", TEXT, pp_region, name, "Names it to game modes; no two are the same."),
     .unique = true, .required = true},
    {PP_FIELD("team", NUMBER, pp_region, team, "The team whose colour it has; null is none."),
     PP_RANGE(wholes, 0, PP_MAX_TEAMS - 1), PP_OR_NULL(PP_NONE)},
    {PP_FIELD("at", TUPLE, pp_region, area.i, "A rectangle's top left tile."), PP_PAIR("[i, j]"),
     PP_RANGE(wholes, 0, PP_MAX_MAP_SIDE - 1), .given_offset = offsetof(pp_region, has_area),
     .derived = "none"},
    {PP_FIELD("size", TUPLE, pp_region, area.width, "The rectangle's size in tiles."),
     PP_PAIR("[width, height]"), PP_RANGE(wholes, 1, PP_MAX_MAP_SIDE)},
    {PP_FIELD("points", POINTS, pp_region, points, "A polygon's corners, three or more."),
     PP_PAIR("[x, y]"), PP_COORDINATE, .count_offset = offsetof(pp_region, point_count),
     .most = PP_MAX_REGION_POINTS},
    {PP_FIELD("circle", TUPLE, pp_region, centre, "A circle, with a radius above 0."), .arity = 3,
     .shape = "[x, y, radius]", PP_COORDINATE, .derived = "none"},
    {PP_FIELD("bottom", NUMBER, pp_region, bottom, "The lowest feet in it; null is unlimited."),
     PP_COORDINATE, PP_OR_NULL(PP_NO_BOTTOM)},
    {PP_FIELD("top", NUMBER, pp_region, top, "The highest feet in it; null is unlimited."),
     PP_COORDINATE, PP_OR_NULL(PP_NO_TOP)},
};

static void start_region(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_region *)item = (pp_region){.name = "",
                                     .team = PP_NONE,
                                     .area = {0, 0, 1, 1},
                                     .bottom = PP_NO_BOTTOM,
                                     .top = PP_NO_TOP};
}

static bool check_region(const void *item, pp_scope scope, pp_error *error)
{
    const pp_region *region = item;
    const bool circle = region->radius != 0 || !pp_is_zero2(region->centre);
    const int shapes = region->has_area + (region->point_count > 0) + circle;
    if (shapes != 1)
        return pp_fail(error, PP_INVALID,
                       "at: the region has %s; give \"at\", \"points\" or \"circle\"",
                       shapes ? "more than one shape" : "no shape");
    if (!region->has_area && (region->area.width != 1 || region->area.height != 1))
        return pp_fail(error, PP_INVALID, "size: only a rectangle has one; leave it out");
    if (region->point_count == 2)
        return pp_fail(error, PP_INVALID, "points: two enclose nothing; give three or more");
    return (!circle || check_radius(region->radius, error)) &&
           check_area(region->area, scope.root, error) &&
           check_heights(region->bottom, region->top, error);
}

static const pp_field image_fields[] = {
    {PP_FIELD("file", TEXT, pp_map_image, file, "Relative to the map."), .required = true},
    {PP_FIELD("pixels_per_tile", NUMBER, pp_map_image, pixels_per_tile, "The image's scale."),
     PP_LENGTH_FROM(THOUSANDTH)},
};

static void start_image(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_map_image *)item = (pp_map_image){"", 64 * PP_ONE};
}

static const pp_record tile = {PP_RECORD("a tile entry", pp_tile_patch, tile_fields),
                               .start = start_tile, .check = check_tile},
                       platform = {PP_RECORD("a platform", pp_platform, platform_fields),
                                   .start = start_platform, .check = check_platform},
                       modifier = {PP_RECORD("a modifier", pp_modifier, modifier_fields),
                                   .start = start_modifier},
                       material = {PP_RECORD("a material", pp_material, material_fields),
                                   .start = start_material, .check = check_material},
                       wall = {PP_RECORD("a wall", pp_wall, wall_fields), .start = start_wall,
                               .check = check_wall},
                       spawn = {PP_RECORD("a spawn", pp_spawn, spawn_fields), .start = start_spawn},
                       prop = {PP_RECORD("a prop", pp_prop, prop_fields), .start = start_prop},
                       region = {PP_RECORD("a region", pp_region, region_fields),
                                 .start = start_region, .check = check_region},
                       image = {PP_RECORD("an image", pp_map_image, image_fields),
                                .start = start_image};

static const pp_quantity level_units = {PP_FRAME_UNIT, "a number"};
static const char *const up_axes[] = {"y", "z", NULL};
#define FARTHEST ((int64_t)PP_MAX_ORIGIN * PP_FRAME_UNIT)

static const pp_field map_fields[] = {
    {PP_FIELD("name", TEXT, pp_map, name, "What players see it called.")},
    {PP_FIELD("size", TUPLE, pp_map, width, "In tiles."), PP_PAIR("[width, height]"),
     PP_RANGE(wholes, 1, PP_MAX_MAP_SIDE), .required = true},
    {PP_FIELD("ground", NUMBER, pp_map, ground, "The floor's height to start with."),
     PP_COORDINATE},
    {PP_FIELD("origin", WIDE, pp_map, frame.origin, "The map's top left corner in its level."),
     PP_PAIR("[x, z]"), .quantity = &level_units, .min = -FARTHEST, .max = FARTHEST,
     .given_offset = offsetof(pp_map, frame.has_origin)},
    {PP_FIELD("tile_size", WIDE, pp_map, frame.tile_size, "A tile's side in the level's units."),
     .quantity = &level_units, .min = 1, .max = FARTHEST},
    {PP_FIELD("up", CHOICE, pp_map, frame.up, "The level's axis that points up."),
     .choices = up_axes},
    {PP_FIELD("image", OBJECT, pp_map, image, "A backdrop for clients."), .record = &image},
    {PP_FIELD("modifiers", LIST, pp_map, modifiers, "Effects of the ground, by name."),
     PP_LIST_OF(modifier, pp_map, modifier_count, PP_MAX_KINDS), .keyed = true},
    {PP_FIELD("materials", LIST, pp_map, materials, "Sets of wall properties, by name."),
     PP_LIST_OF(material, pp_map, material_count, PP_MAX_KINDS), .keyed = true},
    {PP_FIELD("terrain", REFERENCE, pp_map, terrain, "The material whose surface terrain has."),
     .catalog = &materials, PP_OR_NULL(PP_NONE)},
    {PP_FIELD("tiles", LIST, pp_map, tiles, "Rectangles of floor; later ones win."),
     PP_LIST_OF(tile, pp_map, tile_count, 2 * MAX_TILES)},
    {PP_FIELD("platforms", LIST, pp_map, platforms, "Solid slabs: bridges, roofs, storeys."),
     PP_LIST_OF(platform, pp_map, platform_count, PP_MAX_STOREYS *MAX_TILES)},
    {PP_FIELD("walls", LIST, pp_map, walls, "Outlines without thickness."),
     PP_LIST_OF(wall, pp_map, wall_count, PP_MAX_SEGMENTS)},
    {PP_FIELD("spawns", LIST, pp_map, spawns, "Where units enter; without any, the server picks."),
     PP_LIST_OF(spawn, pp_map, spawn_count, PP_MAX_BODIES)},
    {PP_FIELD("props", LIST, pp_map, props, "Bodies that nobody commands, put down each round."),
     PP_LIST_OF(prop, pp_map, prop_count, PP_MAX_BODIES)},
    {PP_FIELD("regions", LIST, pp_map, regions, "Named areas, for game modes."),
     PP_LIST_OF(region, pp_map, region_count, PP_MAX_REGIONS)},
};

/// As large as can be, so that a faulty size brings no faults of its own among the tiles.
static void start_map(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_map *)item = pp_default_map(PP_MAX_MAP_SIDE, PP_MAX_MAP_SIDE);
}

static bool check_map(const void *item, pp_scope scope, pp_error *error)
{
    (void)scope;
    const pp_map *map = item;
    long long segments = 0;
    for (int32_t n = 0; n < map->wall_count; n++) segments += pp_wall_segment_count(&map->walls[n]);
    if (segments <= PP_MAX_SEGMENTS) return true;
    return pp_fail(error, PP_OVER_LIMIT,
                   "walls: %lld segments are over the limit of %d segments; simplify the outlines",
                   segments, PP_MAX_SEGMENTS);
}

const pp_record pp_map_record = {PP_RECORD("a map", pp_map, map_fields), .start = start_map,
                                 .check = check_map};
