#include "common/base/decimal.h"
#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "tests/support/random.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

TestSuite(text, .timeout = 60);

Test(text, only_shortest_form_utf8_is_valid)
{
    static const char *const bad[] = {"\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
                                      "\xe2\x82"};
    for (size_t n = 0; n < PP_COUNT_OF(bad); n++)
        cr_assert_not(pp_utf8_is_valid(bad[n], strlen(bad[n])), "case %zu", n);
    cr_assert(pp_utf8_is_valid("a\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80", 10));
}

Test(text, any_bytes_are_shown_as_one_line_of_utf8)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 600; seed < end; seed++) {
        pp_random random = {seed};
        char bytes[300];
        for (size_t n = 0; n < sizeof bytes; n++) bytes[n] = (char)pp_random_next(&random);
        const pp_safe_text safe = pp_safe_bytes(bytes, seed % sizeof bytes);
        cr_assert(pp_utf8_is_valid(safe.text, strlen(safe.text)) && !strpbrk(safe.text, "\n\r\x1b"),
                  "PP_SEED=%" PRIu64, seed);
    }
}

Test(text, an_exact_decimal_reads_back_as_the_same_value)
{
    for (int32_t value = -PP_ONE; value < 2 * PP_ONE; value++)
        if (lround(strtod(pp_decimal_exact(value, PP_ONE).text, NULL) * PP_ONE) != value)
            cr_assert_fail("%d", value);
    cr_assert_str_eq(pp_decimal_exact(PP_FIXED(3, 10), PP_ONE).text, "0.3");
}

Test(text, json_is_escaped_and_its_numbers_are_short)
{
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_text(&json, "\"", "\n\xff");
    pp_json_vec3(&json, "at", (pp_vec3){-1, PP_ONE - 1, -PP_FIXED(1, 20)});
    pp_json_heading(&json, "heading", UINT32_MAX);
    pp_json_end_line(&json);
    const char want[] = "{\"\\\"\":\"\\u000a\\ufffd\",\"at\":[0,1,-0.05],\"heading\":0}\n";
    cr_assert_eq(json.size, strlen(want));
    cr_assert_arr_eq(json.text, want, json.size);
    pp_json_free(&json);
}

Test(text, a_long_list_of_alternatives_never_ends_in_part_of_a_name)
{
    const char *names[60] = {0};
    for (size_t count = 1; count < PP_COUNT_OF(names); count++) {
        names[count - 1] = "abcdefghi";
        const pp_alternatives list = pp_text_alternatives(names);
        const char *end = count <= 35 ? "abcdefghi" : "abcdefghi ...";
        cr_assert_str_eq(list.text + strlen(list.text) - strlen(end), end, "%zu", count);
    }
}
