// How each token is spelt, for the writer and the reader of tokens.
#pragma once

#include "common/model/event.h"
#include "protocol/delta/tokens.h"

/// `plain` writes values as numbers from zero up, and ops as these; a mask is PLAIN_MASK - mask.
enum { PP_PLAIN_SKIP = -1, PP_PLAIN_REMOVE = -2, PP_PLAIN_ADD = -3, PP_PLAIN_MASK = -4 };

/// `packed` writes an op as that many ones, and then a zero unless it is the last.
enum { PP_LAST_OP = PP_OP_ADD };

#define PP_MASK_CODE ((pp_number_code){.order = 4})
#define PP_SKIP_CODE ((pp_number_code){.order = 0})
#define PP_GAP_CODE ((pp_number_code){.order = 0})
#define PP_LENGTH_CODE ((pp_number_code){.order = 3})

/// `packed` names these kinds in two bits; after a 3 comes any kind in five.
enum { PP_COMMON_KIND_COUNT = 3, PP_KIND_BITS = 5 };

static inline int32_t pp_common_kind(uint64_t n)
{
    return n == 0 ? PP_EVENT_FIRE : n == 1 ? PP_EVENT_RICOCHET : PP_EVENT_IMPACT;
}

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
