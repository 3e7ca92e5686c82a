#include "protocol/delta/rows.h"

#include <string.h>

enum { MAX_ROWS = 1 << 18, ADDED_PLACE_ORDER = 14 };

#define ID_CODE ((pp_number_code){.order = 2})

/// Where the fields that follow `ago` are, counted from it.
enum { DX = 1, DY, X, Y };

static pp_number_code ago_code(const pp_table_delta *delta)
{
    return (pp_number_code){.bound = (uint32_t)pp_max(delta->age_ticks - 1, 0), .closed = true};
}

/// A body that is added is far from its blank row's place.
static pp_wire_field coded_field(const pp_table_delta *delta, const pp_layout *layout, int32_t n,
                                 bool added)
{
    pp_wire_field field = layout->fields[n];
    const int32_t after_ago = n - layout->ago_field;
    if (added && delta->table == PP_TABLE_BODIES && (after_ago == X || after_ago == Y))
        field.order = ADDED_PLACE_ORDER;
    return field;
}

static bool same_row(pp_table table, const void *a, const void *b)
{
    return memcmp(a, b, pp_view_row_size(table)) == 0;
}

/// How a record tells of a new velocity: it has held for `ago_ticks`, which puts the forecast
/// position at `x` and `y`.
typedef struct turning {
    int32_t ago_ticks;
    int64_t x, y;
} turning;

/// Finds the number of ticks that fits best. `fields` starts at `ago`.
static turning fit_turning(const pp_wire_field *fields, const void *from, const void *to,
                           int32_t age_ticks)
{
    int64_t change[Y + 1];
    for (int n = DX; n <= Y; n++)
        change[n] = (int64_t)pp_field_get(&fields[n], to) - pp_field_get(&fields[n], from);
    const int longer = pp_abs64(change[DX]) >= pp_abs64(change[DY]) ? DX : DY;
    const int64_t off = change[longer + X - DX] * (change[longer] < 0 ? -1 : 1);
    const int32_t ticks =
        change[longer] ? pp_clamp(pp_div_round(off, pp_abs64(change[longer])), 0, age_ticks) : 0;
    return (turning){ticks, pp_field_get(&fields[X], from) + change[DX] * ticks,
                     pp_field_get(&fields[Y], from) + change[DY] * ticks};
}

static uint32_t with_bit(uint32_t mask, int32_t bit, bool set)
{
    return (mask & ~(1U << bit)) | (uint32_t)set << bit;
}

static uint32_t changed_fields(const pp_layout *layout, const void *from, const void *to)
{
    const uint32_t mask = pp_fields_differing(layout, from, to);
    if (layout->text_field == PP_NONE) return mask;
    const pp_wire_field *name = &layout->fields[layout->text_field];
    const bool renamed =
        strcmp((const char *)from + name->offset, (const char *)to + name->offset) != 0;
    return with_bit(mask, layout->text_field, renamed);
}

static void write_record(pp_token_writer *out, const pp_table_delta *delta, const void *from,
                         const void *to, bool added)
{
    const pp_layout *layout = pp_layout_of(delta->table);
    const pp_wire_field *fields = layout->fields;
    const int32_t ago = layout->ago_field;
    uint32_t needed = changed_fields(layout, from, to);
    turning turn = {0};
    if (ago != PP_NONE && needed >> ago & (1 << DX | 1 << DY)) {
        turn = fit_turning(fields + ago, from, to, delta->age_ticks);
        needed = with_bit(needed, ago, turn.ago_ticks > 0);
        needed = with_bit(needed, ago + X, turn.x != pp_field_get(&fields[ago + X], to));
        needed = with_bit(needed, ago + Y, turn.y != pp_field_get(&fields[ago + Y], to));
    }
    const pp_backdrop backdrop = {.codec = delta->codec};
    const pp_masks masks = {needed, layout->usual_mask, ago == PP_NONE ? 0 : 1U << ago};
    for (uint64_t mask = pp_put_record_head(out, masks); mask; mask &= mask - 1) {
        const int n = __builtin_ctzll(mask);
        const pp_wire_field field = coded_field(delta, layout, n, added);
        int64_t forecast = pp_field_get(&field, from);
        if (turn.ago_ticks > 0 && (n == ago + X || n == ago + Y))
            forecast = n == ago + X ? turn.x : turn.y;
        if (n == layout->text_field)
            pp_put_text(out, (const char *)to + field.offset);
        else if (n == ago)
            pp_put_number(out, turn.ago_ticks - 1, ago_code(delta));
        else
            pp_value_write(out, &backdrop, &field, pp_field_get(&field, to), forecast);
    }
}

