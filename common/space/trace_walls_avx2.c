// Walks the sieves along a ray, seven segments at a time, in a frame of the ray's own.
#include "common/space/ray_tests.h"
#include "common/space/sieve.h"
#include "common/space/trace_walls.h"

#if defined(__x86_64__) && !defined(PP_NO_AVX2)

#include <immintrin.h>

#define FAST __attribute__((target("avx2,bmi,bmi2")))
#define INLINE FAST __attribute__((always_inline)) static inline

enum {
    CELL = 1 << PP_CELL_BITS,
    /// The ray's heading is scaled to 30 bits, and loses this many to fit the sieve.
    CUT = 15,
    TO_SIEVE = CUT + PP_CELL_BITS - PP_SIEVE_BITS,
    /// Above what rounding can add to either measure of `sift`. To a distance across the ray:
    /// 2 * 2^15 from the point and 2 * 8,225 from the heading. To the side of an end, whose four
    /// factors are each less than 4 off and sum to less than 52,000: 208,000.
    DOUBT = 1 << 18,
    /// Along the ray, beyond every point of a sieve.
    FAR = 600 * 1000 * 1000,
};

bool pp_cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

typedef struct walk {
    /// In each lane, as two 16-bit numbers.
    __m256i heading, normal;
    /// In sieve units times the heading's: how far the cell's centre is across the ray, and how far
    /// the ray's ends are along it from there.
    int64_t across, start, end;
    /// A cell's side, times the size of each part of the heading.
    int64_t x_span, y_span;
    const pp_sieve *sieve;
    ptrdiff_t x_step, y_step;
} walk;

INLINE int64_t negated_if(int64_t value, int64_t mask)
{
    return (value ^ mask) - mask;
}

/// The scalars are those of a mirrored ray, which runs right and down.
INLINE walk start_walk(const pp_wall_index *index, pp_vec2 from, pp_vec2 by)
{
    const int64_t left = by.x >> 31, up = by.y >> 31;
    const int64_t wide = negated_if(by.x, left), high = negated_if(by.y, up);
    const int scale = __builtin_clz((uint32_t)(wide | high)) - 2;
    const int64_t x = wide << scale, y = high << scale;
    const int64_t centre_x = negated_if(CELL / 2 - (from.x & (CELL - 1)), left);
    const int64_t centre_y = negated_if(CELL / 2 - (from.y & (CELL - 1)), up);
    const int64_t start = -(x * centre_x + y * centre_y);
    const __m256i sizes = _mm256_set1_epi32((int32_t)(x >> CUT | y >> CUT << 16));
    const __m256i signs = _mm256_set1_epi32((int32_t)((left & 0xffff) | (up & ~0xffff) | 0x10001));
    const __m256i turned = _mm256_set1_epi32((int32_t)((-(y >> CUT) & 0xffff) | x >> CUT << 16));
    const int32_t first = pp_sieve_of_cell(index, from.x >> PP_CELL_BITS, from.y >> PP_CELL_BITS);
    return (walk){.heading = _mm256_sign_epi16(sizes, signs),
                  .normal = _mm256_sign_epi16(turned, signs),
                  .across = (x * centre_y - y * centre_x) >> TO_SIEVE,
                  .start = start >> TO_SIEVE,
                  .end = (start + x * wide + y * high) >> TO_SIEVE,
                  .x_span = x >> (TO_SIEVE - PP_CELL_BITS),
                  .y_span = y >> (TO_SIEVE - PP_CELL_BITS),
                  .sieve = &index->sieves[first],
                  .x_step = left | 1,
                  .y_step = negated_if(index->cells_wide + 2, up)};
}

/// Without a branch, which would be wrong half of the time.
INLINE void step(walk *at)
{
    const int64_t along_x = (at->y_span - at->x_span - 2 * at->across) >> 63;
    const int64_t forward = at->y_span + ((at->x_span - at->y_span) & along_x);
    at->across += at->x_span - ((at->x_span + at->y_span) & along_x);
    at->start -= forward;
    at->end -= forward;
    at->sieve += at->y_step + ((at->x_step - at->y_step) & along_x);
}

/// The upper halves of two sets of lanes, paired.
INLINE __m256i paired(__m256i low, __m256i high)
{
    return _mm256_blend_epi16(_mm256_srli_epi32(low, 16), high, 0xaa);
}

