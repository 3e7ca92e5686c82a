#include "tools/impairment/impairment.h"

#include "common/base/roll.h"

typedef enum question { LOST, JITTER, HELD, HOLD, DOUBLED, ECHO } question;

static uint64_t roll_for(const pp_impairment *impairment, question asked)
{
    return pp_roll(impairment->seed, PP_ROLL_NETWORK, impairment->count,
                   (uint64_t)impairment->lane << 32 | asked);
}

static bool happens(const pp_impairment *impairment, question asked, pp_share share)
{
    return share > 0 && (pp_share)pp_roll_below(roll_for(impairment, asked), PP_WHOLE) < share;
}

static int64_t hold_us(const pp_impairment *impairment, question asked)
{
    return PP_LEAST_HOLD_US +
           pp_roll_below(roll_for(impairment, asked), PP_MOST_HOLD_US - PP_LEAST_HOLD_US + 1);
}

pp_fate pp_impair(pp_impairment *impairment, const pp_impairment_def *def, int64_t now_us)
{
    impairment->count++;
    if (happens(impairment, LOST, def->loss)) return (pp_fate){0};
    const int64_t jitter_us = pp_roll_within(roll_for(impairment, JITTER), (int32_t)def->jitter_us);
    const int64_t due_us = now_us + pp_max64(def->delay_us + jitter_us, 0);
    impairment->last_arrival_us = pp_max64(due_us, impairment->last_arrival_us);

    pp_fate fate = {.copies = 1, .held_back = happens(impairment, HELD, def->reordering)};
    fate.arrival_us[0] =
        impairment->last_arrival_us + (fate.held_back ? hold_us(impairment, HOLD) : 0);
    if (happens(impairment, DOUBLED, def->duplication))
        fate.arrival_us[fate.copies++] = fate.arrival_us[0] + hold_us(impairment, ECHO);
    return fate;
}