/// Either row may be NULL. `last_id` is of the row before in the result, or -1.
static void write_change(pp_token_writer *out, const pp_table_delta *delta, const void *from,
                         const void *to, int32_t last_id, bool past_rows)
{
    if (!to) {
        pp_put_remove(out);
    } else if (!from) {
        const pp_any_row blank = pp_row_blank(delta->table, pp_row_id(to));
        pp_put_add(out, past_rows);
        pp_put_number(out, (int64_t)blank.id - last_id - 1, ID_CODE);
        write_record(out, delta, &blank, to, true);
    } else {
        write_record(out, delta, from, to, false);
    }
}

/// In `plain`, the usual record of a body that has not turned is one byte, and a skip is two.
static void write_skip(pp_token_writer *out, const pp_table_delta *delta, uint32_t count)
{
    if (count == 1 && out->encoding == PP_ENCODING_PLAIN && delta->table == PP_TABLE_BODIES)
        pp_put_number(out, 0, PP_DEFAULT_CODE);
    else if (count > 0)
        pp_put_skip(out, count);
}

static const void *row_or_null(const pp_view *view, pp_table table, int32_t index)
{
    return index < view->tables[table].count ? pp_view_row(view, table, index) : NULL;
}

/// Returns whether it left the cursor past the last row.
static bool write_changes(pp_token_writer *out, const pp_table_delta *delta, const pp_view *target)
{
    uint32_t unchanged = 0;
    for (int32_t old = 0, new = 0, last_id = -1; pp_tokens_fit(out);) {
        const void *from = row_or_null(delta->forecast, delta->table, old);
        const void *to = row_or_null(target, delta->table, new);
        const bool past_rows = !from;
        if (!from && !to) break;
        if (from && to && pp_row_id(from) < pp_row_id(to)) to = NULL;
        if (from && to && pp_row_id(from) > pp_row_id(to)) from = NULL;
        if (from && to && same_row(delta->table, from, to)) {
            unchanged++;
        } else {
            write_skip(out, delta, unchanged);
            unchanged = 0;
            write_change(out, delta, from, to, last_id, past_rows);
        }
        old += from != NULL;
        new += to != NULL;
        if (to) last_id = pp_row_id(to);
    }
    return unchanged == 0;
}

void pp_rows_write(pp_token_writer *out, const pp_table_delta *delta, const pp_view *target)
{
    pp_put_section_start(out, pp_row_steps(delta->table));
    const bool changed = !pp_view_table_equal(delta->forecast, target, delta->table);
    pp_put_section_end(out, changed && write_changes(out, delta, target));
}

int32_t pp_row_cost(pp_encoding encoding, const pp_table_delta *delta, const void *from,
                    const void *to)
{
    if (from == to || (from && to && same_row(delta->table, from, to))) return 0;
    pp_token_writer out = pp_token_writer_of(encoding, NULL, 0);
    out.steps = pp_row_steps(delta->table);
    pp_put_skip(&out, 4);
    write_change(&out, delta, from, to, to ? pp_max(pp_row_id(to) - 8, -1) : 0, false);
    return (int32_t)out.size;
}

static void read_name(pp_token_reader *in, char *name)
{
    memset(name, 0, PP_MAX_PLAYER_NAME + 1);
    pp_get_text(in, name, PP_MAX_PLAYER_NAME + 1);
}

/// `op` is PP_OP_USUAL or PP_OP_MASK.
static void read_record(pp_token_reader *in, const pp_table_delta *delta, pp_op op, uint64_t mask,
                        void *row, bool added)
{
    const pp_layout *layout = pp_layout_of(delta->table);
    const pp_backdrop backdrop = {.codec = delta->codec};
    if (op == PP_OP_USUAL) mask = layout->usual_mask;
    if (op != PP_OP_MASK && (op != PP_OP_USUAL || mask == 0))
        pp_read_fail(&in->in, PP_INVALID, "a record lacks its mask");
    const int32_t ago = layout->ago_field;
    int64_t ago_ticks = 0, shifts[PP_MAX_WIRE_FIELDS + 2] = {0};
    for (int32_t n = 0; n < layout->field_count; n++) {
        const pp_wire_field coded = coded_field(delta, layout, n, added), *field = &coded;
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
    const pp_op op = pp_get_op(in, false, &mask);
    read_record(in, delta, op, mask, &row, true);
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
        if (op != PP_OP_SKIP) read_record(in, delta, op, argument, &row, false);
        append(in, result, table, &row);
    }
    return (int32_t)count;
}

void pp_rows_read(pp_token_reader *in, const pp_table_delta *delta, pp_view *result)
{
    result->tables[delta->table].count = 0;
    pp_get_section_start(in, pp_row_steps(delta->table));
    const int32_t count = delta->forecast->tables[delta->table].count;
    int32_t next = 0;
    uint64_t argument;
    for (pp_op op; (op = pp_get_op(in, next == count, &argument)) != PP_OP_END;) {
        if (op == PP_OP_ADD)
            read_addition(in, delta, result);
        else
            next += read_change(in, delta, op, argument, next, result);
    }
    read_change(in, delta, PP_OP_SKIP, count - next, next, result);
}
