#include "server/host/websocket/json_input.h"

#include "common/base/limits.h"
#include "common/base/text.h"

#include <jansson.h>
#include <string.h>

/// As a float, which the core takes where it is whole and names where it is not.
static void pack_real(pp_writer *out, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint8_t bytes[9] = {0xcb};
    for (int n = 1; n <= 8; n++) bytes[n] = (uint8_t)(bits >> (64 - 8 * n));
    pp_write_raw(out, bytes, sizeof bytes);
}

static void pack_number(pp_writer *out, double value)
{
    const double bound = (double)PP_MAX_WIRE_INT;
    if (value >= -bound && value <= bound && (double)(int64_t)value == value)
        pp_write_int(out, (int64_t)value);
    else
        pack_real(out, value);
}

/// False if it nests too deep.
static bool pack(json_t *value, pp_writer *out, int depth) // NOLINT(misc-no-recursion)
{
    if (depth > PP_MAX_JSON_DEPTH) return false;
    if (json_is_array(value)) {
        pp_write_array(out, json_array_size(value));
        for (size_t n = 0; n < json_array_size(value); n++)
            if (!pack(json_array_get(value, n), out, depth + 1)) return false;
    } else if (json_is_object(value)) {
        pp_write_map(out, json_object_size(value));
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            pp_write_text(out, json_object_iter_key(at));
            if (!pack(json_object_iter_value(at), out, depth + 1)) return false;
        }
    } else if (json_is_string(value)) {
        pp_write_text(out, json_string_value(value));
    } else if (json_is_number(value)) {
        pack_number(out, json_number_value(value));
    } else if (json_is_boolean(value)) {
        pp_write_bool(out, json_is_true(value));
    } else {
        pp_write_nil(out);
    }
    return true;
}

bool pp_json_input_pack(pp_bytes text, pp_writer *out, pp_error *error)
{
    // Engines that write a string to a buffer end it with a NUL.
    if (text.size > 0 && text.data[text.size - 1] == '\0') text.size--;
    json_error_t fault;
    json_t *value = json_loadb(text.size ? (const char *)text.data : "", text.size,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!value)
        return pp_fail(error, PP_INVALID, "the message is not JSON, at byte %d: %s", fault.position,
                       pp_safe(fault.text).text);
    const bool packed = pack(value, out, 0);
    json_decref(value);
    return packed ||
           pp_fail(error, PP_INVALID, "the message nests more than %d deep", PP_MAX_JSON_DEPTH);
}
