#include "protocol/delta/steps.h"

#include "common/model/event.h"

// clang-format off
#define RECORD(bits, length, mask) {bits, length, PP_OP_MASK, PP_NONE, mask}
#define OP(bits, length, op) {bits, length, op, PP_NONE, 0}
#define USUAL(bits, length, kind) {bits, length, PP_OP_USUAL, kind, 0}
// clang-format on

/// The same in every table.
#define CURSOR_STEPS \
    OP(28, 5, PP_OP_SKIP), OP(29, 5, PP_OP_END), OP(60, 6, PP_OP_REMOVE), OP(61, 6, PP_OP_ADD)

static const pp_step own_steps[] = {
    RECORD(0, 1, 7),    // It turned,
    RECORD(2, 2, 256),  // fired,
    RECORD(24, 5, 263), // did both,
    RECORD(25, 5, 31),  // turned twice,
    RECORD(26, 5, 224), // jumped or landed,
    RECORD(54, 6, 231), // or did that as it turned
    RECORD(55, 6, 480), // or fired.
    RECORD(62, 6, 512), // It fired its second weapon.
    RECORD(63, 6, 0),   CURSOR_STEPS, {0},
};

static const pp_step body_steps[] = {
    RECORD(0, 1, 1),     // It aimed, and perhaps
    RECORD(2, 2, 15),    // turned,
    RECORD(24, 5, 49),   // drifted,
    RECORD(25, 5, 63),   // did both,
    RECORD(26, 5, 449),  // jumped or landed,
    RECORD(54, 6, 463),  // did that as it turned,
    RECORD(55, 6, 513),  // was hurt,
    RECORD(62, 6, 1025), // or looked up or down.
    RECORD(63, 6, 0),    CURSOR_STEPS, {0},
};

static const pp_step other_steps[] = {RECORD(0, 1, 0), CURSOR_STEPS, {0}};

static const pp_step event_steps[] = {
    USUAL(1, 2, PP_EVENT_FIRE),
    USUAL(2, 2, PP_EVENT_RICOCHET),
    USUAL(3, 2, PP_EVENT_IMPACT),
    USUAL(8, 6, PP_EVENT_HIT),
    USUAL(9, 6, PP_EVENT_JUMP),
    USUAL(10, 6, PP_EVENT_LAND),
    USUAL(11, 6, PP_NONE),
    {12, 6, PP_OP_MASK, PP_EVENT_FIRE, 1078},  // The usual fields and z,
    {13, 6, PP_OP_MASK, PP_EVENT_FIRE, 822},   // or x and y,
    {14, 6, PP_OP_MASK, PP_EVENT_IMPACT, 841}, // as here.
    RECORD(15, 6, 0),
    OP(0, 3, PP_OP_END),
    {0},
};

const pp_step *pp_row_steps(pp_table table)
{
    return table == PP_TABLE_OWN ? own_steps : table == PP_TABLE_BODIES ? body_steps : other_steps;
}

const pp_step *pp_event_steps(void)
{
    return event_steps;
}
