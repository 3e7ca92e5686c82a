#include "protocol/delta/delta.h"

#include "protocol/delta/check.h"
#include "protocol/delta/rows.h"
#include "protocol/input.h"

enum { HEADER_ITEMS = 3, BASELINE_BITS = 10, CHECK_BITS = 16 };

#define LEAD_CODE ((pp_number_code){.order = 3})
#define AGE_CODE ((pp_number_code){.order = 3})

static bool write_events(pp_token_writer *out, const pp_backdrop *backdrop, uint32_t after_tick,
                         pp_view_events events)
{
    pp_put_section_start(out, pp_event_steps());
    for (int32_t n = 0; n < events.count && pp_tokens_fit(out); n++) {
        const uint32_t earliest = n ? events.items[n - 1].tick : after_tick + 1;
        if (!pp_event_write(out, backdrop, &events.items[n], earliest)) return false;
    }
    pp_put_section_end(out, false);
    return true;
}

bool pp_delta_write_shared(pp_token_writer *out, const pp_codec *codec, pp_view *forecast,
                           int32_t age_ticks, const pp_view *target, pp_view_events events)
{
    const pp_backdrop backdrop = {codec, target, forecast};
    for (pp_table table = PP_TABLE_BODIES; table < PP_TABLE_COUNT; table++) {
        if (table == PP_TABLE_SHOTS &&
            !write_events(out, &backdrop, target->tick - age_ticks, events))
            return false;
        pp_rows_write(out, &(pp_table_delta){codec, table, forecast, age_ticks}, target);
        if (!pp_tokens_fit(out)) return false;
    }
    return true;
}

static uint32_t baseline_of(const pp_delta_header *header)
{
    return (header->tick - header->age_ticks) % PP_BASELINE_TICKS;
}

static void write_plain_header(pp_writer *out, const pp_delta_header *header, int32_t sections)
{
    const int64_t stamp =
        baseline_of(header) + PP_BASELINE_TICKS * (header->has_events + 2 * header->age_ticks);
    pp_write_array(out, HEADER_ITEMS + sections);
    pp_write_int(out, header->lead);
    pp_write_int(out, header->age_ticks ? stamp : -1 - (int64_t)header->tick);
    pp_write_int(out, header->check);
}

static void write_packed_header(pp_token_writer *out, const pp_delta_header *header)
{
    pp_put_bits(out, 0, 1);
    pp_put_number(out, header->lead == PP_NO_LEAD ? 0 : 1 + pp_zigzag(header->lead), LEAD_CODE);
    pp_put_number(out, header->age_ticks, AGE_CODE);
    if (header->age_ticks) {
        pp_put_bits(out, baseline_of(header), BASELINE_BITS);
        pp_put_bits(out, header->has_events, 1);
    } else {
        pp_put_bits(out, header->tick, 32);
    }
    pp_put_bits(out, header->check, CHECK_BITS);
    out->needed_size = out->size;
}

pp_token_writer pp_delta_begin(pp_encoding encoding, const pp_delta_header *header,
                               uint8_t room[PP_MAX_MESSAGE])
{
    pp_token_writer body = pp_token_writer_of(encoding, room, PP_MAX_MESSAGE);
    if (encoding == PP_ENCODING_PACKED) write_packed_header(&body, header);
    return body;
}

bool pp_delta_finish(pp_packet *packet, const pp_delta_header *header, pp_token_writer *body)
{
    if (!pp_tokens_fit(body)) return false;
    const size_t bits = body->needed_size, size = (bits + 7) / 8;
    if (bits % 8) body->data[size - 1] &= (uint8_t)(0xff00U >> bits % 8);
    pp_writer out = pp_writer_of(packet->data, sizeof packet->data);
    if (body->encoding == PP_ENCODING_PLAIN)
        write_plain_header(&out, header, body->needed_sections);
    pp_write_raw(&out, body->data, size);
    packet->size = out.size;
    return pp_write_fits(&out);
}

