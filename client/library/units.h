// Between the simulation's integers and the floats of the public header.
#pragma once

#include "client/include/parapet.h"
#include "common/base/angle.h"
#include "common/model/map.h"

#include <math.h>

static inline float pp_to_float(int64_t fixed)
{
    return (float)fixed / PP_ONE;
}

static inline float pp_to_height(pp_fixed height)
{
    return height == PP_NO_BOTTOM ? -INFINITY
           : height == PP_NO_TOP  ? INFINITY
                                  : pp_to_float(height);
}

static inline parapet_point pp_to_point(pp_vec3 at)
{
    return (parapet_point){pp_to_float(at.x), pp_to_float(at.y), pp_to_float(at.z)};
}

static inline parapet_point pp_to_velocity(pp_angle heading, pp_fixed speed, pp_fixed climb)
{
    const pp_vec2 plan = pp_along2(pp_direction_of(heading), speed);
    return pp_to_point((pp_vec3){plan.x, plan.y, climb});
}

static inline float pp_to_seconds(int64_t duration_us)
{
    return (float)((double)duration_us / PP_MICROSECONDS);
}

static inline float pp_to_pitch(pp_angle angle)
{
    return (float)((double)pp_angle_signed(angle) * 90 / PP_QUARTER_TURN);
}

/// Below 360, even where the nearest float is not.
static inline float pp_to_heading(pp_angle angle)
{
    const float degrees = (float)((double)angle * 90 / PP_QUARTER_TURN);
    return degrees < 360 ? degrees : 0;
}

/// To 16.16, held within 2^30 either way. `value` is a number, but may be infinite.
static inline int64_t pp_from_float(double value)
{
    const double most = 1 << 30, held = value < -most ? -most : value > most ? most : value;
    return (int64_t)(held * PP_ONE + (held < 0 ? -0.5 : 0.5));
}

static inline pp_fixed pp_from_height(float z)
{
    return pp_clamp(pp_from_float(z), -INT32_MAX, INT32_MAX);
}
