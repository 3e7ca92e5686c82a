#include "protocol/reader.h"

#include "common/base/fixed.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// How a value begins: its first byte, then `width` bytes of a number, a size or a count.
typedef struct prefix {
    pp_wire_type type;
    uint8_t width;
    /// The number, size or count where the first byte holds it.
    uint8_t small;
} prefix;

enum { FLOAT_32 = 0xca, FLOAT_64 = 0xcb, UINT_8 = 0xcc, UINT_16 = 0xcd };
enum { FIRST_SIGNED = 0xd0, FIRST_NEGATIVE = 0xe0 };

static inline prefix prefix_of(uint8_t byte)
{
    static const prefix from_c0[] = {
        {PP_WIRE_NIL, 0, 0},        {PP_WIRE_RESERVED, 0, 0},  {PP_WIRE_BOOL, 0, 0},
        {PP_WIRE_BOOL, 0, 1},       {PP_WIRE_BYTES, 1, 0},     {PP_WIRE_BYTES, 2, 0},
        {PP_WIRE_BYTES, 4, 0},      {PP_WIRE_EXTENSION, 1, 0}, {PP_WIRE_EXTENSION, 2, 0},
        {PP_WIRE_EXTENSION, 4, 0},  {PP_WIRE_NUMBER, 4, 0},    {PP_WIRE_NUMBER, 8, 0},
        {PP_WIRE_NUMBER, 1, 0},     {PP_WIRE_NUMBER, 2, 0},    {PP_WIRE_NUMBER, 4, 0},
        {PP_WIRE_NUMBER, 8, 0},     {PP_WIRE_NUMBER, 1, 0},    {PP_WIRE_NUMBER, 2, 0},
        {PP_WIRE_NUMBER, 4, 0},     {PP_WIRE_NUMBER, 8, 0},    {PP_WIRE_EXTENSION, 0, 1},
        {PP_WIRE_EXTENSION, 0, 2},  {PP_WIRE_EXTENSION, 0, 4}, {PP_WIRE_EXTENSION, 0, 8},
        {PP_WIRE_EXTENSION, 0, 16}, {PP_WIRE_TEXT, 1, 0},      {PP_WIRE_TEXT, 2, 0},
        {PP_WIRE_TEXT, 4, 0},       {PP_WIRE_ARRAY, 2, 0},     {PP_WIRE_ARRAY, 4, 0},
        {PP_WIRE_MAP, 2, 0},        {PP_WIRE_MAP, 4, 0},
    };
    if (byte < 0x80 || byte >= FIRST_NEGATIVE) return (prefix){PP_WIRE_NUMBER, 0, byte};
    if (byte < 0x90) return (prefix){PP_WIRE_MAP, 0, byte & 0x0f};
    if (byte < 0xa0) return (prefix){PP_WIRE_ARRAY, 0, byte & 0x0f};
    if (byte < 0xc0) return (prefix){PP_WIRE_TEXT, 0, byte & 0x1f};
    return from_c0[byte - 0xc0];
}

static const char *type_name(pp_wire_type type)
{
    static const char *const names[] = {
        "nothing", "nil",      "true or false", "a number",     "text",
        "bytes",   "an array", "a map",         "an extension", "a byte that is not MessagePack"};
    return names[type];
}

pp_reader pp_reader_of(const void *data, size_t size, pp_error *error)
{
    const uint8_t *bytes = data;
    return (pp_reader){bytes, size ? bytes + size : bytes, error, false};
}