bool pp_delta_write(pp_packet *packet, const pp_codec *codec, const pp_delta_header *header,
                    const pp_view *forecast, const pp_view *target, const pp_token_writer *shared)
{
    uint8_t room[PP_MAX_MESSAGE];
    pp_token_writer body = pp_delta_begin(shared->encoding, header, room);
    pp_rows_write(&body, &(pp_table_delta){codec, PP_TABLE_OWN, forecast, header->age_ticks},
                  target);
    pp_put_sections(&body, shared);
    return pp_delta_finish(packet, header, &body);
}

static void read_plain_header(pp_token_reader *in, pp_delta_header *header)
{
    const int64_t stamps = (int64_t)PP_BASELINE_TICKS * 2 * (PP_MAX_DELTA_AGE + 1);
    const uint32_t items = pp_read_array(&in->in, "the message", HEADER_ITEMS, UINT32_MAX);
    in->sections_left = in->in.failed ? 0 : items - HEADER_ITEMS;
    header->lead = pp_read_int32(&in->in, "lead", PP_NO_LEAD, PP_MAX_LEAD);
    const int64_t stamp = pp_read_int(&in->in, "stamp", -1 - (int64_t)UINT32_MAX, stamps - 1);
    header->check = pp_read_uint(&in->in, "check", PP_CHECK_MODULUS - 1);
    if (stamp < 0) {
        header->tick = (uint32_t)(-1 - stamp);
        return;
    }
    header->has_events = stamp / PP_BASELINE_TICKS % 2;
    header->age_ticks = (int32_t)(stamp / PP_BASELINE_TICKS / 2);
    header->tick = (uint32_t)(stamp % PP_BASELINE_TICKS + header->age_ticks);
    if (header->age_ticks == 0) pp_read_fail(&in->in, PP_INVALID, "stamp: the age is 0");
}

static void read_packed_header(pp_token_reader *in, pp_delta_header *header)
{
    in->bits = (pp_bytes){in->in.at, (size_t)(in->in.end - in->in.at)};
    in->in.at = in->in.end;
    in->position = 1;
    const int64_t lead = pp_get_number(in, "lead", LEAD_CODE);
    const int64_t age_ticks = pp_get_number(in, "age", AGE_CODE);
    if (lead > 1 + pp_zigzag(PP_MAX_LEAD) || age_ticks > PP_MAX_DELTA_AGE) {
        pp_read_fail(&in->in, PP_INVALID, "the lead or the age is out of range");
        return;
    }
    header->lead = lead == 0 ? PP_NO_LEAD : (int32_t)pp_unzigzag(lead - 1);
    header->age_ticks = (int32_t)age_ticks;
    header->tick = (uint32_t)(pp_get_bits(in, age_ticks ? BASELINE_BITS : 32) + age_ticks);
    header->has_events = age_ticks && pp_get_bits(in, 1);
    header->check = (uint32_t)pp_get_bits(in, CHECK_BITS);
}

pp_token_reader pp_delta_open(const void *data, size_t size, pp_delta_header *header,
                              pp_error *error)
{
    pp_token_reader in = {.in = pp_reader_of(data, size, error)};
    *header = (pp_delta_header){0};
    in.encoding = pp_is_packed(data, size) ? PP_ENCODING_PACKED : PP_ENCODING_PLAIN;
    if (in.encoding == PP_ENCODING_PLAIN)
        read_plain_header(&in, header);
    else
        read_packed_header(&in, header);
    return in;
}

bool pp_delta_read(pp_token_reader *in, const pp_codec *codec, pp_view *forecast, int32_t age_ticks,
                   pp_view *result, pp_event_log *log)
{
    const pp_backdrop backdrop = {codec, result, forecast};
    pp_view_clear(result, forecast->tick);
    for (pp_table table = 0; table < PP_TABLE_COUNT && !in->in.failed; table++) {
        if (table == PP_TABLE_SHOTS) pp_events_read(in, &backdrop, forecast->tick - age_ticks, log);
        if (in->in.failed) return pp_fail_within(in->in.error, "events");
        pp_rows_read(in, &(pp_table_delta){codec, table, forecast, age_ticks}, result);
        if (in->in.failed) return pp_fail_within(in->in.error, "%s", pp_layout_of(table)->name);
    }
    pp_read_skip(&in->in, in->sections_left);
    return pp_read_end(&in->in);
}
