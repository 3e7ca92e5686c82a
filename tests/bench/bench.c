#include "tests/bench/bench.h"

#include <assert.h>
#include <malloc.h>
#include <time.h>

enum { SAMPLES = 21, MOST_RIVALS = 8 };

int64_t pp_bench_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

size_t pp_bench_heap_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void pp_bench_time(pp_timed *rivals, int count)
{
    assert(count <= MOST_RIVALS);
    double samples[MOST_RIVALS][SAMPLES];
    for (int sample = 0; sample < SAMPLES; sample++)
        for (int n = 0; n < count; n++) {
            if (rivals[n].warms_up) rivals[n].run(rivals[n].context);
            const int64_t start = pp_bench_now_ns();
            const int64_t items = rivals[n].run(rivals[n].context);
            samples[n][sample] = (double)(pp_bench_now_ns() - start) / (double)items;
        }
    for (int n = 0; n < count; n++) rivals[n].ns = pp_figure_of(samples[n], SAMPLES);
}
