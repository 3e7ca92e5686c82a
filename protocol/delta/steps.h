// The bits with which `packed` starts each item of a section. The commonest records and events have
// their own, which stand for the mask and the kind too.
#pragma once

#include "common/model/view.h"

/// What comes next in a section.
typedef enum pp_op {
    /// A record or an event with the usual fields.
    PP_OP_USUAL,
    /// One with the fields of a mask.
    PP_OP_MASK,
    PP_OP_END,
    /// A count of rows that are as forecast.
    PP_OP_SKIP,
    PP_OP_REMOVE,
    /// An id, and then one of the first two.
    PP_OP_ADD,
} pp_op;

enum { PP_LONGEST_STEP = 6 };

typedef struct pp_step {
    uint8_t bits, length;
    /// A `pp_op`.
    uint8_t op;
    /// An event's, or PP_NONE where it is spelt out.
    int8_t kind;
    /// For PP_OP_MASK; 0 where it is spelt out.
    uint32_t mask;
} pp_step;

/// Each list is in the order that a writer tries it, and ends with a step of no length.
const pp_step *pp_row_steps(pp_table table);
const pp_step *pp_event_steps(void);
