#include "common/space/straddle.h"

#if defined(__x86_64__) && !defined(PP_NO_AVX2)

#include <immintrin.h>

bool pp_cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2");
}

__attribute__((target("avx2"))) static inline __m256i sides(const pp_fixed *x, const pp_fixed *y,
                                                            __m256i by_x, __m256i by_y)
{
    const __m256i wide_x = _mm256_cvtepi32_epi64(_mm_loadu_si128((const __m128i *)x));
    const __m256i wide_y = _mm256_cvtepi32_epi64(_mm_loadu_si128((const __m128i *)y));
    return _mm256_sub_epi64(_mm256_mul_epi32(by_x, wide_y), _mm256_mul_epi32(by_y, wide_x));
}

__attribute__((target("avx2"))) uint32_t pp_straddling_avx2(const pp_bundle *bundle, int32_t count,
                                                            pp_vec2 from, pp_vec2 by)
{
    const __m256i by_x = _mm256_set1_epi64x(by.x), by_y = _mm256_set1_epi64x(by.y);
    const __m256i line = _mm256_set1_epi64x(pp_cross2(by, from));
    uint32_t apart = 0;
    for (int lane = 0; lane < PP_BUNDLE_SIZE; lane += 4) {
        const __m256i a = sides(bundle->ax + lane, bundle->ay + lane, by_x, by_y);
        const __m256i b = sides(bundle->bx + lane, bundle->by + lane, by_x, by_y);
        const __m256i right =
            _mm256_and_si256(_mm256_cmpgt_epi64(a, line), _mm256_cmpgt_epi64(b, line));
        const __m256i left =
            _mm256_and_si256(_mm256_cmpgt_epi64(line, a), _mm256_cmpgt_epi64(line, b));
        apart |= (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(_mm256_or_si256(right, left)))
                 << lane;
    }
    return ~apart & ((1U << count) - 1);
}

#else

bool pp_cpu_has_avx2(void)
{
    return false;
}

uint32_t pp_straddling_avx2(const pp_bundle *bundle, int32_t count, pp_vec2 from, pp_vec2 by)
{
    return pp_straddling(bundle, count, from, by);
}

#endif
