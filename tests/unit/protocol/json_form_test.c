#include "protocol/json_form.h"
#include "protocol/writer.h"

#include <criterion/criterion.h>

static void assert_written_as(const pp_writer *packed, const char *expected)
{
    pp_buffer text = {0};
    pp_json_form_write((pp_bytes){packed->data, packed->size}, &text);
    pp_buffer_add(&text, "", 1);
    cr_assert_str_eq((const char *)text.data, expected);
    pp_buffer_free(&text);
}

Test(json_form, containers_nest_and_may_be_empty)
{
    pp_writer out = pp_writer_of((uint8_t[64]){0}, 64);
    pp_write_map(&out, 2);
    pp_write_text(&out, "a");
    pp_write_array(&out, 5);
    pp_write_array(&out, 0);
    pp_write_map(&out, 0);
    pp_write_nil(&out);
    pp_write_bool(&out, true);
    pp_write_int(&out, 0);
    pp_write_text(&out, "b");
    pp_write_array(&out, 1);
    pp_write_int(&out, -PP_MAX_WIRE_INT);
    assert_written_as(&out, "{\"a\":[[],{},null,true,0],\"b\":[-9007199254740991]}");
}

Test(json_form, text_becomes_ascii_and_bytes_become_one_character_each)
{
    pp_writer out = pp_writer_of((uint8_t[64]){0}, 64);
    pp_write_array(&out, 2);
    pp_write_text(&out, "\"\\\n\x7f\xc3\xa9\xf0\x9f\x98\x80\xff");
    pp_write_bytes(&out, "\0a\xc3\xa9", 4);
    assert_written_as(&out, "[\"\\\"\\\\\\u000a\\u007f\\u00e9\\ud83d\\ude00\\ufffd\","
                            "\"\\u0000a\\u00c3\\u00a9\"]");
}

Test(json_form, a_packed_delta_is_a_string_of_its_bytes)
{
    pp_buffer text = {0};
    pp_json_form_write_message((pp_bytes){(const uint8_t *)"A\x91", 2}, &text);
    pp_json_form_write_message((pp_bytes){(const uint8_t *)"\x91\x07", 2}, &text);
    pp_buffer_add(&text, "", 1);
    cr_assert_str_eq((const char *)text.data, "\"A\\u0091\"[7]");
    pp_buffer_free(&text);
}
