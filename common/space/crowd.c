#include "common/space/crowd.h"

/// Up to this many, going through every slot beats the grid.
enum { FEW_BODIES = 4 };

static int32_t bucket_at(const pp_crowd *crowd, int32_t x, int32_t y)
{
    return (y & (crowd->side - 1)) * crowd->side + (x & (crowd->side - 1));
}

static void count_neighbour(pp_crowd *crowd, pp_vec3 at, int change)
{
    const pp_crowd grid = *crowd;
#pragma GCC unroll 3
    for (int32_t down = -1; down <= 1; down++)
#pragma GCC unroll 3
        for (int32_t across = -1; across <= 1; across++) {
            uint8_t *count =
                pp_crowd_neighbours(&grid, pp_floor(at.x) + across, pp_floor(at.y) + down);
            if (*count != UINT8_MAX) *count = (uint8_t)(*count + change);
        }
}

static void unlink_member(pp_crowd *crowd, int32_t slot)
{
    int16_t *link = &crowd->buckets[crowd->members[slot].bucket];
    while (*link != slot) link = &crowd->members[*link].next;
    *link = crowd->members[slot].next;
}

void pp_crowd_put(pp_crowd *crowd, int32_t slot, pp_cylinder shape)
{
    pp_crowd_member *member = &crowd->members[slot];
    const int32_t bucket =
        bucket_at(crowd, shape.at.x >> PP_BUCKET_BITS, shape.at.y >> PP_BUCKET_BITS);
    if (!member->present || !pp_share_a_tile(member->shape.at, shape.at)) {
        if (member->present) count_neighbour(crowd, member->shape.at, -1);
        count_neighbour(crowd, shape.at, 1);
    }
    member->shape = shape;
    crowd->widest_radius = pp_max(crowd->widest_radius, shape.radius);
    if (member->present && member->bucket == bucket) return;
    if (member->present)
        unlink_member(crowd, slot);
    else
        member->claim = -1;
    member->present = true;
    member->bucket = bucket;
    member->next = crowd->buckets[bucket];
    crowd->buckets[bucket] = (int16_t)slot;
    crowd->extent = pp_max(crowd->extent, slot + 1);
}

void pp_crowd_remove(pp_crowd *crowd, int32_t slot)
{
    if (!crowd->members[slot].present) return;
    unlink_member(crowd, slot);
    count_neighbour(crowd, crowd->members[slot].shape.at, -1);
    crowd->members[slot].present = false;
}

pp_crowd_query pp_crowd_near(const pp_crowd *crowd, pp_box box)
{
    pp_crowd_query query = {.crowd = crowd, .box = box, .by_slot = true};
    if (!crowd || crowd->extent <= FEW_BODIES) return query;
    const pp_box axes = pp_box_around(box.min, box.max, crowd->widest_radius);
    query.first_x = axes.min.x >> PP_BUCKET_BITS;
    query.last_x = pp_min(axes.max.x >> PP_BUCKET_BITS, query.first_x + crowd->side - 1);
    query.x = query.first_x;
    query.y = axes.min.y >> PP_BUCKET_BITS;
    query.last_y = pp_min(axes.max.y >> PP_BUCKET_BITS, query.y + crowd->side - 1);
    query.by_slot = (query.last_x - query.x + 1) * (query.last_y - query.y + 1) > crowd->extent;
    query.next = query.by_slot ? 0 : -1;
    return query;
}

static inline bool meets(const pp_crowd_member *member, const pp_box *box)
{
    const pp_cylinder *shape = &member->shape;
    return (shape->at.x + shape->radius >= box->min.x) &
           (shape->at.x - shape->radius <= box->max.x) &
           (shape->at.y + shape->radius >= box->min.y) &
           (shape->at.y - shape->radius <= box->max.y) & member->present;
}

int32_t pp_crowd_next(pp_crowd_query *query)
{
    const pp_crowd *crowd = query->crowd;
    if (!crowd) return -1;
    if (query->by_slot) {
        int32_t slot = query->next;
        while (slot < crowd->extent && !meets(&crowd->members[slot], &query->box)) slot++;
        query->next = slot + 1;
        return slot < crowd->extent ? slot : -1;
    }
    for (;;) {
        while (query->next >= 0) {
            const int32_t slot = query->next;
            query->next = crowd->members[slot].next;
            if (meets(&crowd->members[slot], &query->box)) return slot;
        }
        if (query->y > query->last_y) return -1;
        query->next = crowd->buckets[bucket_at(crowd, query->x, query->y)];
        if (query->x++ == query->last_x) {
            query->x = query->first_x;
            query->y++;
        }
    }
}

bool pp_crowd_spares(const pp_crowd *crowd, pp_box box, int32_t except)
{
    const pp_fixed reach = crowd->widest_radius;
    const int32_t left = (box.min.x - reach) >> PP_BUCKET_BITS,
                  top = (box.min.y - reach) >> PP_BUCKET_BITS;
    const int32_t right = (box.max.x + reach) >> PP_BUCKET_BITS,
                  bottom = (box.max.y + reach) >> PP_BUCKET_BITS;
    if (((right - left) | (bottom - top)) > 1) return false;
    const int32_t firsts[] = {crowd->buckets[bucket_at(crowd, left, top)],
                              crowd->buckets[bucket_at(crowd, right, top)],
                              crowd->buckets[bucket_at(crowd, left, bottom)],
                              crowd->buckets[bucket_at(crowd, right, bottom)]};
    // Without a branch for each bucket, which would often be wrong.
    uint32_t filled =
        (firsts[0] >= 0) | (firsts[1] >= 0) << 1 | (firsts[2] >= 0) << 2 | (firsts[3] >= 0) << 3;
    filled &= (right > left ? 15U : 5U) & (bottom > top ? 15U : 3U);
    for (; filled; filled &= filled - 1)
        for (int32_t slot = firsts[__builtin_ctz(filled)]; slot >= 0;
             slot = crowd->members[slot].next)
            if (meets(&crowd->members[slot], &box) & (slot != except)) return false;
    return true;
}
