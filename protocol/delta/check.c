#include "protocol/delta/check.h"

#include "protocol/delta/fields.h"

enum { MULTIPLIER = 1021 };

/// The powers of 75 from the first, modulo PP_CHECK_MODULUS.
static const uint16_t weights[PP_MAX_WIRE_FIELDS] = {
    75,    5625,  28749, 59503, 7297,  23107, 29479, 48732, 51245, 43157, 26246,
    2820,  14937, 6418,  22703, 64700, 3946,  33866, 50152, 26703, 37095, 30243,
    40511, 24359, 57858, 14964, 8443,  43536, 54671, 38023, 34322, 18831};

static uint32_t mix(uint32_t check, int64_t value)
{
    const int64_t rest = ((int64_t)check * MULTIPLIER + value) % PP_CHECK_MODULUS;
    return (uint32_t)(rest < 0 ? rest + PP_CHECK_MODULUS : rest);
}

static uint32_t mix_table(uint32_t check, const pp_view *view, pp_table table)
{
    for (int32_t index = 0; index < view->tables[table].count; index++)
        check = mix(check, pp_row_weigh(table, pp_view_row(view, table, index), weights));
    return mix(check, view->tables[table].count);
}

uint32_t pp_check_shared(const pp_view *view)
{
    uint32_t check = mix(0, view->tick);
    // The tables of turns stay out, so that a client may ignore them.
    for (pp_table table = PP_TABLE_BODIES; table <= PP_TABLE_ROUND; table++)
        check = mix_table(check, view, table);
    return check;
}

uint32_t pp_check_finish(uint32_t shared, const pp_view *view)
{
    return mix_table(shared, view, PP_TABLE_OWN);
}
