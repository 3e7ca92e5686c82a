#include "tests/wire/later.h"

#include "protocol/delta/check.h"

#include <stdlib.h>

enum { LAST_BIT = 51, ID_ORDER = 2, PLAYER_FIELD = 17, FAR_SECTION = 32 };

/// The first bit that this release leaves free, and the last that any can have.
static uint64_t later_bits(const pp_layout *layout)
{
    return UINT64_C(1) << layout->field_count | UINT64_C(1) << LAST_BIT;
}

/// The first says "no change", which is still sound once a release has a real field there.
static void put_later_fields(pp_token_writer *out)
{
    pp_put_number(out, 0, PP_DEFAULT_CODE);
    pp_put_number(out, (INT64_C(1) << 52) - 1, PP_DEFAULT_CODE);
}

static int32_t last_number_field(const pp_layout *layout)
{
    int32_t n = layout->field_count - 1;
    while (!pp_field_is_number(&layout->fields[n])) n--;
    return n;
}

/// The table has one row, whose last number goes from 0 to 1 and back.
static void put_table(pp_token_writer *out, const pp_backdrop *backdrop, pp_table table)
{
    const pp_layout *layout = pp_layout_of(table);
    pp_view *view = backdrop->shots;
    pp_put_section_start(out, pp_row_steps(table));
    if (view->tables[table].count == 0) {
        const pp_any_row row = pp_row_blank(table, layout->id_domain == PP_DOMAIN_POSITIVE);
        if (!pp_view_add(view, table, &row)) abort();
        pp_put_add(out, true);
        pp_put_number(out, row.id, (pp_number_code){.order = ID_ORDER});
    }
    void *row = pp_view_row(view, table, 0);
    const int32_t n = last_number_field(layout), value = (int32_t)(view->tick % 2);
    pp_put_record_head(out, (pp_masks){.needed = later_bits(layout) | UINT64_C(1) << n});
    pp_value_write(out, backdrop, &layout->fields[n], value, pp_field_get(&layout->fields[n], row));
    pp_field_set(&layout->fields[n], row, value);
    put_later_fields(out);
    pp_put_section_end(out, true);
}

static void put_events(pp_token_writer *out, const pp_backdrop *backdrop, int32_t unknown_kind)
{
    const pp_layout *layout = pp_event_layout();
    const int32_t kinds[] = {unknown_kind, PP_WIRE_KINDS - 1, PP_EVENT_JOIN};
    for (size_t n = 0; n < PP_COUNT_OF(kinds); n++) {
        pp_put_event_head(out, PP_WIRE_KINDS - 1, (pp_masks){0}, 0);
        const uint64_t mask = later_bits(layout) | 1 << PP_AT_UNIT | 1 << PLAYER_FIELD;
        pp_put_event_head(out, kinds[n], (pp_masks){.needed = mask}, 0);
        pp_value_write(out, backdrop, &layout->fields[PP_AT_UNIT], 1, 0);
        pp_value_write(out, backdrop, &layout->fields[PLAYER_FIELD], 1, 0);
        put_later_fields(out);
    }
}

static void put_sections(pp_token_writer *out, const pp_backdrop *backdrop, bool has_events,
                         int32_t unknown_kind)
{
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++) {
        if (table == PP_TABLE_SHOTS) {
            pp_put_section_start(out, pp_event_steps());
            if (has_events) put_events(out, backdrop, unknown_kind);
            pp_put_section_end(out, false);
        }
        put_table(out, backdrop, table);
    }
    // The next sections are empty, which is sound whatever a release makes of them.
    while ((int32_t)out->sections < FAR_SECTION) {
        pp_put_section_start(out, pp_row_steps(PP_TABLE_LOBBY));
        pp_put_section_end(out, false);
    }
    pp_put_section_start(out, pp_row_steps(PP_TABLE_LOBBY));
    pp_put_skip(out, 9);
    pp_put_text(out, "anything");
    pp_put_section_end(out, false);
}

void pp_later_delta(pp_packet *packet, const pp_codec *codec, pp_encoding encoding,
                    int32_t unknown_kind, pp_view *view)
{
    const bool has_baseline = view->bodies.count > 0;
    pp_view next = {0};
    if (!pp_forecast_view(codec, &next, view, view->tick + 1)) abort();
    uint8_t bytes[PP_MAX_MESSAGE], whole[PP_MAX_MESSAGE];
    pp_token_writer sections = pp_token_writer_of(encoding, bytes, sizeof bytes);
    put_sections(&sections, &(pp_backdrop){codec, &next, &next}, has_baseline, unknown_kind);
    const pp_delta_header header = {.lead = 1,
                                    .age_ticks = has_baseline,
                                    .tick = next.tick,
                                    .has_events = has_baseline,
                                    .check = pp_check_finish(pp_check_shared(&next), &next)};
    pp_token_writer body = pp_delta_begin(encoding, &header, whole);
    pp_put_sections(&body, &sections);
    if (!pp_delta_finish(packet, &header, &body)) abort();
    pp_view_free(view);
    *view = next;
}
