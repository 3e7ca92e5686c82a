#include "tests/bench/bench.h"
#include "tests/bench/peers/schema.h"

#include <stdio.h>

static bool compare_with_schema(void)
{
    pp_comparison bytes = {.measure = "packed bytes per tick, 100 ms round trip",
                           .unit = "bytes",
                           .against = "@colyseus/schema",
                           .times_less = 2};
    if (!pp_schema_compare(6, &bytes.ours.median, &bytes.theirs.median)) return false;
    pp_report_add(&bytes);
    return true;
}

bool pp_bench_deltas(void)
{
    bool right = true;
    puts("Bytes per delta in the standard match, events included");
    printf("%-8s %18s %18s %30s\n", "", "baseline 1 tick old", "6 ticks old",
           "6 ticks, aims wholly at random");
    for (pp_encoding encoding = 0; encoding < PP_ENCODING_COUNT; encoding++) {
        const pp_standard_cost fresh = pp_standard_cost_of(encoding, 1, PP_STANDARD_TURN);
        const pp_standard_cost usual = pp_standard_cost_of(encoding, 6, PP_STANDARD_TURN);
        const pp_standard_cost wild = pp_standard_cost_of(encoding, 6, PP_HALF_TURN);
        printf("%-8s %19.1f %18.1f %30.1f\n", encoding == PP_ENCODING_PLAIN ? "plain" : "packed",
               fresh.bytes_per_delta, usual.bytes_per_delta, wild.bytes_per_delta);
        right &= fresh.faithful && usual.faithful && wild.faithful;
    }
    return compare_with_schema() && right;
}
