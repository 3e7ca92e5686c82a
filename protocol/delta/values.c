#include "protocol/delta/values.h"

#include <inttypes.h>

static pp_table table_of(const pp_wire_field *field)
{
    return field->coding == PP_CODING_BODY ? PP_TABLE_BODIES : PP_TABLE_SHOTS;
}

static const pp_view *view_of(const pp_backdrop *backdrop, const pp_wire_field *field)
{
    return field->coding == PP_CODING_BODY ? backdrop->bodies : backdrop->shots;
}

static bool is_id(const pp_wire_field *field)
{
    return field->coding == PP_CODING_BODY || field->coding == PP_CODING_SHOT;
}

static pp_number_code code_of(const pp_backdrop *backdrop, const pp_wire_field *field,
                              pp_range range)
{
    pp_number_code code = {.order = field->order};
    code.closed = field->coding == PP_CODING_VALUE && field->domain != PP_DOMAIN_TICKS;
    if (code.closed) code.bound = (uint32_t)pp_max(range.high - range.low, 0);
    if (is_id(field))
        code.bound = (uint32_t)view_of(backdrop, field)->tables[table_of(field)].count;
    return code;
}

void pp_value_write(pp_token_writer *out, const pp_backdrop *backdrop, const pp_wire_field *field,
                    int32_t value, int64_t forecast)
{
    const pp_range range = pp_field_range(backdrop->codec, field);
    const pp_number_code code = code_of(backdrop, field, range);
    int64_t number;
    if (field->coding == PP_CODING_CHANGE) {
        number = pp_zigzag(value - forecast);
    } else if (field->coding == PP_CODING_TURN) {
        const int64_t half = range.high / 2 + 1;
        number = pp_zigzag(((value - forecast + half) & range.high) - half);
    } else if (is_id(field)) {
        const int32_t index = pp_view_index(view_of(backdrop, field), table_of(field), value);
        number = index != PP_NONE ? index : (int64_t)code.bound + value;
    } else {
        number = value - range.low;
    }
    pp_put_number(out, number, code);
}

int64_t pp_value_read(pp_token_reader *in, const pp_backdrop *backdrop, const pp_wire_field *field,
                      int64_t forecast)
{
    const pp_range range = pp_field_range(backdrop->codec, field);
    const pp_number_code code = code_of(backdrop, field, range);
    const int64_t number = pp_get_number(in, field->name, code);
    if (field->coding == PP_CODING_CHANGE) return forecast + pp_unzigzag(number);
    if (field->coding == PP_CODING_TURN) return (forecast + pp_unzigzag(number)) & range.high;
    if (!is_id(field)) return range.low + number;
    if (number >= code.bound) return number - code.bound;
    return pp_row_id(pp_view_row(view_of(backdrop, field), table_of(field), (int32_t)number));
}

void pp_value_store(pp_token_reader *in, const pp_codec *codec, const pp_wire_field *field,
                    void *row, int64_t value)
{
    const pp_range range = pp_field_range(codec, field);
    if (value < range.low || value > range.high)
        pp_read_fail(&in->in, PP_INVALID, "%s: %" PRId64 " is out of range", field->name, value);
    else
        pp_field_set(field, row, (int32_t)value);
}
