#include "common/base/json_scan.h"

#include "common/base/text.h"

#include <string.h>

// Each `skip_` function returns the end of what it passed, or NULL if that is not there.

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

static const char *skip_digits(const char *at)
{
    const size_t count = strspn(at, "0123456789");
    return count > 0 ? at + count : NULL;
}

static const char *skip_number(const char *at)
{
    at += *at == '-';
    at = *at == '0' ? at + 1 : skip_digits(at);
    if (at && *at == '.') at = skip_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E')) at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

static const char *skip_string(const char *at)
{
    if (*at++ != '"') return NULL;
    for (; *at != '"'; at++) {
        if ((unsigned char)*at < ' ') return NULL;
        if (*at != '\\') continue;
        at++;
        const bool numbered = *at == 'u' && strspn(at + 1, "0123456789abcdefABCDEF") >= 4;
        if (!numbered && (*at == '\0' || !strchr("\"\\/bfnrt", *at))) return NULL;
    }
    return at + 1;
}

static const char *skip_key(const char *at)
{
    at = skip_string(at);
    if (at) at = skip_space(at);
    return at && *at == ':' ? skip_space(at + 1) : NULL;
}

static const char *skip_scalar(const char *at)
{
    if (strncmp(at, "true", 4) == 0 || strncmp(at, "null", 4) == 0) return at + 4;
    if (strncmp(at, "false", 5) == 0) return at + 5;
    return *at == '"' ? skip_string(at) : skip_number(at);
}

// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it.
static const char *skip_value(const char *at, int depth)
{
    if (*at != '[' && *at != '{') return skip_scalar(at);
    if (depth == PP_MAX_SCAN_DEPTH) return NULL;
    const char close = *at == '[' ? ']' : '}';
    at = skip_space(at + 1);
    if (*at == close) return at + 1;
    for (;; at = skip_space(at + 1)) {
        if (close == '}') at = skip_key(at);
        if (at) at = skip_value(at, depth + 1);
        if (!at) return NULL;
        at = skip_space(at);
        if (*at != ',') return *at == close ? at + 1 : NULL;
    }
}

static pp_json_span value_at(const char *at)
{
    const char *end = at ? skip_value(at, 0) : NULL;
    return (pp_json_span){end ? at : NULL, end};
}

static const char *after_comma(pp_json_span value)
{
    const char *at = skip_space(value.end);
    return skip_space(at + (*at == ','));
}

pp_json_span pp_json_scan(const char *text)
{
    if (!text || !pp_utf8_is_valid(text, strlen(text))) return (pp_json_span){0};
    const pp_json_span value = value_at(skip_space(text));
    return value.at && *skip_space(value.end) == '\0' ? value : (pp_json_span){0};
}

pp_json_span pp_json_span_member(pp_json_span object, const char *key)
{
    if (!object.at || *object.at != '{') return (pp_json_span){0};
    for (const char *at = skip_space(object.at + 1); *at == '"';) {
        const pp_json_span value = value_at(skip_key(at));
        if (!value.at || pp_json_span_is(value_at(at), key)) return value;
        at = after_comma(value);
    }
    return (pp_json_span){0};
}

pp_json_span pp_json_span_next(pp_json_span array, pp_json_span previous)
{
    if (!array.at || *array.at != '[') return (pp_json_span){0};
    return value_at(previous.at ? after_comma(previous) : skip_space(array.at + 1));
}

bool pp_json_span_is(pp_json_span value, const char *text)
{
    if (!value.at || *value.at != '"') return false;
    for (const char *at = value.at + 1; at < value.end - 1; at++, text++) {
        if (*at == '\\' && *++at != '"' && *at != '\\') return false;
        if (*at != *text) return false;
    }
    return *text == '\0';
}

/// A number's size, as `digits` times ten to the `power`.
typedef struct magnitude {
    int64_t digits;
    int power;
} magnitude;

static magnitude magnitude_of(const char *at, const char *end)
{
    magnitude size = {0, 0};
    for (bool fraction = false; at < end && *at != 'e' && *at != 'E'; at++) {
        fraction |= *at == '.';
        if (*at < '0') continue;
        const bool kept = size.digits < INT64_C(100000000000);
        if (kept) size.digits = size.digits * 10 + (*at - '0');
        size.power += !kept - fraction;
    }
    const int sign = at < end && at[1] == '-' ? -1 : 1;
    int exponent = 0;
    for (; at < end; at++)
        if (*at >= '0' && *at <= '9') exponent = pp_min(exponent * 10 + (*at - '0'), 100000);
    size.power += sign * exponent;
    return size;
}

static bool is_number(pp_json_span value)
{
    return value.at && skip_number(value.at);
}

pp_fixed pp_json_span_fixed(pp_json_span value, pp_fixed otherwise)
{
    if (!is_number(value)) return otherwise;
    const int64_t most = INT64_C(30000) * PP_ONE;
    magnitude size = magnitude_of(value.at, value.end);
    int64_t scaled = size.digits * PP_ONE, divisor = 1;
    for (; size.power > 0 && scaled > 0 && scaled < most; size.power--) scaled *= 10;
    for (; size.power < 0 && divisor <= scaled; size.power++) divisor *= 10;
    scaled = size.power < 0 ? 0 : pp_min64(pp_div_round(scaled, divisor), most);
    return (pp_fixed)(*value.at == '-' ? -scaled : scaled);
}

int32_t pp_json_span_int(pp_json_span value, int32_t otherwise)
{
    return is_number(value) ? pp_floor(pp_json_span_fixed(value, 0)) : otherwise;
}
