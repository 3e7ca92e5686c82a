#include "protocol/delta/token_codes.h"

#include <assert.h>
#include <string.h>

/// A `plain` section's header is this long until its count is known.
enum { LONG_HEADER = 3 };

/// What one word holds, after the bits of a byte that is partly full.
enum { MOST_BITS = 56 };

pp_token_writer pp_token_writer_of(pp_encoding encoding, void *data, size_t capacity_bytes)
{
    return (pp_token_writer){.encoding = encoding, .data = data, .capacity = 8 * capacity_bytes};
}

static bool is_plain(const pp_token_writer *out)
{
    return out->encoding == PP_ENCODING_PLAIN;
}

static pp_writer as_bytes(const pp_token_writer *out)
{
    return (pp_writer){out->data, out->capacity / 8, out->size / 8};
}

static void put_plain(pp_token_writer *out, int64_t value)
{
    pp_writer bytes = as_bytes(out);
    pp_write_int(&bytes, value);
    out->size = 8 * bytes.size;
    out->token_count++;
}

void pp_put_bits(pp_token_writer *out, uint64_t value, int count)
{
    assert(count <= MOST_BITS);
    const size_t at = out->size;
    out->size += count;
    if (!pp_tokens_fit(out) || count == 0) return;
    uint8_t *byte = out->data + at / 8;
    const int used = (int)(at % 8);
    uint64_t word = value << (64 - count) >> used;
    if (used) word |= (uint64_t)(*byte & 0xff00U >> used) << 56;
    if (at / 8 + sizeof word <= out->capacity / 8) {
        // Compilers make one store of it.
#pragma GCC unroll 8
        for (int n = 0; n < 8; n++) byte[n] = (uint8_t)(word >> (56 - 8 * n));
        return;
    }
    for (int left = used + count; left > 0; left -= 8, word <<= 8) *byte++ = (uint8_t)(word >> 56);
}

static void put_open(pp_token_writer *out, uint64_t number, int order)
{
    const uint64_t unit = UINT64_C(1) << order;
    if (number < PP_EVEN_STEPS * unit) {
        pp_put_bits(out, unit | (number & (unit - 1)), (int)(number >> order) + 1 + order);
        return;
    }
    const uint64_t rest = number - (PP_EVEN_STEPS - 1) * unit;
    const int count = PP_EVEN_STEPS + 2 * pp_top_bit(rest) - order + 1;
    if (count > MOST_BITS) pp_put_bits(out, 0, count - MOST_BITS);
    pp_put_bits(out, rest, pp_min(count, MOST_BITS));
}

/// Truncated binary over the bound and an escape, and then a code with no bound.
static void put_packed(pp_token_writer *out, uint64_t number, pp_number_code code)
{
    if (code.bound > 0) {
        const uint64_t symbols = (uint64_t)code.bound + 1, shorter = pp_short_symbols(symbols);
        const uint64_t symbol = number < code.bound ? number : code.bound;
        const bool is_long = symbol >= shorter;
        pp_put_bits(out, is_long ? symbol + shorter : symbol, pp_top_bit(symbols) + is_long);
    }
    if (number >= code.bound && !code.closed) put_open(out, number - code.bound, code.order);
}

void pp_put_number(pp_token_writer *out, int64_t number, pp_number_code code)
{
    assert(number >= 0);
    if (is_plain(out))
        put_plain(out, number);
    else
        put_packed(out, number, code);
}

static void put_step(pp_token_writer *out, const pp_step *step)
{
    pp_put_bits(out, step->bits, step->length);
    out->token_count++;
}

static void put_op(pp_token_writer *out, pp_op op, int64_t plain)
{
    if (is_plain(out)) {
        put_plain(out, plain);
        return;
    }
    const pp_step *step = out->steps;
    while (step->op != op) step++;
    put_step(out, step);
}

void pp_put_add(pp_token_writer *out, bool past_rows)
{
    if (past_rows && !is_plain(out))
        pp_put_bits(out, 1, 1);
    else
        put_op(out, PP_OP_ADD, PP_PLAIN_ADD);
}

void pp_put_remove(pp_token_writer *out)
{
    put_op(out, PP_OP_REMOVE, PP_PLAIN_REMOVE);
}

void pp_put_skip(pp_token_writer *out, uint32_t count)
{
    put_op(out, PP_OP_SKIP, PP_PLAIN_SKIP);
    pp_put_number(out, count - 1, PP_SKIP_CODE);
}

static bool is_usual(pp_masks masks)
{
    return masks.usual != 0 && (masks.needed & ~(uint64_t)masks.usual) == 0;
}

