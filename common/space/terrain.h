// The floor and the platforms as columns of solids, one column to a tile.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"
#include "common/model/map.h"
#include "common/space/box.h"

/// Surfaces that differ by no more than this where they meet have no step between them.
enum { PP_SEAM = PP_ONE / 256 };

/// Terrain is summarised in square blocks of 2^PP_BLOCK_BITS tiles.
enum { PP_BLOCK_BITS = 2 };

/// One tile's worth of floor or platform. Its index in `pp_terrain.solids` is also a path's node.
typedef struct pp_solid {
    /// At the tile's centre. Floors have PP_NO_BOTTOM, and blocked tiles PP_NO_TOP too.
    pp_fixed bottom, top;
    pp_vec2 slope;
    pp_fixed cost;
    int16_t i, j;
    int16_t modifier;
    /// A `pp_tile_kind`; platforms count as floor.
    uint8_t kind;
    /// Its top lies within another solid, so it is no storey.
    bool buried;
} pp_solid;

typedef struct pp_terrain {
    int32_t width, height;
    /// Every tile's floor, row by row, and then the platforms.
    pp_solid *solids;
    int32_t solid_count;
    /// Tile t's platforms, lowest first, are solids platforms_from[t] to platforms_from[t + 1] - 1.
    int32_t *platforms_from;
    /// For each block, a height that none of its solids passes.
    pp_fixed *block_tops;
    int32_t blocks_wide;
    /// Over the whole map; `lowest` is of the surfaces.
    pp_fixed lowest, highest, least_cost;
} pp_terrain;

/// Fails where a column has too many platforms or a slope leaves the range of heights.
bool pp_terrain_build(pp_terrain *terrain, const pp_map *map, pp_arena *arena, pp_error *error);

static inline bool pp_terrain_has_tile(const pp_terrain *terrain, int32_t i, int32_t j)
{
    return i >= 0 && j >= 0 && i < terrain->width && j < terrain->height;
}

/// The next solid up the column, or NULL.
static inline const pp_solid *pp_solid_above(const pp_terrain *terrain, const pp_solid *solid)
{
    const int32_t tile = solid->j * terrain->width + solid->i;
    const int32_t index = (int32_t)(solid - terrain->solids);
    const int32_t next = index == tile ? terrain->platforms_from[tile] : index + 1;
    return next < terrain->platforms_from[tile + 1] ? solid + (next - index) : NULL;
}

/// The lowest solid of a tile on the map, or NULL over a bare void.
static inline const pp_solid *pp_column(const pp_terrain *terrain, int32_t i, int32_t j)
{
    const pp_solid *floor = &terrain->solids[j * terrain->width + i];
    return floor->kind == PP_TILE_VOID ? pp_solid_above(terrain, floor) : floor;
}

static inline bool pp_solid_is_storey(const pp_solid *solid)
{
    return solid->kind == PP_TILE_FLOOR && !solid->buried;
}

static inline pp_vec2 pp_solid_centre(const pp_solid *solid)
{
    return (pp_vec2){pp_tile_centre(solid->i), pp_tile_centre(solid->j)};
}

/// How far a solid's slope lifts it at a point, from its height at the centre.
static inline int64_t pp_solid_tilt(const pp_solid *solid, pp_vec2 at)
{
    return pp_shift_round(pp_dot2(solid->slope, pp_sub2(at, pp_solid_centre(solid))), 16);
}

/// The point of a solid's tile that is nearest `at`.
static inline pp_vec2 pp_solid_nearest(const pp_solid *solid, pp_vec2 at)
{
    return (pp_vec2){pp_clamp(at.x, solid->i * PP_ONE, (solid->i + 1) * PP_ONE),
                     pp_clamp(at.y, solid->j * PP_ONE, (solid->j + 1) * PP_ONE)};
}

/// The solid's top at its point nearest `at`.
static inline pp_fixed pp_solid_top(const pp_solid *solid, pp_vec2 at)
{
    if (pp_is_zero2(solid->slope)) return solid->top;
    return (pp_fixed)(solid->top + pp_solid_tilt(solid, pp_solid_nearest(solid, at)));
}

/// The solid's underside at its point nearest `at`.
static inline pp_fixed pp_solid_bottom(const pp_solid *solid, pp_vec2 at)
{
    if (solid->bottom == PP_NO_BOTTOM) return PP_NO_BOTTOM;
    return solid->bottom + (pp_solid_top(solid, at) - solid->top);
}

/// Its top at its highest corner.
static inline pp_fixed pp_solid_highest(const pp_solid *solid)
{
    return solid->top + (pp_abs(solid->slope.x) + pp_abs(solid->slope.y) + 1) / 2;
}

static inline pp_dir3 pp_solid_normal(const pp_solid *solid)
{
    return pp_direction3((pp_vec3){-solid->slope.x, -solid->slope.y, PP_ONE});
}

/// The storey of a tile nearest height `z`, the lower of two as near, so PP_NO_BOTTOM picks the
/// lowest. NULL if there is none or the tile is off the map.
const pp_solid *pp_terrain_storey(const pp_terrain *terrain, int32_t i, int32_t j, pp_fixed z);

/// The solid in the column of `feet` whose top is at their height, or NULL.
const pp_solid *pp_terrain_under(const pp_terrain *terrain, pp_vec3 feet);

/// Visits every solid of some tiles, row by row and upwards.
typedef struct pp_solids_query {
    const pp_terrain *terrain;
    pp_squares tiles;
    int32_t i, j;
    const pp_solid *solid;
} pp_solids_query;

static inline pp_solids_query pp_solids_near(const pp_terrain *terrain, pp_box box)
{
    pp_squares tiles = pp_squares_under(box, 16, terrain->width, terrain->height);
    if (tiles.first_x > tiles.last_x) tiles.last_y = tiles.first_y - 1;
    return (pp_solids_query){terrain, tiles, tiles.first_x, tiles.first_y, NULL};
}

/// The next solid, or NULL.
static inline const pp_solid *pp_solids_next(pp_solids_query *query)
{
    if (query->solid) query->solid = pp_solid_above(query->terrain, query->solid);
    while (!query->solid && query->j <= query->tiles.last_y) {
        query->solid = pp_column(query->terrain, query->i, query->j);
        if (query->i++ == query->tiles.last_x) {
            query->i = query->tiles.first_x;
            query->j++;
        }
    }
    return query->solid;
}
