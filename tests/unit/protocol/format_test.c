// Deltas that a later release might send, and what the check value notices.
#include "protocol/delta/check.h"
#include "protocol/delta/delta.h"
#include "tests/wire/any.h"

#include <criterion/criterion.h>

TestSuite(format, .timeout = 60);

static void put_record(pp_token_writer *out, uint32_t mask, int64_t known, pp_number_code code)
{
    pp_put_number(out, known, code);
    for (mask &= mask - 1; mask; mask &= mask - 1) pp_put_number(out, 123456, PP_DEFAULT_CODE);
}

/// A body and an event with later fields, an event of a later kind, and a later section.
static void put_later_sections(pp_token_writer *out)
{
    const uint32_t later = 5U << 28, id_order = 2;
    pp_put_section_start(out);
    pp_put_op(out, PP_OP_ADD, 0);
    pp_put_number(out, 7, (pp_number_code){.order = id_order});
    pp_put_op(out, PP_OP_MASK, later | 1);
    put_record(out, later | 1, pp_zigzag(64),
               (pp_number_code){.order = pp_layout_of(PP_TABLE_BODIES)->fields[0].order});
    pp_put_section_end(out);

    pp_put_section_start(out);
    const int32_t kinds[] = {PP_WIRE_KINDS - 1, PP_EVENT_LAND};
    for (size_t n = 0; n < PP_COUNT_OF(kinds); n++) {
        pp_put_op(out, PP_OP_MASK, later | 1 << PP_AT_UNIT);
        pp_put_event_head(out, kinds[n], 0);
        put_record(out, later | 1 << PP_AT_UNIT, 0, (pp_number_code){.bound = 1});
    }
    pp_put_section_end(out);

    for (pp_table table = PP_TABLE_SHOTS; table <= PP_TABLE_COUNT; table++) {
        pp_put_section_start(out);
        if (table == PP_TABLE_COUNT) pp_put_op(out, PP_OP_SKIP, 9);
        pp_put_section_end(out);
    }
}

Test(format, later_fields_kinds_and_sections_are_passed_over)
{
    pp_any_match *match = pp_any_match_create(1, 0);
    for (pp_encoding encoding = 0; encoding < PP_ENCODING_COUNT; encoding++) {
        uint8_t bytes[200];
        pp_token_writer shared = pp_token_writer_of(encoding, bytes, sizeof bytes);
        put_later_sections(&shared);
        pp_view forecast = {.tick = 9}, result = {0};
        pp_delta_header header = {.tick = 9, .age_ticks = 1, .has_events = true};
        pp_packet packet;
        cr_assert(pp_delta_write(&packet, &match->codec, &header, &forecast, &forecast, &shared));

        pp_error error;
        pp_event_log log = {0};
        pp_token_reader in = pp_delta_open(packet.data, packet.size, &header, &error);
        cr_assert(pp_delta_read(&in, &match->codec, &forecast, 1, &result, &log), "%s",
                  error.message);
        cr_assert(result.bodies.count == 1 && result.bodies.rows[0].id == 7);
        cr_assert_eq(result.bodies.rows[0].aim, PP_QUARTER_TURN);
        cr_assert(log.end == 1 && log.items[0].kind == PP_EVENT_LAND && log.items[0].unit == 7);
        pp_view_free(&result);
        pp_event_log_free(&log);
    }
    pp_any_match_destroy(match);
}

static uint32_t check_of(const pp_view *view)
{
    return pp_check_finish(pp_check_shared(view), view);
}

Test(format, the_check_notices_each_field_and_where_a_value_is)
{
    for (pp_table table = 0; table <= PP_TABLE_ROUND; table++) {
        const pp_layout *layout = pp_layout_of(table);
        pp_view view = {0};
        for (int32_t id = 1; id <= 2; id++)
            cr_assert(pp_view_add(&view, table, &(pp_any_row){.own.id = id}));
        uint32_t checks[2 * PP_MAX_FIELDS + 1] = {check_of(&view)};
        int32_t count = 1;
        for (int32_t n = 0; n < 2 * layout->field_count; n++) {
            const pp_field *field = &layout->fields[n / 2];
            if (!pp_field_is_number(field)) continue;
            pp_field_set(field, pp_view_row(&view, table, n % 2), 1);
            checks[count] = check_of(&view);
            pp_field_set(field, pp_view_row(&view, table, n % 2), 0);
            for (int32_t other = 0; other < count; other++)
                cr_assert_neq(checks[other], checks[count], "%s", field->name);
            count++;
        }
        pp_view_free(&view);
    }
}

Test(format, every_member_of_a_row_is_in_the_table_of_fields)
{
    for (pp_table table = 0; table <= PP_TABLE_COUNT; table++) {
        const bool is_event = table == PP_TABLE_COUNT;
        const pp_layout *layout = is_event ? pp_event_layout() : pp_layout_of(table);
        // An event's kind and tick, and a row's id, are sent apart from the fields.
        size_t size = is_event ? 8 : 4;
        for (const pp_field *field = layout->fields; field < layout->fields + layout->field_count;
             field++)
            size += field->coding == PP_CODING_TEXT ? PP_MAX_PLAYER_NAME + 1
                    : pp_field_is_number(field)     ? 4
                                                    : 0;
        cr_assert_eq(size, is_event ? sizeof(pp_view_event) : pp_view_row_size(table), "%s",
                     layout->name);
        for (int32_t n = 0; n < layout->field_count; n++) {
            cr_assert_eq(layout->fields[n].coding == PP_CODING_AGO, n == layout->ago_field);
            cr_assert_eq(layout->fields[n].coding == PP_CODING_TEXT, n == layout->text_field);
        }
        cr_assert_leq(layout->field_count, PP_MAX_FIELDS);
    }
}