void pp_read_fail(pp_reader *in, pp_code code, const char *format, ...)
{
    if (in->failed) return;
    char message[2 * sizeof in->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    pp_fail(in->error, code, "%s", message);
    in->failed = true;
}

static bool has(pp_reader *in, const char *what, uint64_t size)
{
    if (size > (uint64_t)(in->end - in->at))
        pp_read_fail(in, PP_TRUNCATED, "%s: the message ends early", what);
    return !in->failed;
}

pp_wire_type pp_read_peek(const pp_reader *in)
{
    return in->failed || in->at == in->end ? PP_WIRE_END : prefix_of(*in->at).type;
}

/// Consumes the prefix of a value of either type, and returns what it holds.
static uint64_t take_prefix(pp_reader *in, const char *what, pp_wire_type type, pp_wire_type other)
{
    if (!has(in, what, 1)) return 0;
    const prefix found = prefix_of(*in->at);
    if (found.type != type && found.type != other)
        pp_read_fail(in, PP_INVALID, "%s: expected %s, found %s", what, type_name(type),
                     type_name(found.type));
    if (!has(in, what, 1 + found.width)) return 0;
    uint64_t value = found.small;
    for (int n = 1; n <= found.width; n++) value = value << 8 | in->at[n];
    in->at += 1 + found.width;
    return value;
}

static int64_t whole_float(pp_reader *in, const char *what, uint8_t tag, uint64_t bits)
{
    double value;
    if (tag == FLOAT_32) {
        const uint32_t narrow_bits = (uint32_t)bits;
        float narrow;
        memcpy(&narrow, &narrow_bits, sizeof narrow);
        value = narrow;
    } else {
        memcpy(&value, &bits, sizeof value);
    }
    const double bound = (double)PP_MAX_WIRE_INT;
    if (value >= -bound && value <= bound && (double)(int64_t)value == value) return (int64_t)value;
    pp_read_fail(in, PP_INVALID, "%s: %g is not a whole number of at most 53 bits", what, value);
    return 0;
}

static int64_t take_number(pp_reader *in, const char *what)
{
    const uint8_t *start = in->at;
    const uint64_t bits = take_prefix(in, what, PP_WIRE_NUMBER, PP_WIRE_NUMBER);
    if (in->failed) return 0;
    const uint8_t tag = *start;
    if (tag == FLOAT_32 || tag == FLOAT_64) return whole_float(in, what, tag, bits);
    if (tag >= FIRST_SIGNED) {
        const int width = tag >= FIRST_NEGATIVE ? 1 : prefix_of(tag).width;
        const uint64_t sign = UINT64_C(1) << (8 * width - 1);
        return (int64_t)((bits ^ sign) - sign);
    }
    if (bits > INT64_MAX) pp_read_fail(in, PP_INVALID, "%s: %" PRIu64 " is too large", what, bits);
    return (int64_t)bits;
}

/// Most numbers are whole and from 0 to 65,535. False leaves any other to `take_number`.
static bool take_short(pp_reader *in, int64_t *value)
{
    const uint8_t *at = in->at;
    if (in->failed || at == in->end) return false;
    const int size = at[0] < 0x80 ? 1 : at[0] == UINT_8 ? 2 : at[0] == UINT_16 ? 3 : 0;
    if (size == 0 || size > in->end - at) return false;
    *value = size == 3 ? at[1] << 8 | at[2] : at[size - 1];
    in->at += size;
    return true;
}

int64_t pp_read_int(pp_reader *in, const char *what, int64_t low, int64_t high)
{
    int64_t value;
    if (!take_short(in, &value)) value = take_number(in, what);
    if (value < low || value > high)
        pp_read_fail(in, PP_INVALID,
                     "%s: %" PRId64 " is out of range; give %" PRId64 " to %" PRId64, what, value,
                     low, high);
    return in->failed ? pp_max64(low, pp_min64(0, high)) : value;
}

bool pp_read_bool(pp_reader *in, const char *what)
{
    if (pp_read_peek(in) == PP_WIRE_NUMBER) return pp_read_int(in, what, 0, 1);
    return take_prefix(in, what, PP_WIRE_BOOL, PP_WIRE_BOOL);
}

bool pp_read_nil(pp_reader *in)
{
    if (pp_read_peek(in) != PP_WIRE_NIL) return false;
    in->at++;
    return true;
}

static pp_bytes nothing(void)
{
    return (pp_bytes){(const uint8_t *)"", 0};
}

static pp_bytes take_payload(pp_reader *in, const char *what, uint64_t size, size_t max_size)
{
    if (size > max_size)
        pp_read_fail(in, PP_OVER_LIMIT, "%s: %" PRIu64 " bytes is over the limit of %zu", what,
                     size, max_size);
    if (!has(in, what, size)) return nothing();
    in->at += size;
    return (pp_bytes){in->at - size, (size_t)size};
}

pp_bytes pp_read_bytes(pp_reader *in, const char *what, size_t max_size)
{
    return take_payload(in, what, take_prefix(in, what, PP_WIRE_BYTES, PP_WIRE_TEXT), max_size);
}

pp_bytes pp_read_text(pp_reader *in, const char *what, size_t max_size)
{
    const uint64_t size = take_prefix(in, what, PP_WIRE_TEXT, PP_WIRE_BYTES);
    const pp_bytes text = take_payload(in, what, size, max_size);
    if (pp_bytes_are_text(text)) return text;
    pp_read_fail(in, PP_INVALID, "%s: text must be UTF-8, with no NUL", what);
    return nothing();
}

void pp_read_text_into(pp_reader *in, const char *what, char *text, size_t capacity)
{
    const pp_bytes read = pp_read_text(in, what, capacity - 1);
    memcpy(text, read.data, read.size);
    text[read.size] = '\0';
}

static uint32_t take_count(pp_reader *in, const char *what, pp_wire_type type, uint32_t max_count)
{
    const bool is_map = type == PP_WIRE_MAP;
    if (pp_read_peek(in) != PP_WIRE_END && *in->at == (is_map ? 0x90 : 0x80)) {
        in->at++;
        return 0;
    }
    const uint64_t count = take_prefix(in, what, type, type);
    if (count > max_count)
        pp_read_fail(in, PP_OVER_LIMIT, "%s: %" PRIu64 " items is over the limit of %" PRIu32, what,
                     count, max_count);
    return has(in, what, is_map ? 2 * count : count) ? (uint32_t)count : 0;
}

uint32_t pp_read_array(pp_reader *in, const char *what, uint32_t min_count, uint32_t max_count)
{
    const uint32_t count = take_count(in, what, PP_WIRE_ARRAY, max_count);
    if (count < min_count)
        pp_read_fail(in, PP_INVALID, "%s: %" PRIu32 " items is too few; give at least %" PRIu32,
                     what, count, min_count);
    return in->failed ? 0 : count;
}

uint32_t pp_read_map(pp_reader *in, const char *what, uint32_t max_count)
{
    return take_count(in, what, PP_WIRE_MAP, max_count);
}

void pp_read_skip(pp_reader *in, uint32_t count)
{
    const char *what = "an ignored value";
    // Each value owed takes at least a byte, which bounds both the loop and the sum.
    for (uint64_t owed = count; owed > 0 && has(in, what, owed); owed--) {
        const pp_wire_type type = pp_read_peek(in);
        if (type == PP_WIRE_RESERVED) pp_read_fail(in, PP_INVALID, "%s: %s", what, type_name(type));
        const uint64_t size = take_prefix(in, what, type, type);
        if (type == PP_WIRE_ARRAY) owed += size;
        if (type == PP_WIRE_MAP) owed += 2 * size;
        if (type == PP_WIRE_TEXT || type == PP_WIRE_BYTES) take_payload(in, what, size, SIZE_MAX);
        if (type == PP_WIRE_EXTENSION) take_payload(in, what, size + 1, SIZE_MAX);
    }
}

pp_bytes pp_read_raw(pp_reader *in)
{
    const uint8_t *start = in->at;
    pp_read_skip(in, 1);
    return (pp_bytes){start, (size_t)(in->at - start)};
}

bool pp_read_end(pp_reader *in)
{
    if (in->at != in->end)
        pp_read_fail(in, PP_INVALID, "%td bytes follow the end of the message", in->end - in->at);
    return !in->failed;
}

bool pp_bytes_equal_text(pp_bytes bytes, const char *text)
{
    return bytes.size == strlen(text) && memcmp(bytes.data, text, bytes.size) == 0;
}

bool pp_bytes_are_text(pp_bytes bytes)
{
    return pp_utf8_is_valid((const char *)bytes.data, bytes.size) &&
           !memchr(bytes.data, 0, bytes.size);
}