/// By how much each segment misses the ray: above DOUBT it does, and below -DOUBT they cross, with
/// no end of either on the other.
INLINE __m256i sift(const walk *at, const pp_sieve *sieve)
{
    const __m256i a = _mm256_load_si256((const void *)sieve->a);
    const __m256i b = _mm256_load_si256((const void *)sieve->b);
    const __m256i centre = _mm256_set1_epi32((int32_t)at->across);
    const __m256i zero = _mm256_setzero_si256();
    // Of opposite signs, these two say that the segment's ends are on one side of the ray.
    const __m256i a_across =
        _mm256_sub_epi32(_mm256_sub_epi32(zero, centre), _mm256_madd_epi16(a, at->normal));
    const __m256i b_across = _mm256_add_epi32(_mm256_madd_epi16(b, at->normal), centre);
    const __m256i acrosses = paired(b_across, a_across);
    const __m256i alongs =
        paired(_mm256_madd_epi16(a, at->heading), _mm256_madd_epi16(b, at->heading));
    const int64_t start = pp_max64(at->start, -FAR) >> 16;
    const int64_t end = pp_min64(at->end, FAR) >> 16;
    // And these two, that the ray's ends are on one side of the segment.
    const __m256i start_side =
        _mm256_madd_epi16(_mm256_sub_epi16(alongs, _mm256_set1_epi16((int16_t)start)), acrosses);
    const __m256i end_side =
        _mm256_madd_epi16(_mm256_sub_epi16(_mm256_set1_epi16((int16_t)end), alongs), acrosses);
    // A crossing gives all four the same sign.
    const __m256i least = _mm256_min_epi32(_mm256_min_epi32(a_across, b_across),
                                           _mm256_min_epi32(start_side, end_side));
    const __m256i most = _mm256_max_epi32(_mm256_max_epi32(a_across, b_across),
                                          _mm256_max_epi32(start_side, end_side));
    return _mm256_min_epi32(_mm256_sub_epi32(zero, least), most);
}

INLINE uint32_t lanes_below(__m256i misses, int32_t bound)
{
    const __m256i below = _mm256_cmpgt_epi32(_mm256_set1_epi32(bound), misses);
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(below));
}

/// The lanes that are sure to stop the ray.
INLINE uint32_t sure_stops(const pp_sieve *sieve, __m256i misses, const pp_ray *ray)
{
    const bool within = (pp_min(ray->from.z, ray->to.z) >> PP_SIEVE_HEIGHT_BITS >= sieve->bottom) &&
                        (pp_max(ray->from.z, ray->to.z) >> PP_SIEVE_HEIGHT_BITS < sieve->top);
    return within ? lanes_below(misses, -DOUBT) & sieve->plain & sieve->used : 0;
}

/// What `pp_ray_test_segment` comes to for a sure stop.
INLINE void meet_plain(const pp_scene *scene, const pp_ray *ray, const pp_segment *segment,
                       pp_contact *first)
{
    const pp_vec2 from = pp_plan(ray->from), by = pp_sub2(pp_plan(ray->to), from);
    const pp_vec2 span = pp_sub2(segment->b, segment->a);
    const int64_t side = pp_cross2(span, pp_sub2(from, segment->a));
    const pp_part part = pp_part_of(pp_abs64(side), pp_abs64(pp_cross2(span, by)));
    if (part == first->part || part == 0) {
        pp_ray_test_segment(scene, ray, segment, first);
    } else if (part < first->part) {
        const int32_t sign = (int32_t)(side >> 63) | 1;
        *first =
            (pp_contact){.part = part,
                         .wall = segment->wall,
                         .normal = {-segment->direction.y * sign, segment->direction.x * sign, 0},
                         .frontage = pp_abs64(pp_dot2(by, segment->direction))};
    }
}

FAST static void test_circles(const pp_scene *scene, const pp_ray *ray, const pp_sieve *sieve,
                              pp_contact *first)
{
    const pp_wall_index *index = &scene->level->index;
    const int32_t n = (int32_t)(sieve - index->sieves), row = n / (index->cells_wide + 2) - 1;
    const pp_cell *cell = &index->cells[n - (index->cells_wide + 3) - 2 * row];
    for (int32_t k = 0; k < cell->circle_count; k++)
        pp_ray_test_circle(scene, ray, index->listed[cell->first + cell->segment_count + k], first);
}

INLINE void test_cell(const pp_scene *scene, const pp_ray *ray, const walk *at, __m256i misses,
                      bool for_sight, pp_contact *first)
{
    const pp_wall_index *index = &scene->level->index;
    for (const pp_sieve *sieve = at->sieve;;) {
        const uint32_t sure = sure_stops(sieve, misses, ray);
        if (for_sight && sure) {
            first->part = PP_UNIT;
            return;
        }
        const pp_sieve_contents *contents = &index->sieve_contents[sieve - index->sieves];
        uint32_t lanes = lanes_below(misses, DOUBT) & sieve->used & (PP_SIEVE_FLAGGED - 1);
        for (; lanes; lanes &= lanes - 1) {
            const pp_segment *segment = &contents->segments[__builtin_ctz(lanes)];
            if (!for_sight && sure & lanes & -lanes)
                meet_plain(scene, ray, segment, first);
            else
                pp_ray_test_segment(scene, ray, segment, first);
        }
        if (!sieve->has_next) break;
        sieve = &index->sieves[contents->next];
        misses = sift(at, sieve);
    }
    if (at->sieve->has_circles) test_circles(scene, ray, at->sieve, first);
}

INLINE int32_t steps_between(pp_vec2 from, pp_vec2 to)
{
    return pp_abs((to.x >> PP_CELL_BITS) - (from.x >> PP_CELL_BITS)) +
           pp_abs((to.y >> PP_CELL_BITS) - (from.y >> PP_CELL_BITS));
}

