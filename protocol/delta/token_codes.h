// How each token is spelt, for the writer and the reader of tokens.
#pragma once

#include "protocol/delta/tokens.h"

/// `plain` writes values as numbers from zero up, and ops as these; a mask is PLAIN_MASK - mask.
enum { PP_PLAIN_SKIP = -1, PP_PLAIN_REMOVE = -2, PP_PLAIN_ADD = -3, PP_PLAIN_MASK = -4 };

#define PP_MASK_CODE ((pp_number_code){.order = 4})
#define PP_SKIP_CODE ((pp_number_code){.order = 0})
#define PP_GAP_CODE ((pp_number_code){.order = 0})
#define PP_LENGTH_CODE ((pp_number_code){.order = 3})

enum { PP_KIND_BITS = 5 };

/// An open code is Rice's for this many steps, and exponential Golomb from there on.
enum { PP_EVEN_STEPS = 3 };

/// The place of the highest bit.
static inline int pp_top_bit(uint64_t value)
{
    return 63 - __builtin_clzll(value);
}

/// Of `count` symbols, those below this take `pp_top_bit(count)` bits and the rest one more.
static inline uint64_t pp_short_symbols(uint64_t count)
{
    return (UINT64_C(2) << pp_top_bit(count)) - count;
}
