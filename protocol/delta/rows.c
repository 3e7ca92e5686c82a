#include "protocol/delta/rows.h"

#include <string.h>

enum { MAX_ROWS = 1 << 18 };

#define ID_CODE ((pp_number_code){.order = 2})

/// Where the fields that follow `ago` are, counted from it.
enum { DX = 1, DY, X, Y };

static pp_number_code ago_code(const pp_table_delta *delta)
{
    return (pp_number_code){.bound = (uint32_t)pp_max(delta->age_ticks - 1, 0), .closed = true};
}

static int32_t ago_index(const pp_layout *layout)
{
    for (int32_t n = 0; n < layout->field_count; n++)
        if (layout->fields[n].coding == PP_CODING_AGO) return n;
    return PP_NONE;
}

static bool same_row(pp_table table, const void *a, const void *b)
{
    return memcmp(a, b, pp_view_row_size(table)) == 0;
}

/// Moves the forecast position as if the new velocity had held for the number of ticks that fits
/// best, and notes that number. Both arrays start at `ago`.
static void steer(int64_t *forecast, int32_t *values, int32_t age_ticks)
{
    const int64_t dx = values[DX] - forecast[DX], dy = values[DY] - forecast[DY];
    if (dx == 0 && dy == 0) return;
    const bool by_x = pp_abs64(dx) >= pp_abs64(dy);
    const int64_t change = by_x ? dx : dy,
                  off = by_x ? values[X] - forecast[X] : values[Y] - forecast[Y];
    values[0] = pp_clamp(pp_div_round(change < 0 ? -off : off, pp_abs64(change)), 0, age_ticks);
    forecast[X] += dx * values[0];
    forecast[Y] += dy * values[0];
}

static void write_record(pp_token_writer *out, const pp_table_delta *delta, const void *from,
                         const void *to)
{
    const pp_layout *layout = pp_layout_of(delta->table);
    const pp_backdrop backdrop = {.codec = delta->codec};
    int64_t forecast[PP_MAX_FIELDS] = {0};
    int32_t values[PP_MAX_FIELDS] = {0};
    for (int32_t n = 0; n < layout->field_count; n++) {
        const pp_field *field = &layout->fields[n];
        forecast[n] = pp_field_get(field, from);
        values[n] = pp_field_get(field, to);
        if (field->coding == PP_CODING_TEXT)
            values[n] =
                strcmp((const char *)from + field->offset, (const char *)to + field->offset) != 0;
    }
    const int32_t ago = ago_index(layout);
    if (ago != PP_NONE) steer(forecast + ago, values + ago, delta->age_ticks);

    uint32_t needed = 0;
    for (int32_t n = 0; n < layout->field_count; n++)
        needed |= (uint32_t)(values[n] != forecast[n]) << n;
    for (uint32_t mask = pp_mask_write(out, needed, layout->usual_mask); mask; mask &= mask - 1) {
        const int n = __builtin_ctz(mask);
        const pp_field *field = &layout->fields[n];
        if (field->coding == PP_CODING_TEXT)
            pp_put_text(out, (const char *)to + field->offset);
        else if (n == ago)
            pp_put_number(out, values[n] - 1, ago_code(delta));
        else
            pp_value_write(out, &backdrop, field, values[n], forecast[n]);
    }
}

/// Either row may be NULL. `last_id` is of the row before in the result, or -1.
static void write_change(pp_token_writer *out, const pp_table_delta *delta, const void *from,
                         const void *to, int32_t last_id)
{
    if (!to) {
        pp_put_op(out, PP_OP_REMOVE, 0);
    } else if (!from) {
        const pp_any_row blank = pp_row_blank(delta->table, pp_row_id(to));
        pp_put_op(out, PP_OP_ADD, 0);
        pp_put_number(out, (int64_t)blank.id - last_id - 1, ID_CODE);
        write_record(out, delta, &blank, to);
    } else {
        write_record(out, delta, from, to);
    }
}

/// In `plain`, the usual record of a body that has not turned is one byte, and a skip is two.
static void write_skip(pp_token_writer *out, const pp_table_delta *delta, uint32_t count)
{
    if (count == 1 && out->encoding == PP_ENCODING_PLAIN && delta->table == PP_TABLE_BODIES)
        pp_put_number(out, 0, PP_DEFAULT_CODE);
    else if (count > 0)
        pp_put_op(out, PP_OP_SKIP, count);
}

static const void *row_or_null(const pp_view *view, pp_table table, int32_t index)
{
    return index < view->tables[table].count ? pp_view_row(view, table, index) : NULL;
}

void pp_rows_write(pp_token_writer *out, const pp_table_delta *delta, const pp_view *target)
{
    pp_put_section_start(out);
    uint32_t unchanged = 0;
    for (int32_t old = 0, new = 0, last_id = -1; pp_tokens_fit(out);) {
        const void *from = row_or_null(delta->forecast, delta->table, old);
        const void *to = row_or_null(target, delta->table, new);
        if (!from && !to) break;
        if (from && to && pp_row_id(from) < pp_row_id(to)) to = NULL;
        if (from && to && pp_row_id(from) > pp_row_id(to)) from = NULL;
        if (from && to && same_row(delta->table, from, to)) {
            unchanged++;
        } else {
            write_skip(out, delta, unchanged);
            unchanged = 0;
            write_change(out, delta, from, to, last_id);
        }
        old += from != NULL;
        new += to != NULL;
        if (to) last_id = pp_row_id(to);
    }
    pp_put_section_end(out);
}

