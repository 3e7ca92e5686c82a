#include "protocol/replay/codec.h"
#include "protocol/replay/sheets.h"

#include <string.h>

static const uint32_t zeros[PP_MAX_COLUMNS];

static void write_miss(pp_buffer *out, uint32_t miss)
{
    pp_buffer_add_varint(out, miss << 1 ^ (0 - (miss >> 31)));
}

/// Writes the values of the cells from `first` on, and returns their mask.
static uint32_t write_misses(pp_frame_output *out, pp_sheet sheet, int32_t first,
                             const uint32_t *row, const uint32_t *expected)
{
    const pp_sheet_layout *layout = &pp_sheets[sheet];
    uint32_t mask = 0;
    for (int32_t n = first; n < layout->width; n++) {
        const int32_t lead = layout->columns[n].follows;
        const uint32_t miss = row[n] - expected[n] - (lead ? row[lead] - expected[lead] : 0);
        if (miss == 0) continue;
        write_miss(&out->values, miss);
        mask |= 1U << (n - first);
    }
    return mask;
}

static void write_list(const pp_forecast *from, pp_sheet sheet, pp_frame_output *out)
{
    const int32_t count = from->now->sheets[sheet].count, leads = pp_sheets[sheet].leads;
    pp_buffer_add_varint(&out->shape, (uint32_t)count);
    for (int32_t n = 0; n < count; n++) {
        const uint32_t *row = pp_frame_row(from->now, sheet, n);
        uint32_t expected[PP_MAX_COLUMNS];
        pp_forecast_listed(from, sheet, n, row, expected);
        for (int32_t lead = 0; lead < leads; lead++)
            write_miss(&out->shape, row[lead] - expected[lead]);
        const uint32_t mask = write_misses(out, sheet, leads, row, expected);
        pp_buffer_add_varint(&out->shape, mask);
    }
}

/// Either row may be NULL.
static void write_edit(pp_frame_output *out, pp_sheet sheet, const uint32_t *row,
                       const uint32_t *expected, uint32_t *last_key)
{
    if (!expected) expected = zeros;
    const uint32_t key = row ? row[0] : expected[0];
    const uint32_t edit =
        row ? PP_EDIT_PUT + write_misses(out, sheet, 1, row, expected) : PP_EDIT_REMOVE;
    pp_buffer_add_varint(&out->shape, edit);
    pp_buffer_add_varint(&out->shape, key - *last_key);
    *last_key = key;
}

static void write_edits(const pp_frame *frame, const pp_frame *expected, pp_sheet sheet,
                        pp_frame_output *out)
{
    const int32_t count = frame->sheets[sheet].count,
                  expected_count = expected->sheets[sheet].count;
    uint32_t last_key = 0;
    for (int32_t n = 0, e = 0; n < count || e < expected_count;) {
        const uint32_t *row = n < count ? pp_frame_row(frame, sheet, n) : NULL;
        const uint32_t *guess = e < expected_count ? pp_frame_row(expected, sheet, e) : NULL;
        if (row && guess && row[0] < guess[0]) guess = NULL;
        if (row && guess && row[0] > guess[0]) row = NULL;
        if (!row || !guess || memcmp(row, guess, pp_row_bytes(sheet)) != 0)
            write_edit(out, sheet, row, guess, &last_key);
        n += row != NULL;
        e += guess != NULL;
    }
    pp_buffer_add_varint(&out->shape, PP_EDIT_END);
}

static bool is_as_expected(const pp_frame *frame, const pp_frame *expected, pp_sheet sheet)
{
    const int32_t count = frame->sheets[sheet].count;
    return count == expected->sheets[sheet].count &&
           (count == 0 || memcmp(frame->sheets[sheet].rows, expected->sheets[sheet].rows,
                                 (size_t)count * pp_row_bytes(sheet)) == 0);
}

bool pp_frame_encode(pp_frame_codec *codec, const pp_frame *before, const pp_frame *frame,
                     pp_frame_output *out)
{
    const pp_forecast from = {codec->tick_rate, codec->gravity, before, frame};
    uint32_t written = 0;
    for (pp_sheet sheet = 0; sheet < PP_SHEET_COUNT; sheet++) {
        if (pp_sheets[sheet].leads == 0) pp_forecast_sheet(&from, sheet, &codec->expected);
        if (!is_as_expected(frame, &codec->expected, sheet)) written |= 1U << sheet;
    }
    pp_buffer_add_varint(&out->shape, written);
    for (pp_sheet sheet = 0; sheet < PP_SHEET_COUNT; sheet++) {
        if (!(written >> sheet & 1)) continue;
        if (pp_sheets[sheet].leads > 0)
            write_list(&from, sheet, out);
        else
            write_edits(frame, &codec->expected, sheet, out);
    }
    uint8_t hash[PP_HASH_BYTES];
    pp_store_le(hash, frame->hash, sizeof hash);
    pp_buffer_add(&out->values, hash, sizeof hash);
    return !codec->expected.failed && !out->shape.failed && !out->values.failed;
}
