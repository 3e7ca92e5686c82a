#include "common/base/arena.h"
#include "common/base/error.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <string.h>

TestSuite(arena, .timeout = 60);
TestSuite(error, .timeout = 60);

Test(arena, pieces_are_zeroed_aligned_and_apart)
{
    pp_arena arena = {0};
    for (size_t size = 0; size < 20000; size += size / 3 + 1) {
        unsigned char *piece = pp_arena_alloc(&arena, size, 1);
        cr_assert_not_null(piece);
        cr_assert_eq((uintptr_t)piece % _Alignof(max_align_t), 0);
        for (size_t n = 0; n < size; n++) cr_assert_eq(piece[n], 0);
        memset(piece, 0xff, size);
    }
    cr_assert_not(arena.failed);
    pp_arena_free(&arena);
}

Test(arena, a_size_that_overflows_fails_and_is_remembered)
{
    pp_arena arena = {0};
    cr_assert_null(pp_arena_alloc(&arena, SIZE_MAX / 2, 4));
    cr_assert_not_null(pp_arena_alloc(&arena, 1, 4));
    cr_assert(arena.failed);
    pp_arena_free(&arena);
}

Test(error, a_place_goes_before_the_cause)
{
    pp_error error;
    pp_fail(&error, PP_OVER_LIMIT, "%d is too many", 9);
    pp_fail_within(&error, "walls[%d]", 3);
    cr_assert_str_eq(error.message, "walls[3]: 9 is too many");
    cr_assert_eq(error.code, PP_OVER_LIMIT);
}

Test(error, a_long_message_is_cut_between_characters)
{
    char text[1001] = {0};
    for (size_t n = 0; n < 1000; n++) text[n] = n % 2 ? '\xa9' : '\xc3';
    pp_error error;
    pp_fail(&error, PP_INVALID, "%s", text);
    cr_assert_eq(strlen(error.message), sizeof error.message - 2);
}

Test(arena, pieces_of_a_reserve_are_zeroed_aligned_and_apart_until_it_overflows)
{
    pp_arena arena = {0};
    pp_arena_reserve(&arena, 30001);
    const size_t sizes[] = {1, 5001, 33, 9000, 2048, 2049, 11000, 700, 3000, 100, 40000, 7};
    unsigned char *pieces[sizeof sizes / sizeof *sizes];
    for (size_t n = 0; n < sizeof sizes / sizeof *sizes; n++) {
        pieces[n] = pp_arena_alloc(&arena, sizes[n], 1);
        cr_assert_eq((uintptr_t)pieces[n] % _Alignof(max_align_t), 0);
        for (size_t at = 0; at < sizes[n]; at++) cr_assert_eq(pieces[n][at]++, 0);
    }
    pp_arena_free(&arena);
}
