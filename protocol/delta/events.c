#include "protocol/delta/events.h"

#include "protocol/delta/headings.h"

_Static_assert((int)PP_EVENT_KIND_COUNT < (int)PP_WIRE_KINDS,
               "further kinds share the last number, and a new field tells them apart");

/// What a reader will forecast for each field, having read the true values of those before it.
static pp_view_event forecast_of(const pp_backdrop *backdrop, const pp_view_event *event)
{
    const pp_wire_field *fields = pp_event_layout()->fields;
    pp_view_event known = pp_view_event_blank(event->kind, event->tick);
    int32_t early[PP_AT_WALL];
    for (int32_t n = 0; n < PP_AT_WALL; n++) {
        pp_forecast_event(backdrop, &known, n);
        early[n] = pp_field_get(&fields[n], &known);
        pp_field_set(&fields[n], &known, pp_field_get(&fields[n], event));
    }
    pp_forecast_event(backdrop, &known, PP_AT_WALL);
    for (int32_t n = 0; n < PP_AT_WALL; n++) pp_field_set(&fields[n], &known, early[n]);
    return known;
}

bool pp_event_write(pp_token_writer *out, const pp_backdrop *backdrop, const pp_view_event *event,
                    uint32_t tick)
{
    const pp_layout *layout = pp_event_layout();
    const pp_view_event forecast = forecast_of(backdrop, event);
    const pp_masks masks = {.needed = pp_fields_differing(layout, &forecast, event),
                            .usual = pp_event_usual_mask(event->kind)};
    uint64_t mask = pp_put_event_head(out, event->kind, masks, event->tick - tick);
    for (; mask; mask &= mask - 1) {
        const int n = __builtin_ctzll(mask);
        const pp_wire_field *field = &layout->fields[n];
        const int32_t value = pp_field_get(field, event);
        if (n == PP_AT_HEADING && out->encoding == PP_ENCODING_PACKED)
            pp_heading_write(out, backdrop, event, value);
        else
            pp_value_write(out, backdrop, field, value, pp_field_get(field, &forecast));
    }
    return pp_backdrop_apply(backdrop, event);
}

static void read_fields(pp_token_reader *in, const pp_backdrop *backdrop, uint64_t mask,
                        pp_view_event *event)
{
    const pp_layout *layout = pp_event_layout();
    for (int32_t n = 0; n < layout->field_count; n++) {
        const pp_wire_field *field = &layout->fields[n];
        if (n <= PP_AT_WALL) pp_forecast_event(backdrop, event, n);
        if (!(mask >> n & 1)) continue;
        const int64_t value = n == PP_AT_HEADING && in->encoding == PP_ENCODING_PACKED
                                  ? pp_heading_read(in, backdrop, event)
                                  : pp_value_read(in, backdrop, field, pp_field_get(field, event));
        pp_value_store(in, backdrop->codec, field, event, value);
    }
    pp_get_unknown(in, mask >> layout->field_count);
}

void pp_events_read(pp_token_reader *in, const pp_backdrop *backdrop, uint32_t after_tick,
                    pp_event_log *log)
{
    pp_get_section_start(in, pp_event_steps());
    uint32_t tick = after_tick + 1;
    uint64_t mask;
    for (pp_op op; (op = pp_get_op(in, false, &mask)) != PP_OP_END;) {
        int64_t ticks_later;
        const int32_t kind = pp_get_event_head(in, &ticks_later);
        if (op != PP_OP_USUAL && op != PP_OP_MASK)
            pp_read_fail(&in->in, PP_INVALID, "not an event");
        if (ticks_later > pp_ticks_after(backdrop->shots->tick, tick))
            pp_read_fail(&in->in, PP_INVALID, "an event is later than its message");
        if (in->in.failed) return;
        tick += (uint32_t)ticks_later;
        pp_view_event event = pp_view_event_blank(kind, tick);
        read_fields(in, backdrop, op == PP_OP_MASK ? mask : pp_event_usual_mask(kind), &event);
        const bool known = kind < PP_EVENT_KIND_COUNT && event.reason < PP_REFUSAL_COUNT;
        if (!pp_backdrop_apply(backdrop, &event) || (known && !pp_event_log_add(log, &event)))
            pp_read_fail(&in->in, PP_NO_MEMORY, "out of memory");
    }
}
