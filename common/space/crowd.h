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
    int32_t side, capacity;
    /// Slots from here on have never been filled.
    int32_t extent;
    pp_fixed widest_radius;
} pp_crowd;

/// False when out of memory.
bool pp_crowd_create(pp_crowd *crowd, int32_t capacity, pp_arena *arena);

static inline int32_t pp_crowd_bucket(const pp_crowd *crowd, int32_t x, int32_t y)
{
    return (y & (crowd->side - 1)) * crowd->side + (x & (crowd->side - 1));
}

/// Adds the body in this slot, or moves it.
void pp_crowd_put(pp_crowd *crowd, int32_t slot, pp_cylinder shape);

/// Moves a body that is there already.
static inline void pp_crowd_move(pp_crowd *crowd, int32_t slot, pp_vec3 at)
{
    pp_cylinder *shape = &crowd->members[slot].shape;
    const bool stays = ((shape->at.x ^ at.x) | (shape->at.y ^ at.y)) >> PP_BUCKET_BITS == 0;
    shape->at = at;
    if (!stays) pp_crowd_put(crowd, slot, *shape);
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

/// Whether the bounds of any body in a bucket's list, from `first` on, meet the box.
bool pp_crowd_list_meets(const pp_crowd *crowd, int32_t first, const pp_box *box, int32_t except);

/// True only if no body's bounds, but those of `except`, meet the bounds of two points widened by
/// `margin`. It is quick because it is false for any box of more than a tile or two.
static inline bool pp_crowd_is_clear(const pp_crowd *crowd, pp_vec2 a, pp_vec2 b, pp_fixed margin,
                                     int32_t except)
{
    const pp_box box = {{pp_min(a.x, b.x) - margin, pp_min(a.y, b.y) - margin},
                        {pp_max(a.x, b.x) + margin, pp_max(a.y, b.y) + margin}};
    const int64_t reach = crowd->widest_radius;
    const int32_t left = (int32_t)((box.min.x - reach) >> PP_BUCKET_BITS);
    const int32_t top = (int32_t)((box.min.y - reach) >> PP_BUCKET_BITS);
    const int32_t right = (int32_t)((box.max.x + reach) >> PP_BUCKET_BITS);
    const int32_t bottom = (int32_t)((box.max.y + reach) >> PP_BUCKET_BITS);
    if (((right - left) | (bottom - top)) > 1) return false;
    const int32_t firsts[] = {crowd->buckets[pp_crowd_bucket(crowd, left, top)],
                              crowd->buckets[pp_crowd_bucket(crowd, right, top)],
                              crowd->buckets[pp_crowd_bucket(crowd, left, bottom)],
                              crowd->buckets[pp_crowd_bucket(crowd, right, bottom)]};
    // Without a branch for each bucket, which would often be wrong.
    const int32_t alone = except >= 0 && crowd->members[except].next < 0 ? except : -1;
    uint32_t filled = 0;
#pragma GCC unroll 4
    for (int n = 0; n < 4; n++) filled |= (uint32_t)((firsts[n] >= 0) & (firsts[n] != alone)) << n;
    if (filled == 0) return true;
    filled &= (right > left ? 15U : 5U) & (bottom > top ? 15U : 3U);
    for (; filled; filled &= filled - 1)
        if (pp_crowd_list_meets(crowd, firsts[__builtin_ctz(filled)], &box, except)) return false;
    return true;
}