/// One field too many costs less than a mask.
static bool suits(const pp_step *step, int32_t kind, pp_masks masks)
{
    if (step->kind != kind && step->kind != PP_NONE) return false;
    if (step->op != PP_OP_MASK) return step->op == PP_OP_USUAL && is_usual(masks);
    const uint64_t spare = step->mask & ~masks.needed, unusual = spare & ~(uint64_t)masks.usual;
    return step->mask == 0 || ((masks.needed & ~(uint64_t)step->mask) == 0 &&
                               (spare & masks.barred) == 0 && (unusual & (unusual - 1)) == 0);
}

/// `kind` is PP_NONE for a record.
static uint64_t put_packed_head(pp_token_writer *out, int32_t kind, pp_masks masks)
{
    const pp_step *step = out->steps;
    while (!suits(step, kind, masks)) step++;
    put_step(out, step);
    if (step->op == PP_OP_MASK && step->mask == 0) put_packed(out, masks.needed, PP_MASK_CODE);
    if (step->kind != kind) pp_put_bits(out, kind, PP_KIND_BITS);
    return step->op == PP_OP_USUAL ? masks.usual : step->mask ? step->mask : masks.needed;
}

uint64_t pp_put_record_head(pp_token_writer *out, pp_masks masks)
{
    if (!is_plain(out)) return put_packed_head(out, PP_NONE, masks);
    if (is_usual(masks)) return masks.usual;
    put_plain(out, PP_PLAIN_MASK - (int64_t)masks.needed);
    return masks.needed;
}

uint64_t pp_put_event_head(pp_token_writer *out, int32_t kind, pp_masks masks, uint32_t ticks_later)
{
    const bool plain = is_plain(out);
    const uint64_t mask =
        plain ? pp_put_record_head(out, masks) : put_packed_head(out, kind, masks);
    pp_put_number(out, plain ? kind + (int64_t)ticks_later * PP_WIRE_KINDS : ticks_later,
                  PP_GAP_CODE);
    return mask;
}

void pp_put_text(pp_token_writer *out, const char *text)
{
    if (is_plain(out)) {
        pp_writer bytes = as_bytes(out);
        pp_write_text(&bytes, text);
        out->size = 8 * bytes.size;
        out->token_count++;
        return;
    }
    put_packed(out, strlen(text), PP_LENGTH_CODE);
    for (; *text; text++) pp_put_bits(out, (uint8_t)*text, 8);
}

void pp_put_section_start(pp_token_writer *out, const pp_step *steps)
{
    out->steps = steps;
    out->section_start = out->size;
    out->token_count = 0;
    if (is_plain(out))
        out->size += 8 * LONG_HEADER;
    else
        pp_put_bits(out, 1, 1);
}

static void close_plain(pp_token_writer *out)
{
    if (!pp_tokens_fit(out)) return;
    uint8_t *start = out->data + out->section_start / 8;
    pp_writer header = pp_writer_of(start, LONG_HEADER);
    pp_write_array(&header, out->token_count);
    assert(pp_write_fits(&header));
    const size_t size = (out->size - out->section_start) / 8 - LONG_HEADER;
    memmove(start + header.size, start + LONG_HEADER, size);
    out->size = out->section_start + 8 * (header.size + size);
}

/// Returns how many bits of the section's end a message can leave out, since they are zeros.
static size_t close_packed(pp_token_writer *out, bool past_rows)
{
    const size_t before = out->size;
    if (past_rows)
        pp_put_bits(out, 0, 1);
    else
        put_op(out, PP_OP_END, 0);
    return past_rows || out->steps == pp_event_steps() ? out->size - before : 0;
}

void pp_put_section_end(pp_token_writer *out, bool past_rows)
{
    const bool empty = out->token_count == 0;
    size_t spare_bits = 0;
    if (is_plain(out)) {
        close_plain(out);
    } else if (empty) {
        out->size = out->section_start;
        pp_put_bits(out, 0, 1);
    } else {
        spare_bits = close_packed(out, past_rows);
    }
    out->sections++;
    if (empty) return;
    out->needed_sections = out->sections;
    out->needed_size = out->size - spare_bits;
}

void pp_put_sections(pp_token_writer *out, const pp_token_writer *sections)
{
    const size_t size = sections->needed_size;
    if (size == 0) return;
    if (out->size % 8 == 0 && out->size + size <= out->capacity) {
        memcpy(out->data + out->size / 8, sections->data, (size + 7) / 8);
        out->size += size;
    } else {
        for (size_t at = 0; at < size; at += MOST_BITS) {
            const int count = (int)pp_min64(MOST_BITS, (int64_t)(size - at));
            uint64_t word = 0;
            for (int n = 0; n < count; n += 8) word = word << 8 | sections->data[(at + n) / 8];
            pp_put_bits(out, word >> (-count & 7), count);
        }
    }
    out->needed_sections = out->sections += sections->needed_sections;
    out->needed_size = out->size;
}
