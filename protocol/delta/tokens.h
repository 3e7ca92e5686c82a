// The words of a delta, in either encoding. Everything above this file is the same for both.
#pragma once

#include "protocol/delta/steps.h"
#include "protocol/reader.h"
#include "protocol/wire.h"
#include "protocol/writer.h"

/// How `packed` writes a number that is not negative. Those below `bound` take equally few bits;
/// the rest take at least `order` + 1 more.
typedef struct pp_number_code {
    uint32_t bound;
    uint8_t order;
    /// No number is above `bound`, so that one needs no more bits than the others.
    bool closed;
} pp_number_code;

/// For fields that this release does not know.
#define PP_DEFAULT_CODE ((pp_number_code){.order = 4})

/// Kinds of event are below this.
enum { PP_WIRE_KINDS = 32 };

static inline int64_t pp_zigzag(int64_t value)
{
    return value < 0 ? -2 * value - 1 : 2 * value;
}

static inline int64_t pp_unzigzag(int64_t number)
{
    return number % 2 ? -(number + 1) / 2 : number / 2;
}

/// With no buffer it measures.
typedef struct pp_token_writer {
    pp_encoding encoding;
    uint8_t *data;
    /// In bits. `size` keeps counting past `capacity`.
    size_t capacity, size;
    const pp_step *steps;
    /// Where the open section starts, and how many tokens it has.
    size_t section_start, token_count;
    /// The sections so far; and those, and their size, without the empty ones at the end.
    int32_t sections, needed_sections;
    size_t needed_size;
} pp_token_writer;

pp_token_writer pp_token_writer_of(pp_encoding encoding, void *data, size_t capacity_bytes);

static inline bool pp_tokens_fit(const pp_token_writer *out)
{
    return out->size <= out->capacity;
}

void pp_put_section_start(pp_token_writer *out, const pp_step *steps);

/// `past_rows` says that the cursor has passed the last row of a table, so little else can follow.
void pp_put_section_end(pp_token_writer *out, bool past_rows);
void pp_put_add(pp_token_writer *out, bool past_rows);
void pp_put_remove(pp_token_writer *out);
void pp_put_skip(pp_token_writer *out, uint32_t count);

/// The fields of a record or an event, as masks.
typedef struct pp_masks {
    uint64_t needed;
    /// 0 if there are none.
    uint32_t usual;
    /// What cannot be written unless it is needed.
    uint32_t barred;
} pp_masks;

/// Each returns the mask of the fields that are to follow, which has at least those needed.
uint64_t pp_put_record_head(pp_token_writer *out, pp_masks masks);
uint64_t pp_put_event_head(pp_token_writer *out, int32_t kind, pp_masks masks,
                           uint32_t ticks_later);

void pp_put_number(pp_token_writer *out, int64_t number, pp_number_code code);
void pp_put_text(pp_token_writer *out, const char *text);

/// The low `count` bits, up to 56, highest first. `packed` only.
void pp_put_bits(pp_token_writer *out, uint64_t value, int count);

/// Appends the needed sections of a writer that has fitted.
void pp_put_sections(pp_token_writer *out, const pp_token_writer *sections);

/// Failures go to `in`, and stick.
typedef struct pp_token_reader {
    pp_encoding encoding;
    pp_reader in;
    /// `plain`: what is left of the message's array, and of the section's.
    uint32_t sections_left, tokens_left;
    /// `packed`: the bits, and how many have been read.
    pp_bytes bits;
    size_t position;
    bool section_empty;
    /// `packed`: those of the section, and the last that was read.
    const pp_step *steps, *step;
} pp_token_reader;

/// A section that the message leaves out is empty.
void pp_get_section_start(pp_token_reader *in, const pp_step *steps);

/// PP_OP_END after a failure.
pp_op pp_get_op(pp_token_reader *in, bool past_rows, uint64_t *argument);

/// Below 2^53.
int64_t pp_get_number(pp_token_reader *in, const char *what, pp_number_code code);
void pp_get_text(pp_token_reader *in, char *text, size_t capacity);
int32_t pp_get_event_head(pp_token_reader *in, int64_t *ticks_later);
uint64_t pp_get_bits(pp_token_reader *in, int count);

/// Passes over the values of fields from a later release: one for each bit of `mask`.
void pp_get_unknown(pp_token_reader *in, uint64_t mask);