/// A point that is further on than a contact on both axes, however that was rounded.
INLINE pp_vec2 just_past(pp_vec2 from, pp_vec2 by, pp_part part)
{
    return (pp_vec2){from.x + (int32_t)((int64_t)by.x * part >> 30) + 3 * (by.x >> 31 | 1),
                     from.y + (int32_t)((int64_t)by.y * part >> 30) + 3 * (by.y >> 31 | 1)};
}

INLINE bool is_inside(const pp_terrain *terrain, pp_vec2 at)
{
    return ((uint32_t)at.x - 1 < (uint32_t)terrain->width * PP_ONE - 1) &
           ((uint32_t)at.y - 1 < (uint32_t)terrain->height * PP_ONE - 1);
}

/// Goes on to the next cell with anything to test, if that is within `left` steps.
INLINE bool find_cell(const pp_wall_index *index, walk *at, int32_t *left, __m256i *misses,
                      bool for_sight)
{
    for (;; step(at)) {
        const char *contents = (const char *)&index->sieve_contents[at->sieve - index->sieves];
        for (size_t line = 0; !for_sight && line < 2; line++)
            __builtin_prefetch(contents + line * sizeof(pp_sieve));
        *misses = sift(at, at->sieve);
        if ((lanes_below(*misses, DOUBT) | PP_SIEVE_FLAGGED) & at->sieve->used)
            return !at->sieve->is_outside;
        if (--*left < 0) return false;
    }
}

/// The rest of a walk, from a cell with something to test.
INLINE void go_on(const pp_scene *scene, const pp_ray *ray, walk at, int32_t left, __m256i misses,
                  bool for_sight, pp_contact *first)
{
    const pp_level *level = scene->level;
    const pp_vec2 from = pp_plan(ray->from), by = pp_sub2(pp_plan(ray->to), from);
    pp_vec2 end = pp_plan(ray->to);
    do {
        test_cell(scene, ray, &at, misses, for_sight, first);
        if (first->part != PP_NEVER) {
            if (for_sight) return;
            const pp_vec2 nearer = just_past(from, by, first->part);
            left -= steps_between(from, end) - steps_between(from, nearer);
            end = nearer;
        }
        step(&at);
    } while (--left >= 0 && find_cell(&level->index, &at, &left, &misses, for_sight));
    if (!is_inside(&level->terrain, end)) pp_ray_test_edge(&level->terrain, ray, first);
}

/// Out of line, so that the walk before it keeps its values in registers.
FAST __attribute__((noinline)) static void go_on_apart(const pp_scene *scene, const pp_ray *ray,
                                                       const walk *at, int32_t left,
                                                       pp_contact *first)
{
    go_on(scene, ray, *at, left, sift(at, at->sieve), true, first);
}

FAST __attribute__((noinline)) static void trace_sight(const pp_scene *scene, const pp_ray *ray,
                                                       pp_contact *first)
{
    const pp_level *level = scene->level;
    const pp_vec2 from = pp_plan(ray->from), to = pp_plan(ray->to);
    walk at = start_walk(&level->index, from, pp_sub2(to, from));
    int32_t left = steps_between(from, to);
    __m256i misses;
    if (!find_cell(&level->index, &at, &left, &misses, true)) {
        *first = PP_NO_CONTACT;
        first->part -= !is_inside(&level->terrain, to);
    } else if (sure_stops(at.sieve, misses, ray)) {
        *first = (pp_contact){.part = PP_UNIT, .wall = PP_NONE};
    } else {
        const walk copy = at;
        *first = PP_NO_CONTACT;
        go_on_apart(scene, ray, &copy, left, first);
    }
}

FAST __attribute__((noinline)) static void trace_shot(const pp_scene *scene, const pp_ray *ray,
                                                      pp_contact *first)
{
    const pp_level *level = scene->level;
    const pp_vec2 from = pp_plan(ray->from), to = pp_plan(ray->to);
    walk at = start_walk(&level->index, from, pp_sub2(to, from));
    int32_t left = steps_between(from, to);
    __m256i misses;
    *first = PP_NO_CONTACT;
    if (find_cell(&level->index, &at, &left, &misses, false))
        go_on(scene, ray, at, left, misses, false, first);
    else if (!is_inside(&level->terrain, to))
        pp_ray_test_edge(&level->terrain, ray, first);
}

FAST void pp_trace_walls_avx2(const pp_scene *scene, const pp_ray *ray, pp_contact *first)
{
    const pp_vec2 from = pp_plan(ray->from), by = pp_sub2(pp_plan(ray->to), from);
    const uint32_t span = (uint32_t)(pp_abs(by.x) | pp_abs(by.y));
    if (span - 1 >= 2 * PP_LONGEST_RAY - 1 || !is_inside(&scene->level->terrain, from))
        pp_trace_walls(scene, ray, first);
    else if (ray->kind == PP_RAY_SIGHT)
        trace_sight(scene, ray, first);
    else
        trace_shot(scene, ray, first);
}

#else

bool pp_cpu_has_avx2(void)
{
    return false;
}

void pp_trace_walls_avx2(const pp_scene *scene, const pp_ray *ray, pp_contact *first)
{
    pp_trace_walls(scene, ray, first);
}

#endif
