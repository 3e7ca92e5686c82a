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
    int32_t bucket, next;
} pp_crowd_member;

typedef struct pp_crowd {
    /// By slot.
    pp_crowd_member *members;
    /// The grid wraps round, so its size follows the capacity and not the map.
    int32_t *buckets;
    int32_t side, capacity;
    /// Slots from here on have never been filled.
    int32_t extent;
    pp_fixed widest_radius;
} pp_crowd;

/// False when out of memory.
bool pp_crowd_create(pp_crowd *crowd, int32_t capacity, pp_arena *arena);

/// Adds the body in this slot, or moves it.
void pp_crowd_put(pp_crowd *crowd, int32_t slot, pp_cylinder shape);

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
