// A level's walls and edges as Embree sees them: upright faces, traced in floats.
#pragma once

#include "common/space/trace.h"

typedef struct pp_embree pp_embree;

/// Each is fastest somewhere, so the benchmark tries them all.
typedef enum pp_embree_way {
    PP_EMBREE_QUADS,
    PP_EMBREE_TRIANGLES,
    /// Quads, sixteen rays to a call.
    PP_EMBREE_PACKETS,
    PP_EMBREE_WAY_COUNT,
} pp_embree_way;

/// It converts the rays now, so that no conversion is timed. They are of one kind, and `count` is a
/// multiple of 16.
pp_embree *pp_embree_create(const pp_level *level, pp_embree_way way, const pp_ray *rays,
                            int32_t count);

/// For each ray, the share of it that was flown, or more than 1 if it met nothing. A ray of sight
/// that is stopped gives 0.
void pp_embree_trace(const pp_embree *embree, float *shares);

void pp_embree_destroy(pp_embree *embree);
