// record-deltas busy|any plain|packed
//
// Writes a series of MessagePack values: [rules, count of walls], and then for each tick of a lossy
// connection [[message, ...], view or nil, [event, ...]]: what a client received, and what that
// must give it. A view is a map of tables, and a row or an event is a map of its fields.
#include "protocol/content_codec.h"
#include "tests/scenes/busy.h"
#include "tests/wire/any.h"
#include "tests/wire/watch.h"
#include "tests/wire/wire.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 400, ROOM = 1 << 20 };

static uint8_t buffer[ROOM];

static void print(const pp_writer *out)
{
    if (!pp_write_fits(out) || fwrite(out->data, 1, out->size, stdout) != out->size) abort();
}

static void write_pair(pp_writer *out, const char *key, int64_t value)
{
    pp_write_text(out, key);
    pp_write_int(out, value);
}

/// The caller adds `more` pairs.
static void write_fields(pp_writer *out, const pp_layout *layout, const void *row, int32_t more)
{
    pp_write_map(out, layout->field_count + more);
    for (const pp_field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        pp_write_text(out, field->name);
        if (field->coding == PP_CODING_TEXT)
            pp_write_text(out, (const char *)row + field->offset);
        else
            pp_write_int(out, pp_field_get(field, row));
    }
}

static void write_view(pp_writer *out, const pp_view *view)
{
    pp_write_map(out, PP_TABLE_COUNT + 1);
    write_pair(out, "tick", view->tick);
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++) {
        pp_write_text(out, pp_layout_of(table)->name);
        pp_write_map(out, view->tables[table].count);
        for (int32_t n = 0; n < view->tables[table].count; n++) {
            pp_write_int(out, pp_row_id(pp_view_row(view, table, n)));
            write_fields(out, pp_layout_of(table), pp_view_row(view, table, n), 0);
        }
    }
}

static void record_tick(pp_test_wire *wire)
{
    if (!pp_test_wire_tick(wire)) abort();
    pp_writer out = pp_writer_of(buffer, ROOM);
    pp_write_array(&out, 3);
    const pp_test_flight *sent = wire->sent;
    pp_write_array(&out, wire->applied + sent->batch_count);
    if (wire->applied) pp_write_raw(&out, sent->delta.data, sent->delta.size);
    for (int32_t n = 0; n < sent->batch_count; n++)
        pp_write_raw(&out, sent->batches[n].data, sent->batches[n].size);
    if (wire->applied)
        write_view(&out, &sent->view);
    else
        pp_write_nil(&out);
    pp_write_array(&out, pp_event_log_count(&wire->receiver.events));
    for (pp_view_event event; pp_receiver_next_event(&wire->receiver, &event);) {
        write_fields(&out, pp_event_layout(), &event, 2);
        write_pair(&out, "kind", event.kind);
        write_pair(&out, "tick", event.tick);
    }
    print(&out);
}

static pp_test_wire *begin(pp_stream *stream, const pp_map *map, const pp_rules *rules,
                           pp_encoding encoding)
{
    pp_writer out = pp_writer_of(buffer, ROOM);
    pp_write_array(&out, 2);
    out.size += pp_rules_encode(rules, buffer + out.size, ROOM - out.size);
    pp_write_int(&out, map->wall_count);
    print(&out);
    pp_test_wire *wire = pp_test_wire_create(stream, map, rules, 0, encoding);
    wire->loss_percent = 20;
    return wire;
}

static void record_busy(pp_encoding encoding)
{
    pp_test_watch watch =
        pp_test_watch_of(pp_busy_create(pp_test_seed(), PP_MOVEMENT_FREE), 0, 1000);
    pp_test_wire *wire = begin(watch.stream, &watch.stage->map, &watch.stage->rules, encoding);
    wire->delay_ticks = 3;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        pp_busy_step(watch.stage);
        pp_test_watch_publish(&watch);
        record_tick(wire);
    }
    pp_test_wire_destroy(wire);
    pp_test_watch_free(&watch);
}

static void record_any(pp_encoding encoding)
{
    pp_any_match *match = pp_any_match_create(pp_test_seed(), UINT32_MAX - TICKS / 2);
    pp_stream *stream = pp_stream_create(&match->map, &match->rules);
    pp_test_wire *wire = begin(stream, &match->map, &match->rules, encoding);
    for (int32_t tick = 0; tick < TICKS; tick++) {
        pp_any_match_tick(match, 6, tick % 100 == 50 ? 300 : 3);
        if (!pp_stream_publish(stream, &match->view,
                               (pp_view_events){match->events, match->event_count}))
            abort();
        record_tick(wire);
    }
    pp_test_wire_destroy(wire);
    pp_stream_destroy(stream);
    pp_any_match_destroy(match);
}

int main(int count, char **arguments)
{
    if (count != 3) return 2;
    const pp_encoding encoding =
        strcmp(arguments[2], "packed") == 0 ? PP_ENCODING_PACKED : PP_ENCODING_PLAIN;
    if (strcmp(arguments[1], "busy") == 0)
        record_busy(encoding);
    else
        record_any(encoding);
    return 0;
}
