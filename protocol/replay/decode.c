#include "protocol/replay/codec.h"
#include "protocol/replay/sheets.h"

#include <string.h>

/// The first failure sticks, and every later read gives zero.
typedef struct decoder {
    pp_frame_input *in;
    pp_forecast from;
    pp_frame *frame;
    bool failed;
} decoder;

static uint32_t read_number(decoder *self, pp_bytes *bytes)
{
    uint32_t value = 0;
    self->failed = self->failed || !pp_bytes_take_varint(bytes, &value);
    return self->failed ? 0 : value;
}

static uint32_t read_miss(decoder *self, pp_bytes *bytes)
{
    const uint32_t folded = read_number(self, bytes);
    return folded >> 1 ^ (0 - (folded & 1));
}

static void read_misses(decoder *self, pp_sheet sheet, int32_t first, uint32_t mask,
                        const uint32_t *expected, uint32_t *row)
{
    const pp_sheet_layout *layout = &pp_sheets[sheet];
    for (int32_t n = first; n < layout->width; n++, mask >>= 1) {
        const int32_t lead = layout->columns[n].follows;
        row[n] = expected[n] + (lead ? row[lead] - expected[lead] : 0);
        if (mask & 1) row[n] += read_miss(self, &self->in->values);
    }
    self->failed |= mask != 0;
}

static void read_list(decoder *self, pp_sheet sheet)
{
    const int32_t leads = pp_sheets[sheet].leads;
    const uint32_t count = read_number(self, &self->in->shape);
    self->failed |= count > PP_MAX_LISTED;
    for (int32_t n = 0; n < (int32_t)count && !self->failed && !self->frame->failed; n++) {
        uint32_t row[PP_MAX_COLUMNS] = {0}, expected[PP_MAX_COLUMNS];
        for (int32_t lead = 0; lead < leads; lead++) {
            pp_forecast_listed(&self->from, sheet, n, row, expected);
            row[lead] = expected[lead] + read_miss(self, &self->in->shape);
        }
        pp_forecast_listed(&self->from, sheet, n, row, expected);
        const uint32_t mask = read_number(self, &self->in->shape);
        read_misses(self, sheet, leads, mask, expected, row);
        pp_frame_add(self->frame, sheet, row);
    }
}

/// Copies the expected rows from `*next` up to a key.
static void keep_below(decoder *self, const pp_frame *expected, pp_sheet sheet, int32_t *next,
                       uint64_t key)
{
    const int32_t first = *next;
    while (*next < expected->sheets[sheet].count && pp_frame_row(expected, sheet, *next)[0] < key)
        ++*next;
    if (*next > first)
        pp_frame_append(self->frame, sheet, pp_frame_row(expected, sheet, first), *next - first);
}

static void read_edits(decoder *self, const pp_frame *expected, pp_sheet sheet)
{
    static const uint32_t zeros[PP_MAX_COLUMNS];
    int32_t next = 0;
    uint64_t key = 0;
    for (uint32_t edit, done = 0; (edit = read_number(self, &self->in->shape)) != PP_EDIT_END;
         done++) {
        const uint32_t step = read_number(self, &self->in->shape);
        key += step;
        self->failed |= (step == 0 && done > 0) || key > UINT32_MAX || done >= PP_MAX_LISTED;
        keep_below(self, expected, sheet, &next, key);
        const bool known =
            next < expected->sheets[sheet].count && pp_frame_row(expected, sheet, next)[0] == key;
        const uint32_t *guess = known ? pp_frame_row(expected, sheet, next++) : zeros;
        if (edit == PP_EDIT_REMOVE) continue;
        uint32_t row[PP_MAX_COLUMNS] = {(uint32_t)key};
        read_misses(self, sheet, 1, edit - PP_EDIT_PUT, guess, row);
        pp_frame_add(self->frame, sheet, row);
    }
    keep_below(self, expected, sheet, &next, UINT64_MAX);
}

static void read_sheet(decoder *self, pp_frame *expected, pp_sheet sheet, bool written)
{
    if (pp_sheets[sheet].leads > 0) {
        if (written) read_list(self, sheet);
    } else if (written) {
        pp_forecast_sheet(&self->from, sheet, expected);
        read_edits(self, expected, sheet);
    } else {
        pp_forecast_sheet(&self->from, sheet, self->frame);
    }
}

bool pp_frame_decode(pp_frame_codec *codec, const pp_frame *before, pp_frame_input *in,
                     pp_frame *frame, pp_error *error)
{
    decoder self = {in, {codec->tick_rate, codec->gravity, before, frame}, frame, false};
    pp_frame_clear(frame);
    const uint32_t written = read_number(&self, &in->shape);
    for (pp_sheet sheet = 0; sheet < PP_SHEET_COUNT; sheet++)
        read_sheet(&self, &codec->expected, sheet, written >> sheet & 1);
    if (frame->failed || codec->expected.failed) return pp_fail_memory(error);
    if (self.failed || written >> PP_SHEET_COUNT || in->values.size < PP_HASH_BYTES)
        return pp_fail(error, PP_INVALID, "its frame is malformed");
    frame->hash = pp_load_le(in->values.data, PP_HASH_BYTES);
    in->values = (pp_bytes){in->values.data + PP_HASH_BYTES, in->values.size - PP_HASH_BYTES};
    return true;
}