int32_t pp_row_cost(pp_encoding encoding, const pp_table_delta *delta, const void *from,
                    const void *to)
{
    if (from == to || (from && to && same_row(delta->table, from, to))) return 0;
    pp_token_writer out = pp_token_writer_of(encoding, NULL, 0);
    pp_put_op(&out, PP_OP_SKIP, 4);
    write_change(&out, delta, from, to, to ? pp_max(pp_row_id(to) - 8, -1) : 0);
    return (int32_t)out.size;
}

static void read_name(pp_token_reader *in, char *name)
{
    memset(name, 0, PP_MAX_PLAYER_NAME + 1);
    pp_get_text(in, name, PP_MAX_PLAYER_NAME + 1);
}

/// `op` is PP_OP_USUAL or PP_OP_MASK.
static void read_record(pp_token_reader *in, const pp_table_delta *delta, pp_op op, uint64_t mask,
                        void *row)
{
    const pp_layout *layout = pp_layout_of(delta->table);
    const pp_backdrop backdrop = {.codec = delta->codec};
    if (op == PP_OP_USUAL) mask = layout->usual_mask;
    if (op != PP_OP_MASK && (op != PP_OP_USUAL || mask == 0))
        pp_read_fail(&in->in, PP_INVALID, "a record lacks its mask");
    const int32_t ago = ago_index(layout);
    int64_t ago_ticks = 0, shifts[PP_MAX_FIELDS + 2] = {0};
    for (int32_t n = 0; n < layout->field_count; n++) {
        const pp_field *field = &layout->fields[n];
        const int64_t forecast = pp_field_get(field, row) + shifts[n];
        int64_t value = forecast;
        if (mask >> n & 1 && field->coding == PP_CODING_TEXT)
            read_name(in, (char *)row + field->offset);
        else if (mask >> n & 1 && n == ago)
            ago_ticks = pp_get_number(in, field->name, ago_code(delta)) + 1;
        else if (mask >> n & 1)
            value = pp_value_read(in, &backdrop, field, forecast);
        if (ago_ticks > delta->age_ticks)
            pp_read_fail(&in->in, PP_INVALID, "ago: before the baseline");
        pp_value_store(in, delta->codec, field, row, value);
        if (in->in.failed) return;
        if (n == ago + DX || n == ago + DY) shifts[n + X - DX] = (value - forecast) * ago_ticks;
    }
    pp_get_unknown(in, mask >> layout->field_count);
}

static int32_t last_id(const pp_view *view, pp_table table)
{
    const int32_t count = view->tables[table].count;
    return count ? pp_row_id(pp_view_row(view, table, count - 1)) : -1;
}

static void append(pp_token_reader *in, pp_view *result, pp_table table, const void *row)
{
    if (pp_row_id(row) <= last_id(result, table))
        pp_read_fail(&in->in, PP_INVALID, "the rows are out of order");
    if (result->tables[table].count == MAX_ROWS)
        pp_read_fail(&in->in, PP_OVER_LIMIT, "more than %d rows", MAX_ROWS);
    if (!in->in.failed && !pp_view_add(result, table, row))
        pp_read_fail(&in->in, PP_NO_MEMORY, "out of memory");
}

static void read_addition(pp_token_reader *in, const pp_table_delta *delta, pp_view *result)
{
    const pp_range ids = delta->codec->ranges[pp_layout_of(delta->table)->id_domain];
    const int64_t id = pp_get_number(in, "id", ID_CODE) + last_id(result, delta->table) + 1;
    if (id < ids.low || id > ids.high) pp_read_fail(&in->in, PP_INVALID, "an id is out of range");
    pp_any_row row = pp_row_blank(delta->table, pp_clamp(id, 0, INT32_MAX));
    uint64_t mask;
    const pp_op op = pp_get_op(in, &mask);
    read_record(in, delta, op, mask, &row);
    append(in, result, delta->table, &row);
}

/// Applies an op to the forecast's rows from `next` on, and returns how many it used up.
static int32_t read_change(pp_token_reader *in, const pp_table_delta *delta, pp_op op,
                           uint64_t argument, int32_t next, pp_view *result)
{
    const pp_table table = delta->table;
    const uint64_t count = op == PP_OP_SKIP ? argument : 1;
    if (count > (uint64_t)(delta->forecast->tables[table].count - next)) {
        pp_read_fail(&in->in, PP_INVALID, "a change to a row that the baseline lacks");
        return 0;
    }
    for (int32_t n = 0; n < (int32_t)count && op != PP_OP_REMOVE; n++) {
        pp_any_row row;
        memcpy(&row, pp_view_row(delta->forecast, table, next + n), pp_view_row_size(table));
        if (op != PP_OP_SKIP) read_record(in, delta, op, argument, &row);
        append(in, result, table, &row);
    }
    return (int32_t)count;
}

void pp_rows_read(pp_token_reader *in, const pp_table_delta *delta, pp_view *result)
{
    result->tables[delta->table].count = 0;
    pp_get_section_start(in);
    int32_t next = 0;
    uint64_t argument;
    for (pp_op op; (op = pp_get_op(in, &argument)) != PP_OP_END;) {
        if (op == PP_OP_ADD)
            read_addition(in, delta, result);
        else
            next += read_change(in, delta, op, argument, next, result);
    }
    read_change(in, delta, PP_OP_SKIP, delta->forecast->tables[delta->table].count - next, next,
                result);
}
