#include "tests/support/random.h"
#include "tools/impairment/delay_queue.h"
#include "tools/impairment/impairment.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

TestSuite(impairment, .timeout = 30);

enum { DATAGRAMS = 20000, GAP_US = 5000 };

Test(impairment, a_zeroed_network_is_perfect)
{
    pp_impairment lane = {.seed = pp_test_seed()};
    for (int64_t now_us = 0; now_us < 1000; now_us++) {
        const pp_fate fate = pp_impair(&lane, &(pp_impairment_def){0}, now_us);
        cr_assert(fate.copies == 1 && !fate.held_back && fate.arrival_us[0] == now_us);
    }
}

Test(impairment, the_shares_are_as_asked)
{
    const pp_impairment_def def = {.loss = 2000, .duplication = 1000, .reordering = 500};
    pp_impairment lane = {.seed = pp_test_seed()};
    int32_t lost = 0, doubled = 0, held = 0;
    for (int64_t n = 0; n < DATAGRAMS; n++) {
        const pp_fate fate = pp_impair(&lane, &def, n * GAP_US);
        lost += fate.copies == 0;
        doubled += fate.copies == 2;
        held += fate.held_back;
        if (fate.held_back) cr_assert_geq(fate.arrival_us[0], n * GAP_US + PP_LEAST_HOLD_US);
    }
    // Five standard deviations.
    cr_expect_lt(abs(lost - 4000), 285);
    cr_expect_lt(abs(doubled - 1600), 195);
    cr_expect_lt(abs(held - 800), 140);
}

Test(impairment, jitter_fills_its_bounds_and_keeps_the_order)
{
    const pp_impairment_def def = {.delay_us = 50000, .jitter_us = 10000};
    pp_impairment lane = {.seed = pp_test_seed()};
    int64_t last_us = 0, least_us = INT64_MAX, most_us = 0;
    for (int64_t now_us = 0; now_us < (int64_t)DATAGRAMS * GAP_US; now_us += GAP_US) {
        const int64_t arrival_us = pp_impair(&lane, &def, now_us).arrival_us[0];
        cr_assert_geq(arrival_us, last_us);
        last_us = arrival_us;
        least_us = pp_min64(least_us, arrival_us - now_us);
        most_us = pp_max64(most_us, arrival_us - now_us);
    }
    cr_expect(least_us >= 40000 && least_us < 42000);
    cr_expect(most_us <= 60000 && most_us > 59000);
}

static uint64_t losses(uint64_t seed, uint32_t number, int64_t gap_us)
{
    pp_impairment lane = {.seed = seed, .lane = number};
    uint64_t pattern = 0;
    for (int64_t n = 0; n < 64; n++)
        pattern = pattern << 1 |
                  (uint64_t)pp_impair(&lane, &(pp_impairment_def){.loss = 5000}, n * gap_us).copies;
    return pattern;
}

Test(impairment, fates_follow_the_seed_and_the_lane_and_not_the_time)
{
    cr_expect_eq(losses(1, 0, 10), losses(1, 0, 99999));
    cr_expect_neq(losses(1, 0, 10), losses(2, 0, 10));
    cr_expect_neq(losses(1, 0, 10), losses(1, 1, 10));
}

Test(impairment, the_queue_gives_parcels_when_due_and_ties_in_order)
{
    pp_random random = {pp_test_seed()};
    pp_delay_queue queue = {.most_bytes = SIZE_MAX};
    int64_t due_us[500];
    for (int32_t n = 0; n < 500; n++) {
        due_us[n] = pp_random_between(&random, 1, 50);
        cr_assert(pp_delay_queue_add(&queue, due_us[n], &due_us[n], &n, sizeof n));
    }
    for (int64_t now_us = 0; now_us <= 50; now_us++) {
        for (int32_t n = 0; n < 500; n++) {
            if (due_us[n] != now_us) continue;
            cr_assert_eq(pp_delay_queue_next_us(&queue), now_us);
            pp_parcel *parcel = pp_delay_queue_take(&queue, now_us);
            cr_assert(parcel->to == &due_us[n] && memcmp(parcel->bytes, &n, sizeof n) == 0);
            free(parcel);
        }
        cr_assert_null(pp_delay_queue_take(&queue, now_us));
    }
    cr_expect_eq(queue.bytes, 0);
    pp_delay_queue_free(&queue);
}

Test(impairment, a_full_queue_refuses_even_empty_datagrams_until_it_has_room)
{
    pp_delay_queue queue = {.most_bytes = 10 * sizeof(pp_parcel)};
    for (int n = 0; n < 10; n++) cr_assert(pp_delay_queue_add(&queue, 1, NULL, NULL, 0));
    cr_expect_not(pp_delay_queue_add(&queue, 1, NULL, NULL, 0));
    free(pp_delay_queue_take(&queue, 1));
    cr_expect_not(pp_delay_queue_add(&queue, 1, NULL, "x", 1));
    cr_expect(pp_delay_queue_add(&queue, 1, NULL, NULL, 0));
    pp_delay_queue_free(&queue);
}
