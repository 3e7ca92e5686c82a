// A map as its author wrote it, in integers. `pp_level` is the form that is played on.
//
// Whoever builds one from outside input holds it to the ranges stated here; nothing checks again.
// Lengths are within PP_MAX_LENGTH either way. Text is UTF-8 and never NULL.
#pragma once

#include "common/base/limits.h"
#include "common/base/vec.h"
#include "common/model/id.h"

/// A wall's `bottom` and `top` where it has none.
#define PP_NO_BOTTOM INT32_MIN
#define PP_NO_TOP INT32_MAX

/// A `strength` that nothing wears down.
enum { PP_UNBREAKABLE = -1 };

/// Whole tiles, at least one, all on the map.
typedef struct pp_rect {
    int32_t i, j, width, height;
} pp_rect;

typedef enum pp_tile_kind { PP_TILE_FLOOR, PP_TILE_BLOCKED, PP_TILE_VOID } pp_tile_kind;

/// Replaces a rectangle of the floor.
typedef struct pp_tile_patch {
    pp_rect area;
    pp_tile_kind kind;
    /// At the rectangle's centre.
    pp_fixed height;
    /// Rise per tile.
    pp_vec2 slope;
    /// Above zero.
    pp_fixed cost;
    /// In `pp_map.modifiers`, or PP_NONE.
    int32_t modifier;
} pp_tile_patch;

typedef struct pp_platform {
    pp_rect area;
    /// At the rectangle's centre; `bottom` is not above `top`.
    pp_fixed bottom, top;
    pp_vec2 slope;
    pp_fixed cost;
    int32_t modifier;
} pp_platform;

typedef struct pp_modifier {
    const char *name;
    /// Not negative.
    pp_fixed speed_factor, damage_per_second;
    pp_share defense;
} pp_modifier;

typedef enum pp_surface { PP_SURFACE_ABSORB, PP_SURFACE_SMOOTH, PP_SURFACE_ROUGH } pp_surface;

/// What a material or a wall is like.
typedef struct pp_wall_traits {
    /// `bottom` is not above `top`.
    pp_fixed bottom, top;
    pp_surface surface;
    pp_share scatter, speed_loss, cover;
    /// From 1 to PP_MAX_POINTS, or PP_UNBREAKABLE.
    int32_t strength;
    bool see_through, shoot_through, walk_through, filled, door, open;
} pp_wall_traits;

typedef struct pp_material {
    const char *name;
    pp_wall_traits traits;
} pp_material;

/// A polyline of two or more points or, with no points, a circle.
typedef struct pp_wall {
    const char *id;
    /// In `pp_map.materials`, or PP_NONE.
    int32_t material;
    /// The material's, with the wall's own fields applied.
    pp_wall_traits traits;
    pp_vec2 *points;
    int32_t point_count;
    bool closed;
    pp_vec2 centre;
    /// Above zero for a circle.
    pp_fixed radius;
} pp_wall;

/// Where a body is put.
typedef struct pp_place {
    pp_vec2 at;
    /// Without it, the body stands on the lowest storey.
    bool has_z;
    pp_fixed z;
} pp_place;

typedef struct pp_spawn {
    /// PP_NONE serves any team.
    int32_t team;
    pp_place place;
} pp_spawn;

/// A body that nobody commands, put down at the start of each round.
typedef struct pp_prop {
    /// The name of a unit type. Rules without that type leave the prop out.
    const char *type;
    pp_place place;
} pp_prop;

/// A polygon if it has points, a circle if it has a radius, and otherwise a rectangle of tiles.
typedef struct pp_region {
    const char *name;
    /// Whose it is, or PP_NONE. Only modes and pictures heed it.
    int32_t team;
    bool has_area;
    pp_rect area;
    pp_vec2 *points;
    int32_t point_count;
    pp_vec2 centre;
    pp_fixed radius;
    /// The heights of feet that count.
    pp_fixed bottom, top;
} pp_region;

typedef struct pp_map_image {
    /// Empty when the map has none.
    const char *file;
    pp_fixed pixels_per_tile;
} pp_map_image;

/// A frame counts in millionths of the level's unit, and its origin is within PP_MAX_ORIGIN units.
enum { PP_FRAME_UNIT = 1000000, PP_MAX_ORIGIN = 1000000000 };

typedef enum pp_up_axis { PP_UP_Y, PP_UP_Z } pp_up_axis;

/// Where the map lies in the level that it was made from. The simulation never reads it.
///
/// With s for `tile_size`, the map's (x, y, z) is the level's
///     (origin[0] + x s, z s, origin[1] + y s) when Y is up, and
///     (origin[0] + x s, origin[1] - y s, z s) when Z is.
typedef struct pp_map_frame {
    bool has_origin;
    int64_t origin[2];
    /// Above zero.
    int64_t tile_size;
    pp_up_axis up;
} pp_map_frame;

typedef struct pp_map {
    const char *name;
    int32_t width, height;
    pp_fixed ground;
    /// The material whose `surface`, `scatter` and `speed_loss` the terrain has, or PP_NONE.
    int32_t terrain;
    pp_map_image image;
    pp_map_frame frame;

    pp_tile_patch *tiles;
    pp_platform *platforms;
    pp_modifier *modifiers;
    pp_material *materials;
    pp_wall *walls;
    pp_spawn *spawns;
    pp_prop *props;
    pp_region *regions;
    int32_t tile_count, platform_count, modifier_count, material_count, wall_count, spawn_count,
        prop_count, region_count;
} pp_map;

pp_wall_traits pp_default_wall_traits(void);

/// Flat, empty floor.
pp_map pp_default_map(int32_t width, int32_t height);

/// How many of PP_MAX_SEGMENTS a wall takes.
static inline int32_t pp_wall_segment_count(const pp_wall *wall)
{
    if (wall->point_count == 0) return 1;
    return wall->closed && wall->point_count > 2 ? wall->point_count : wall->point_count - 1;
}

/// A point of a wall that says nothing of who acted on it, or from where.
static inline pp_vec3 pp_wall_anchor(const pp_map *map, int32_t index)
{
    const pp_wall *wall = &map->walls[index];
    return pp_at_height(wall->point_count > 0 ? wall->points[0] : wall->centre, map->ground);
}

/// The nearest point that is strictly inside the map's edges.
static inline pp_vec2 pp_onto_map(const pp_map *map, pp_vec2 at)
{
    return (pp_vec2){pp_clamp(at.x, 1, map->width * PP_ONE - 1),
                     pp_clamp(at.y, 1, map->height * PP_ONE - 1)};
}
