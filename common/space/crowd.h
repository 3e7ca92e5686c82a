// The living bodies as upright cylinders, on a grid for finding those near a place.
#pragma once

#include "common/base/arena.h"
#include "common/space/box.h"

typedef struct pp_cylinder {
    /// The centre of its feet.
    pp_vec3 at;
    pp_fixed radius, height;
    bool solid;
} pp_cylinder;

typedef struct pp_crowd_member {
    pp_cylinder shape;
    /// The node that it is striding to, or -1. `pp_crowd_put` leaves it as it is.
    int32_t claim;
    bool present;
    int16_t next;
    int32_t bucket;
} pp_crowd_member;

/// Buckets are two tiles square.
enum { PP_BUCKET_BITS = 17 };

typedef struct pp_crowd {
    /// By slot.
    pp_crowd_member *members;
    /// The grid wraps round, so its size follows the capacity and not the map.
    int16_t *buckets;
    /// For each tile of that grid, the axes in it and in the eight round it. A count that reaches
    /// UINT8_MAX stays there.
    uint8_t *neighbours;
    int32_t side, capacity;
    /// Slots from here on have never been filled.
    int32_t extent;
    pp_fixed widest_radius;
} pp_crowd;

/// False when out of memory.
bool pp_crowd_create(pp_crowd *crowd, int32_t capacity, pp_arena *arena);

/// Adds the body in this slot, or moves it.
void pp_crowd_put(pp_crowd *crowd, int32_t slot, pp_cylinder shape);

static inline bool pp_share_a_tile(pp_vec3 a, pp_vec3 b)
{
    return pp_floor((a.x ^ b.x) | (a.y ^ b.y)) == 0;
}

/// Moves a body that is there already.
static inline void pp_crowd_move(pp_crowd *crowd, int32_t slot, pp_vec3 at)
{
    pp_cylinder *shape = &crowd->members[slot].shape;
    if (pp_share_a_tile(shape->at, at))
        shape->at = at;
    else
        pp_crowd_put(crowd, slot, (pp_cylinder){at, shape->radius, shape->height, shape->solid});
}

/// The slot may be empty already.
void pp_crowd_remove(pp_crowd *crowd, int32_t slot);

/// Visits each body whose bounds meet a box, once. The order depends on the crowd's history, so no
/// result may depend on it.
typedef struct pp_crowd_query {
    const pp_crowd *crowd;
    pp_box box;
    /// Few bodies, or a large box: go through the slots and not the grid.
    bool by_slot;
    int32_t next, x, y, first_x, last_x, last_y;
} pp_crowd_query;

/// `crowd` may be NULL.
pp_crowd_query pp_crowd_near(const pp_crowd *crowd, pp_box box);

/// The next slot, or -1.
int32_t pp_crowd_next(pp_crowd_query *query);

static inline uint8_t *pp_crowd_neighbours(const pp_crowd *crowd, int32_t i, int32_t j)
{
    const uint32_t side = crowd->side << (PP_BUCKET_BITS - 16);
    return &crowd->neighbours[(j & (side - 1)) * side + (i & (side - 1))];
}

static inline const uint8_t *pp_crowd_neighbours_between(const pp_crowd *crowd, pp_vec2 a,
                                                         pp_vec2 b)
{
    return pp_crowd_neighbours(crowd, pp_floor((a.x + b.x) >> 1), pp_floor((a.y + b.y) >> 1));
}

/// Only neighbours have bounds that come nearer than this to a point, on both axes.
static inline pp_fixed pp_crowd_leeway(const pp_crowd *crowd)
{
    return PP_ONE - 2 - crowd->widest_radius;
}

/// True only if no body's bounds, but those of `except`, meet the box. It is false for any box of
/// more than a tile or two.
bool pp_crowd_spares(const pp_crowd *crowd, pp_box box, int32_t except);

/// The same for the bounds of two points, widened by `margin`; mostly by one look.
static inline bool pp_crowd_is_clear(const pp_crowd *crowd, pp_vec2 a, pp_vec2 b, pp_fixed margin,
                                     int32_t except)
{
    const pp_crowd_member *self = except >= 0 ? &crowd->members[except] : NULL;
    const int32_t own =
        self && self->present && pp_share_a_tile(self->shape.at, pp_at_height(a, 0));
    const pp_fixed span = pp_max(pp_abs(a.x - b.x), pp_abs(a.y - b.y));
    return (span < pp_crowd_leeway(crowd) - margin &&
            *pp_crowd_neighbours(crowd, pp_floor(a.x), pp_floor(a.y)) == own) ||
           pp_crowd_spares(crowd, pp_box_around(a, b, margin), except);
}
