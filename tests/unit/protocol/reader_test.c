#include "common/base/fixed.h"
#include "protocol/reader.h"
#include "protocol/writer.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(reader, .timeout = 60);

#define READER(literal, error) pp_reader_of(literal, sizeof(literal) - 1, error)

Test(reader, integers_come_back_at_every_width)
{
    for (int bits = 0; bits < 53; bits++) {
        for (int n = 0; n < 4; n++) {
            const int64_t value = (n & 1 ? -1 : 1) * ((INT64_C(1) << bits) - n / 2);
            uint8_t bytes[9];
            pp_writer out = pp_writer_of(bytes, sizeof bytes);
            pp_write_int(&out, value);
            pp_error error;
            pp_reader in = pp_reader_of(bytes, out.size, &error);
            cr_assert_eq(pp_read_int(&in, "n", INT64_MIN, INT64_MAX), value);
            cr_assert(pp_read_end(&in));
        }
    }
}

Test(reader, takes_what_script_encoders_send)
{
    pp_error error;
    pp_reader in = READER("\xcb\xc0\x14\0\0\0\0\0\0\xca\x42\x70\0\0\xd3\0\0\0\0\0\0\0\x07"
                          "\xa2\xff\0\x80\x90\x01",
                          &error);
    cr_assert_eq(pp_read_int(&in, "double", -9, 9), -5);
    cr_assert_eq(pp_read_int(&in, "float", 0, 99), 60);
    cr_assert_eq(pp_read_int(&in, "wide", 0, 99), 7);
    cr_assert_eq(pp_read_bytes(&in, "str as bin", 9).size, 2);
    cr_assert_eq(pp_read_array(&in, "empty map", 0, 9), 0);
    cr_assert_eq(pp_read_map(&in, "empty array", 9), 0);
    cr_assert(pp_read_bool(&in, "one"));
    cr_assert(pp_read_end(&in));
}

Test(reader, refuses_numbers_that_are_not_whole_or_in_range)
{
    static const char bad[][10] = {
        "\xcb\x3f\xf8\0\0\0\0\0\0", "\xcb\x7f\xf8\0\0\0\0\0\0",
        "\xcb\x7f\xf0\0\0\0\0\0\0", "\xcf\xff\xff\xff\xff\xff\xff\xff\xff",
        "\xd3\0\0\0\0\0\0\0\x0a",   "\xa8qqqqqqqq"};
    for (size_t n = 0; n < PP_COUNT_OF(bad); n++) {
        pp_error error;
        pp_reader in = pp_reader_of(bad[n], 9, &error);
        cr_assert_eq(pp_read_int(&in, "n", -9, 9), 0);
        cr_assert(in.failed && error.code == PP_INVALID, "case %zu", n);
    }
}

Test(reader, the_first_failure_sticks_and_values_stay_in_range)
{
    pp_error error;
    pp_reader in = READER("\x64\x05", &error);
    cr_assert_eq(pp_read_int(&in, "cover", 1, 9), 1);
    cr_assert_eq(pp_read_int(&in, "later", 2, 9), 2);
    cr_assert_not(pp_read_end(&in));
    cr_assert_str_eq(error.message, "cover: 100 is out of range; give 1 to 9");
}

Test(reader, refuses_a_count_beyond_the_bytes_and_bytes_left_over)
{
    pp_error error;
    pp_reader in = READER("\xdd\xff\xff\xff\xff", &error);
    cr_assert_eq(pp_read_array(&in, "list", 0, UINT32_MAX), 0);
    cr_assert_eq(error.code, PP_TRUNCATED);
    in = READER("\xc0\xc0", &error);
    cr_assert(pp_read_nil(&in));
    cr_assert_not(pp_read_end(&in));
}

Test(reader, text_must_be_utf8)
{
    static const char *const bad[] = {
        "\x80",  "\xc0\xaf",        "\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80",
        "a\xc3", "\xf8\x88\x80\x80"};
    for (size_t n = 0; n <= PP_COUNT_OF(bad); n++) {
        const bool good = n == PP_COUNT_OF(bad);
        uint8_t bytes[32];
        pp_writer out = pp_writer_of(bytes, sizeof bytes);
        pp_write_text(&out, good ? "a\xc3\xa9\xe2\x82\xac\xf0\x9f\x8f\xb0" : bad[n]);
        pp_error error;
        pp_reader in = pp_reader_of(bytes, out.size, &error);
        pp_read_text(&in, "name", 63);
        cr_assert_eq(pp_read_end(&in), good, "case %zu", n);
    }
}

Test(reader, skips_any_value_and_refuses_each_truncation_of_it)
{
    static const char value[] =
        "\x82\xa1k\x95\xc0\xc3\xcd\x01\x02\xc4\x02xy\xd5\x01qq\x01\xc7\x01\x05z";
    for (size_t size = 0; size < sizeof value; size++) {
        pp_error error;
        pp_reader in = pp_reader_of(value, size, &error);
        pp_read_skip(&in, 1);
        cr_assert_eq(pp_read_end(&in), size == sizeof value - 1, "size %zu", size);
    }
}

Test(reader, deep_nesting_takes_no_stack)
{
    static uint8_t nested[1000000];
    memset(nested, 0x91, sizeof nested - 1);
    pp_error error;
    pp_reader in = pp_reader_of(nested, sizeof nested, &error);
    pp_read_skip(&in, 1);
    cr_assert(pp_read_end(&in));
}

Test(reader, a_full_writer_keeps_counting)
{
    uint8_t bytes[3];
    pp_writer out = pp_writer_of(bytes, sizeof bytes);
    pp_write_text(&out, "parapet");
    pp_write_nil(&out);
    cr_assert_not(pp_write_fits(&out));
    cr_assert_eq(out.size, 9);
}
