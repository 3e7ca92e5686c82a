#include "common/model/event.h"
#include "tests/protocol/recording.h"

#include <stdio.h>
#include <stdlib.h>

void pp_line_begin(pp_recording *recording, bool from_server, int64_t now_us,
                   const pp_packet *packet)
{
    char hex[2 * sizeof packet->data + 1] = "";
    for (size_t n = 0; n < packet->size; n++) snprintf(hex + 2 * n, 3, "%02x", packet->data[n]);
    pp_json *line = &recording->line;
    pp_json_begin_object(line, NULL);
    pp_json_text(line, "from", from_server ? "server" : "client");
    pp_json_int(line, "time_us", now_us);
    pp_json_int(line, "channel", !pp_message_is_control(packet->data, packet->size));
    pp_json_text(line, "hex", hex);
}

/// Leaves out a 0 wherever a blank row has 0 too.
static void add_fields(pp_json *line, const pp_layout *layout, const void *row, const void *blank)
{
    for (int32_t n = 0; n < layout->field_count; n++) {
        const pp_wire_field *field = &layout->fields[n];
        if (field->coding == PP_CODING_TEXT)
            pp_json_text(line, field->name, (const char *)row + field->offset);
        else if (pp_field_get(field, row) || pp_field_get(field, blank))
            pp_json_int(line, field->name, pp_field_get(field, row));
    }
}

static void add_table(pp_json *line, const pp_view *view, pp_table table)
{
    const pp_any_row blank = pp_row_blank(table, 0);
    pp_json_begin_array(line, pp_layout_of(table)->name);
    for (int32_t n = 0; n < view->tables[table].count; n++) {
        pp_json_begin_object(line, NULL);
        pp_json_int(line, "id", pp_row_id(pp_view_row(view, table, n)));
        add_fields(line, pp_layout_of(table), pp_view_row(view, table, n), &blank);
        pp_json_end_object(line);
    }
    pp_json_end_array(line);
}

void pp_line_add_view(pp_recording *recording, const pp_view *view)
{
    pp_json *line = &recording->line;
    pp_json_int(line, "tick", view->tick);
    if (recording->views++ % recording->view_every) return;
    pp_json_begin_object(line, "view");
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++) add_table(line, view, table);
    pp_json_end_object(line);
}

void pp_line_add_events(pp_recording *recording, bool (*next)(void *, pp_view_event *),
                        void *source)
{
    pp_json *line = &recording->line;
    pp_view_event event;
    if (!next(source, &event)) return;
    pp_json_begin_array(line, "events");
    do {
        const pp_view_event blank = pp_view_event_blank(event.kind, event.tick);
        pp_json_begin_object(line, NULL);
        pp_json_text(line, "kind", pp_event_name(event.kind));
        pp_json_int(line, "tick", event.tick);
        add_fields(line, pp_event_layout(), &event, &blank);
        pp_json_end_object(line);
    } while (next(source, &event));
    pp_json_end_array(line);
}

void pp_line_end(pp_recording *recording)
{
    pp_json_end_line(&recording->line);
    if (!pp_json_flush(&recording->line, stdout)) abort();
}
