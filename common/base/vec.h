// Points and vectors: x right, y down, z up.
#pragma once

#include "common/base/fixed.h"

/// Coordinates on the plan stay within this, so that differences fit in 32 bits and their dot and
/// cross products in 64.
enum { PP_PLAN_BOUND = 16000 * PP_ONE };

typedef struct pp_vec2 {
    pp_fixed x, y;
} pp_vec2;

typedef struct pp_vec3 {
    pp_fixed x, y, z;
} pp_vec3;

/// A direction on the plan, of length `PP_UNIT`.
typedef pp_vec2 pp_dir2;

/// A direction in space, of length `PP_UNIT`.
typedef pp_vec3 pp_dir3;

static inline pp_vec2 pp_plan(pp_vec3 v)
{
    return (pp_vec2){v.x, v.y};
}

static inline pp_vec3 pp_at_height(pp_vec2 v, pp_fixed z)
{
    return (pp_vec3){v.x, v.y, z};
}

static inline pp_vec2 pp_add2(pp_vec2 a, pp_vec2 b)
{
    return (pp_vec2){a.x + b.x, a.y + b.y};
}

static inline pp_vec2 pp_sub2(pp_vec2 a, pp_vec2 b)
{
    return (pp_vec2){a.x - b.x, a.y - b.y};
}

static inline pp_vec2 pp_negate2(pp_vec2 v)
{
    return (pp_vec2){-v.x, -v.y};
}

/// Turned by 90 degrees, from +x towards +y.
static inline pp_vec2 pp_right_of(pp_vec2 v)
{
    return (pp_vec2){-v.y, v.x};
}

static inline bool pp_equal2(pp_vec2 a, pp_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool pp_is_zero2(pp_vec2 v)
{
    return v.x == 0 && v.y == 0;
}

static inline int64_t pp_dot2(pp_vec2 a, pp_vec2 b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/// Positive when `b` points to the right of `a`.
static inline int64_t pp_cross2(pp_vec2 a, pp_vec2 b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t pp_square(int64_t value)
{
    return value * value;
}

static inline int64_t pp_distance_squared(pp_vec2 a, pp_vec2 b)
{
    const pp_vec2 apart = pp_sub2(a, b);
    return pp_dot2(apart, apart);
}

/// Rounds down.
static inline int64_t pp_length2(pp_vec2 v)
{
    if (v.x == 0 || v.y == 0) return pp_abs64((int64_t)v.x + v.y);
    return pp_sqrt((uint64_t)pp_dot2(v, v));
}

/// Rounds down.
static inline int64_t pp_length3(pp_vec3 v)
{
    return pp_sqrt((uint64_t)pp_dot2(pp_plan(v), pp_plan(v)) + (uint64_t)pp_square(v.z));
}

/// The length of `v` along a direction.
static inline int64_t pp_project2(pp_vec2 v, pp_dir2 direction)
{
    return pp_shift_round(pp_dot2(v, direction), 30);
}

/// The vector of this length along a direction.
static inline pp_vec2 pp_along2(pp_dir2 direction, int64_t length)
{
    return (pp_vec2){(pp_fixed)pp_shift_round(direction.x * length, 30),
                     (pp_fixed)pp_shift_round(direction.y * length, 30)};
}

/// v * numerator / denominator, with `numerator` below 2^32.
static inline pp_vec2 pp_scale2(pp_vec2 v, int64_t numerator, int64_t denominator)
{
    return (pp_vec2){(pp_fixed)pp_div_round(v.x * numerator, denominator),
                     (pp_fixed)pp_div_round(v.y * numerator, denominator)};
}

/// The direction of `v`, however short it is; zero for zero.
pp_dir3 pp_direction3(pp_vec3 v);

static inline pp_dir2 pp_direction2(pp_vec2 v)
{
    return pp_plan(pp_direction3(pp_at_height(v, 0)));
}

/// `v`, shortened if it is longer than `length`.
pp_vec2 pp_limit2(pp_vec2 v, pp_fixed length);
