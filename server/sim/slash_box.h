// Where a slash's box is at a moment of its life.
#pragma once

#include "server/sim/area.h"

typedef struct pp_slash_box {
    pp_vec2 origin;
    pp_dir2 heading;
    pp_vec3 centre, ends[2];
    /// Corner n is on the far side along the blade, the aim and the thickness where n has bit 0,
    /// 1, 2.
    pp_vec3 corners[8];
    pp_box bounds;
    pp_fixed lowest, highest;
    /// The last slice taken.
    pp_area slice;
} pp_slash_box;

/// How a copy of a slash was thrown.
typedef struct pp_throw {
    const pp_blade *blade;
    pp_vec3 feet;
    pp_angle heading, pitch;
} pp_throw;

void pp_slash_box_at(pp_slash_box *box, const pp_throw *thrown, int64_t age_us);

/// A bound on how far any point of the box moves between two ages.
int64_t pp_slash_box_travel(const pp_blade *blade, int64_t from_us, int64_t to_us);

/// The plan of the part between two heights, or NULL if there is none.
const pp_area *pp_slash_box_slice(pp_slash_box *box, pp_fixed bottom, pp_fixed top);

/// How far along the blade, from 0 to PP_UNIT, it comes nearest an upright line between two
/// heights.
int32_t pp_slash_box_nearest(const pp_slash_box *box, pp_vec3 foot, pp_fixed height);

/// No point of the box moves farther between two samples.
enum { PP_SLASH_SPACING = PP_ONE / 32 };
