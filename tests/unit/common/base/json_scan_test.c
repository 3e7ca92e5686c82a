#include "common/base/json_scan.h"

#include <criterion/criterion.h>

Test(json_scan, takes_json_and_nothing_else)
{
    static const char *const good[] = {"0",
                                       " -1.5e+3\n",
                                       "[]",
                                       "{ }",
                                       "\"\\u00e4\\n\xc3\xa4\"",
                                       "{\"a\" : [true, false, null], \"\": {}}",
                                       "[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]"};
    static const char *const bad[] = {"",
                                      "01",
                                      "1.",
                                      "-",
                                      "1e",
                                      "+1",
                                      "[1,]",
                                      "[1 2]",
                                      "[1}",
                                      "{\"a\"}",
                                      "{a:1}",
                                      "{\"a\":1,}",
                                      "\"",
                                      "\"\\",
                                      "\"\\x\"",
                                      "\"\\u12\"",
                                      "\"\t\"",
                                      "\"\xff\"",
                                      "nul",
                                      "true1",
                                      "1 1",
                                      "[",
                                      "[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]",
                                      NULL};
    for (size_t n = 0; n < PP_COUNT_OF(good); n++) cr_assert(pp_json_scan(good[n]).at, "%zu", n);
    for (size_t n = 0; n < PP_COUNT_OF(bad); n++) cr_assert_null(pp_json_scan(bad[n]).at, "%zu", n);
}

Test(json_scan, finds_members_and_items)
{
    const pp_json_span root = pp_json_scan("{\"x\": {\"at\": 9}, \"at\" : [ 3 , \"a\\\"b\" ] }");
    const pp_json_span list = pp_json_span_member(root, "at");
    const pp_json_span first = pp_json_span_next(list, (pp_json_span){0});
    const pp_json_span second = pp_json_span_next(list, first);
    cr_assert(pp_json_span_int(first, 0) == 3 && pp_json_span_int(second, -7) == -7);
    cr_assert(pp_json_span_is(second, "a\"b") && !pp_json_span_is(second, "a"));
    cr_assert(!pp_json_span_next(list, second).at && !pp_json_span_member(root, "a").at);
}

Test(json_scan, reads_numbers_to_the_nearest)
{
    static const struct {
        const char *text;
        pp_fixed value;
    } cases[] = {{"-2.5", -5 * PP_HALF},
                 {"25e-1", 5 * PP_HALF},
                 {"0.001E3", PP_ONE},
                 {"0.00001", 1},
                 {"12.299999999999999999999", 806093},
                 {"1e999999999999", 30000 * PP_ONE},
                 {"1e-999", 0},
                 {"-123456789012345678901234", -30000 * PP_ONE}};
    for (size_t n = 0; n < PP_COUNT_OF(cases); n++)
        cr_assert_eq(pp_json_span_fixed(pp_json_scan(cases[n].text), -1), cases[n].value, "%zu", n);
}
