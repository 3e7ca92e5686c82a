#include "protocol/delta/token_codes.h"

enum { MAX_NUMBER_BITS = 52 };

static bool is_plain(const pp_token_reader *in)
{
    return in->encoding == PP_ENCODING_PLAIN;
}

static void take_token(pp_token_reader *in, const char *what)
{
    if (in->tokens_left > 0)
        in->tokens_left--;
    else
        pp_read_fail(&in->in, PP_TRUNCATED, "%s: the section ends early", what);
}

/// At least the next 57 bits, from the highest down, with zeros for any that are missing.
static uint64_t peek(const pp_token_reader *in)
{
    const size_t at = in->position / 8;
    uint64_t word = 0;
    if (at + 8 <= in->bits.size) {
        const uint8_t *b = in->bits.data + at;
        word = (uint64_t)b[0] << 56 | (uint64_t)b[1] << 48 | (uint64_t)b[2] << 40 |
               (uint64_t)b[3] << 32 | (uint64_t)b[4] << 24 | (uint64_t)b[5] << 16 |
               (uint64_t)b[6] << 8 | b[7];
    } else {
        for (size_t n = at; n < in->bits.size; n++)
            word |= (uint64_t)in->bits.data[n] << (56 - 8 * (n - at));
    }
    return word << in->position % 8;
}

uint64_t pp_get_bits(pp_token_reader *in, int count)
{
    if (in->position + count > 8 * in->bits.size)
        pp_read_fail(&in->in, PP_TRUNCATED, "the bits end early");
    if (in->in.failed || count == 0) return 0;
    const uint64_t value = peek(in) >> (64 - count);
    in->position += count;
    return value;
}

/// One that may be missing, and is then 0.
static bool get_flag(pp_token_reader *in)
{
    const bool set = peek(in) >> 63;
    in->position++;
    return set;
}

static uint64_t get_open(pp_token_reader *in, int order)
{
    const int zeros = 63 - pp_top_bit(peek(in) | 1);
    const int width = order + pp_max(zeros - PP_EVEN_STEPS, 0);
    if (width > MAX_NUMBER_BITS) {
        const bool cut = in->position + zeros >= 8 * in->bits.size;
        pp_read_fail(&in->in, cut ? PP_TRUNCATED : PP_INVALID, "a number is too long");
        return 0;
    }
    in->position += zeros + 1;
    const uint64_t low = pp_get_bits(in, width), unit = UINT64_C(1) << order;
    if (in->in.failed) return 0;
    return low + (zeros < PP_EVEN_STEPS ? zeros * unit
                                        : (UINT64_C(1) << width) + (PP_EVEN_STEPS - 1) * unit);
}

static uint64_t get_packed(pp_token_reader *in, pp_number_code code)
{
    if (code.bound == 0) return code.closed ? 0 : get_open(in, code.order);
    const uint64_t symbols = (uint64_t)code.bound + 1, shorter = pp_short_symbols(symbols);
    uint64_t symbol = pp_get_bits(in, pp_top_bit(symbols));
    if (symbol >= shorter) symbol = 2 * symbol + pp_get_bits(in, 1) - shorter;
    return symbol < code.bound || code.closed ? symbol : symbol + get_open(in, code.order);
}

int64_t pp_get_number(pp_token_reader *in, const char *what, pp_number_code code)
{
    if (!is_plain(in)) return (int64_t)get_packed(in, code);
    take_token(in, what);
    return pp_read_int(&in->in, what, 0, PP_MAX_WIRE_INT);
}

void pp_get_section_start(pp_token_reader *in, const pp_step *steps)
{
    in->steps = steps;
    if (!is_plain(in)) {
        in->section_empty = !get_flag(in);
    } else if (in->sections_left > 0) {
        in->sections_left--;
        in->tokens_left = pp_read_array(&in->in, "a section", 0, UINT32_MAX);
    }
}

static pp_op get_plain_op(pp_token_reader *in, uint64_t *argument)
{
    if (in->tokens_left == 0) return PP_OP_END;
    const uint8_t *start = in->in.at;
    const int64_t token = pp_read_int(&in->in, "an op", -PP_MAX_WIRE_INT, PP_MAX_WIRE_INT);
    if (token >= 0) {
        in->in.at = start;
        return PP_OP_USUAL;
    }
    in->tokens_left--;
    if (token > PP_PLAIN_MASK)
        return token == PP_PLAIN_SKIP  ? PP_OP_SKIP
               : token == PP_PLAIN_ADD ? PP_OP_ADD
                                       : PP_OP_REMOVE;
    *argument = (uint64_t)(PP_PLAIN_MASK - token);
    return PP_OP_MASK;
}

static pp_op get_packed_op(pp_token_reader *in, bool past_rows, uint64_t *argument)
{
    if (in->section_empty) return PP_OP_END;
    if (past_rows) return get_flag(in) ? PP_OP_ADD : PP_OP_END;
    const unsigned bits = (unsigned)(peek(in) >> (64 - PP_LONGEST_STEP));
    const pp_step *step = in->steps;
    while (bits >> (PP_LONGEST_STEP - step->length) != step->bits) step++;
    if (step->length == 0) pp_read_fail(&in->in, PP_INVALID, "these bits start no record here");
    in->position += step->length;
    in->step = step;
    if (step->op == PP_OP_MASK) *argument = step->mask ? step->mask : get_packed(in, PP_MASK_CODE);
    return (pp_op)step->op;
}

pp_op pp_get_op(pp_token_reader *in, bool past_rows, uint64_t *argument)
{
    *argument = 0;
    const pp_op op =
        is_plain(in) ? get_plain_op(in, argument) : get_packed_op(in, past_rows, argument);
    if (op == PP_OP_SKIP) *argument = (uint64_t)pp_get_number(in, "a skip", PP_SKIP_CODE) + 1;
    return in->in.failed ? PP_OP_END : op;
}

static void get_packed_text(pp_token_reader *in, char *text, size_t capacity)
{
    const uint64_t length = get_packed(in, PP_LENGTH_CODE);
    size_t size = 0;
    while (size < length && size < capacity - 1) text[size++] = (char)pp_get_bits(in, 8);
    text[size] = '\0';
    if (size < length || !pp_bytes_are_text((pp_bytes){(const uint8_t *)text, size}))
        pp_read_fail(&in->in, PP_INVALID, "name: too long, or not UTF-8");
}

void pp_get_text(pp_token_reader *in, char *text, size_t capacity)
{
    if (is_plain(in)) {
        take_token(in, "name");
        pp_read_text_into(&in->in, "name", text, capacity);
    } else {
        get_packed_text(in, text, capacity);
    }
}

int32_t pp_get_event_head(pp_token_reader *in, int64_t *ticks_later)
{
    if (is_plain(in)) {
        const int64_t head = pp_get_number(in, "an event", PP_DEFAULT_CODE);
        *ticks_later = head / PP_WIRE_KINDS;
        return (int32_t)(head % PP_WIRE_KINDS);
    }
    const int32_t kind =
        in->step->kind != PP_NONE ? in->step->kind : (int32_t)pp_get_bits(in, PP_KIND_BITS);
    *ticks_later = (int64_t)get_packed(in, PP_GAP_CODE);
    return kind;
}

void pp_get_unknown(pp_token_reader *in, uint64_t mask)
{
    for (; mask != 0; mask &= mask - 1) pp_get_number(in, "a later field", PP_DEFAULT_CODE);
}
