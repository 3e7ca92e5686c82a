#include "common/base/json_writer.h"

#include "common/base/decimal.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PLACES = 4, PARTS = 10000 };

void pp_json_free(pp_json *json)
{
    free(json->text);
    *json = (pp_json){0};
}

void pp_json_clear(pp_json *json)
{
    json->size = 0;
    json->after_value = false;
}

bool pp_json_flush(pp_json *json, FILE *stream)
{
    if (json->size > 0 && fwrite(json->text, 1, json->size, stream) != json->size)
        json->failed = true;
    json->size = 0;
    return !json->failed;
}

static bool grow(pp_json *json, size_t size)
{
    const size_t capacity = 2 * (json->size + size) + 256;
    char *text = json->failed ? NULL : realloc(json->text, capacity);
    json->failed = !text;
    if (!text) return false;
    json->text = text;
    json->capacity = capacity;
    return true;
}

static void put(pp_json *json, const char *text, size_t size)
{
    if (size >= json->capacity - json->size && !grow(json, size)) return;
    memcpy(json->text + json->size, text, size);
    json->size += size;
}

/// Writes the character at the start of `text` and returns how many bytes it took.
static size_t put_special(pp_json *json, const char *text, size_t size)
{
    uint32_t character;
    const size_t length = pp_utf8_decode(text, size, &character);
    char escape[8] = {'\\', text[0]};
    if (length == 0) {
        put(json, "\\ufffd", 6);
    } else if (character == '"' || character == '\\') {
        put(json, escape, 2);
    } else if (pp_is_control(character)) {
        snprintf(escape, sizeof escape, "\\u%04x", (unsigned)character & 0xffffU);
        put(json, escape, 6);
    } else {
        put(json, text, length);
    }
    return length ? length : 1;
}

static void put_string(pp_json *json, const char *text)
{
    const char *end = text + strlen(text);
    put(json, "\"", 1);
    while (text < end) {
        const char *plain = text;
        while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') text++;
        put(json, plain, (size_t)(text - plain));
        if (text < end) text += put_special(json, text, (size_t)(end - text));
    }
    put(json, "\"", 1);
}

static void put_break(pp_json *json)
{
    if (json->pending_break == 0) return;
    put(json, "\n", 1);
    while (--json->pending_break > 0) put(json, " ", 1);
}

static void begin_value(pp_json *json, const char *key)
{
    if (json->after_value) put(json, ", ", json->spaced && !json->pending_break ? 2 : 1);
    put_break(json);
    json->after_value = true;
    if (!key) return;
    put_string(json, key);
    put(json, ": ", json->spaced ? 2 : 1);
}

void pp_json_index(pp_json *json, const char *key, int32_t index)
{
    if (index < 0)
        pp_json_null(json, key);
    else
        pp_json_int(json, key, index);
}

void pp_json_raw(pp_json *json, const char *key, const char *text, size_t size)
{
    begin_value(json, key);
    put(json, text, size);
}

static void open_bracket(pp_json *json, const char *key, const char *bracket)
{
    pp_json_raw(json, key, bracket, 1);
    json->after_value = false;
}

static void close_bracket(pp_json *json, const char *bracket)
{
    put_break(json);
    put(json, bracket, 1);
    json->after_value = true;
}

void pp_json_begin_object(pp_json *json, const char *key)
{
    open_bracket(json, key, "{");
}

void pp_json_end_object(pp_json *json)
{
    close_bracket(json, "}");
}

void pp_json_begin_array(pp_json *json, const char *key)
{
    open_bracket(json, key, "[");
}

void pp_json_end_array(pp_json *json)
{
    close_bracket(json, "]");
}

void pp_json_end_line(pp_json *json)
{
    pp_json_end_object(json);
    put(json, "\n", 1);
    json->after_value = false;
}

void pp_json_break(pp_json *json, int indent)
{
    json->pending_break = indent + 1;
}

void pp_json_null(pp_json *json, const char *key)
{
    pp_json_raw(json, key, "null", 4);
}

void pp_json_text(pp_json *json, const char *key, const char *text)
{
    if (!text) {
        pp_json_null(json, key);
        return;
    }
    begin_value(json, key);
    put_string(json, text);
}

void pp_json_bool(pp_json *json, const char *key, bool value)
{
    pp_json_raw(json, key, value ? "true" : "false", value ? 4 : 5);
}

void pp_json_ratio(pp_json *json, const char *key, int64_t value, int64_t scale)
{
    const pp_decimal decimal = pp_decimal_of(value, scale, PLACES);
    pp_json_raw(json, key, decimal.text, decimal.size);
}

void pp_json_int(pp_json *json, const char *key, int64_t value)
{
    pp_json_ratio(json, key, value, 1);
}

void pp_json_hex(pp_json *json, const char *key, uint64_t value)
{
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, value);
    pp_json_text(json, key, digits);
}

void pp_json_fixed(pp_json *json, const char *key, int64_t value)
{
    pp_json_ratio(json, key, value, PP_ONE);
}

void pp_json_real(pp_json *json, const char *key, double value)
{
    if (value > -1e14 && value < 1e14)
        pp_json_ratio(json, key, (int64_t)(value * PARTS + (value < 0 ? -0.5 : 0.5)), PARTS);
    else
        pp_json_null(json, key);
}

void pp_json_heading(pp_json *json, const char *key, pp_angle heading)
{
    const int64_t turn = 360 * PARTS;
    pp_json_ratio(json, key, pp_shift_round(heading * turn, 32) % turn, PARTS);
}

void pp_json_pitch(pp_json *json, const char *key, pp_angle pitch)
{
    pp_json_ratio(json, key, pp_angle_signed(pitch) * 360, (int64_t)1 << 32);
}

void pp_json_vec2(pp_json *json, const char *key, pp_vec2 v)
{
    pp_json_begin_array(json, key);
    pp_json_fixed(json, NULL, v.x);
    pp_json_fixed(json, NULL, v.y);
    pp_json_end_array(json);
}

void pp_json_vec3(pp_json *json, const char *key, pp_vec3 v)
{
    pp_json_begin_array(json, key);
    pp_json_fixed(json, NULL, v.x);
    pp_json_fixed(json, NULL, v.y);
    pp_json_fixed(json, NULL, v.z);
    pp_json_end_array(json);
}
