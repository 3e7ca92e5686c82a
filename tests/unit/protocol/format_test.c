// Deltas that a later release might send, and what the check value notices.
#include "protocol/delta/check.h"
#include "protocol/input.h"
#include "tests/support/views.h"
#include "tests/wire/any.h"
#include "tests/wire/later.h"

#include <criterion/criterion.h>

TestSuite(format, .timeout = 60);

static void assert_read_as(const pp_codec *codec, const pp_packet *packet, const pp_view *baseline,
                           const pp_view *expected)
{
    pp_error error;
    pp_delta_header header;
    pp_event_log log = {0};
    pp_view forecast = {0}, result = {0};
    cr_assert(pp_forecast_view(codec, &forecast, baseline, expected->tick));
    pp_token_reader in = pp_delta_open(packet->data, packet->size, &header, &error);
    cr_assert(pp_delta_read(&in, codec, &forecast, header.age_ticks, &result, &log), "%s",
              error.message);
    cr_assert(pp_test_same_view(&result, expected));
    cr_assert_eq(log.end, header.has_events);
    if (header.has_events)
        cr_assert(log.items[0].kind == PP_EVENT_JOIN && log.items[0].player == 1);
    pp_view_free(&forecast);
    pp_view_free(&result);
    pp_event_log_free(&log);
}

Test(format, later_fields_kinds_and_sections_are_passed_over)
{
    pp_any_match *match = pp_any_match_create(1, 0);
    for (pp_encoding encoding = 0; encoding < PP_ENCODING_COUNT; encoding++) {
        pp_view view = {0}, baseline = {0};
        for (int tick = 0; tick < 3; tick++) {
            pp_packet packet;
            cr_assert(pp_view_copy(&baseline, &view));
            pp_later_delta(&packet, &match->codec, encoding, PP_EVENT_KIND_COUNT, &view);
            assert_read_as(&match->codec, &packet, &baseline, &view);
        }
        pp_view_free(&view);
        pp_view_free(&baseline);
    }
    pp_any_match_destroy(match);
}

Test(format, a_refusal_for_a_later_reason_is_passed_over)
{
    pp_any_match *match = pp_any_match_create(1, 0);
    for (pp_encoding encoding = 0; encoding < PP_ENCODING_COUNT; encoding++) {
        pp_view view = {.tick = 9};
        pp_view_event events[] = {pp_view_event_blank(PP_EVENT_REFUSED, 9),
                                  pp_view_event_blank(PP_EVENT_JOIN, 9)};
        events[0].reason = UINT8_MAX;
        events[1].player = 1;
        uint8_t bytes[PP_MAX_MESSAGE];
        pp_token_writer shared = pp_token_writer_of(encoding, bytes, sizeof bytes);
        const pp_delta_header header = {.tick = 9, .age_ticks = 1, .has_events = true};
        pp_packet packet;
        cr_assert(pp_delta_write_shared(&shared, &match->codec, &view, 1, &view,
                                        (pp_view_events){events, 2}));
        cr_assert(pp_delta_write(&packet, &match->codec, &header, &view, &view, &shared));
        assert_read_as(&match->codec, &packet, NULL, &view);
    }
    pp_any_match_destroy(match);
}

Test(format, later_parts_and_items_of_an_input_are_passed_over)
{
    const int64_t later_parts = 4096 + (INT64_C(1) << 51);
    const int64_t head[] = {900, 890, 890, 12}, order[] = {0, 0, later_parts + 2, 16384, -7, 7};
    uint8_t bytes[100];
    pp_writer out = pp_writer_of(bytes, sizeof bytes);
    pp_write_array(&out, PP_COUNT_OF(head) + 2);
    for (size_t n = 0; n < PP_COUNT_OF(head); n++) pp_write_int(&out, head[n]);
    pp_write_array(&out, 1);
    pp_write_array(&out, PP_COUNT_OF(order));
    for (size_t n = 0; n < PP_COUNT_OF(order); n++) pp_write_int(&out, order[n]);
    pp_write_text(&out, "later");
    pp_client_input input;
    pp_error error;
    cr_assert(pp_input_decode(bytes, out.size, &input, &error), "%s", error.message);
    cr_assert(input.order_count == 1 && input.orders[0].order.parts == PP_ORDER_AIM);
    cr_assert_eq(input.orders[0].order.aim, PP_QUARTER_TURN);
}

/// So that every string of bits has one meaning, or none.
Test(format, no_step_starts_another)
{
    for (pp_table table = 0; table <= PP_TABLE_COUNT; table++) {
        const pp_step *steps = table == PP_TABLE_COUNT ? pp_event_steps() : pp_row_steps(table);
        for (const pp_step *a = steps; a->length; a++) {
            cr_assert_leq(a->length, PP_LONGEST_STEP);
            for (const pp_step *b = steps; b->length; b++)
                cr_assert(a == b || b->length < a->length ||
                          b->bits >> (b->length - a->length) != a->bits);
        }
    }
}

static uint32_t check_of(const pp_view *view)
{
    return pp_check_finish(pp_check_shared(view), view);
}

Test(format, the_check_notices_each_original_field_and_where_a_value_is_and_no_later_field)
{
    const int32_t original_counts[] = {
        [PP_TABLE_OWN] = 32,    [PP_TABLE_BODIES] = 15, [PP_TABLE_SHOTS] = 10, [PP_TABLE_WALLS] = 2,
        [PP_TABLE_PLAYERS] = 5, [PP_TABLE_TEAMS] = 1,   [PP_TABLE_ROUND] = 4};
    for (pp_table table = 0; table <= PP_TABLE_ROUND; table++) {
        const pp_layout *layout = pp_layout_of(table);
        pp_view view = {0};
        for (int32_t id = 1; id <= 2; id++)
            cr_assert(pp_view_add(&view, table, &(pp_any_row){.own.id = id}));
        uint32_t checks[2 * PP_MAX_WIRE_FIELDS + 1] = {check_of(&view)};
        int32_t count = 1;
        for (int32_t n = 0; n < 2 * layout->field_count; n++) {
            const pp_wire_field *field = &layout->fields[n / 2];
            if (!pp_field_is_number(field)) continue;
            pp_field_set(field, pp_view_row(&view, table, n % 2), 1);
            checks[count] = check_of(&view);
            pp_field_set(field, pp_view_row(&view, table, n % 2), 0);
            if (n / 2 >= original_counts[table]) {
                cr_assert_eq(checks[count], checks[0], "%s", field->name);
                continue;
            }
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
        for (const pp_wire_field *field = layout->fields;
             field < layout->fields + layout->field_count; field++)
            size += field->coding == PP_CODING_TEXT ? PP_MAX_PLAYER_NAME + 1
                    : pp_field_is_number(field)     ? 4
                                                    : 0;
        cr_assert_eq(size, is_event ? sizeof(pp_view_event) : pp_view_row_size(table), "%s",
                     layout->name);
        for (int32_t n = 0; n < layout->field_count; n++) {
            cr_assert_eq(layout->fields[n].coding == PP_CODING_AGO, n == layout->ago_field);
            cr_assert_eq(layout->fields[n].coding == PP_CODING_TEXT, n == layout->text_field);
        }
        cr_assert_leq(layout->field_count, PP_MAX_WIRE_FIELDS);
    }
}
