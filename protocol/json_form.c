#include "protocol/json_form.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "protocol/wire.h"

#include <assert.h>
#include <string.h>

/// An array or a map that is being written. A map's keys and values are items alike.
typedef struct level {
    uint64_t items, done;
    bool is_map;
} level;

static void put(pp_buffer *text, const char *piece)
{
    pp_buffer_add(text, piece, strlen(piece));
}

static void put_number(pp_buffer *text, int64_t value)
{
    char digits[24], *at = digits + sizeof digits;
    int64_t left = value < 0 ? -value : value;
    do *--at = (char)('0' + left % 10);
    while ((left /= 10) > 0);
    if (value < 0) *--at = '-';
    pp_buffer_add(text, at, (size_t)(digits + sizeof digits - at));
}

static void put_escape(pp_buffer *text, uint32_t unit)
{
    char escape[6] = {'\\', 'u'};
    for (int n = 0; n < 4; n++) escape[2 + n] = "0123456789abcdef"[unit >> (12 - 4 * n) & 15];
    pp_buffer_add(text, escape, sizeof escape);
}

static void put_character(pp_buffer *text, uint32_t character)
{
    if (character > 0xFFFF) {
        put_escape(text, 0xD800 + ((character - 0x10000) >> 10));
        put_escape(text, 0xDC00 + (character & 0x3FF));
    } else if (character < ' ' || character > '~') {
        put_escape(text, character);
    } else {
        if (character == '"' || character == '\\') put(text, "\\");
        pp_buffer_add(text, &(char){(char)character}, 1);
    }
}

static void put_string(pp_buffer *text, pp_bytes bytes, bool is_utf8)
{
    put(text, "\"");
    for (size_t at = 0, length; at < bytes.size; at += length) {
        uint32_t character = bytes.data[at];
        length = is_utf8
                     ? pp_utf8_decode((const char *)bytes.data + at, bytes.size - at, &character)
                     : 1;
        if (length == 0) character = 0xFFFD, length = 1;
        put_character(text, character);
    }
    put(text, "\"");
}

static void put_scalar(pp_reader *in, pp_wire_type type, pp_buffer *text)
{
    if (type == PP_WIRE_TEXT || type == PP_WIRE_BYTES)
        put_string(text, pp_read_bytes(in, "text", SIZE_MAX), type == PP_WIRE_TEXT);
    else if (type == PP_WIRE_BOOL)
        put(text, pp_read_bool(in, "a flag") ? "true" : "false");
    else if (pp_read_nil(in))
        put(text, "null");
    else
        put_number(text, pp_read_int(in, "a number", -INT64_MAX, INT64_MAX));
}

static level open_level(pp_reader *in, bool is_map, pp_buffer *text)
{
    put(text, is_map ? "{" : "[");
    return (level){.is_map = is_map,
                   .items = is_map ? 2 * (uint64_t)pp_read_map(in, "a map", UINT32_MAX)
                                   : pp_read_array(in, "an array", 0, UINT32_MAX)};
}

void pp_json_form_write(pp_bytes packed, pp_buffer *text)
{
    pp_error error;
    pp_reader in = pp_reader_of(packed.data, packed.size, &error);
    level levels[PP_MAX_JSON_DEPTH + 1], *top = levels;
    *top = (level){.items = 1};
    do {
        if (top->done > 0) put(text, top->is_map && top->done % 2 ? ":" : ",");
        top->done++;
        const pp_wire_type type = pp_read_peek(&in);
        if (type == PP_WIRE_ARRAY || type == PP_WIRE_MAP)
            *++top = open_level(&in, type == PP_WIRE_MAP, text);
        else
            put_scalar(&in, type, text);
        assert(!in.failed && top < levels + PP_MAX_JSON_DEPTH);
        for (; top > levels && top->done == top->items; top--) put(text, top->is_map ? "}" : "]");
    } while (top > levels);
}

void pp_json_form_write_message(pp_bytes message, pp_buffer *text)
{
    if (pp_is_packed(message.data, message.size))
        put_string(text, message, false);
    else
        pp_json_form_write(message, text);
}
