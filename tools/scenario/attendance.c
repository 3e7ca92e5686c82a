#include "tools/scenario/attendance.h"

#include <stdio.h>

int32_t pp_attendance_most_rulings(const pp_scenario *scenario)
{
    return 2 * scenario->guest_count;
}

void pp_attendance_rule(const pp_scenario *scenario, uint32_t tick, pp_rulings *rulings)
{
    for (int32_t n = 0; n < scenario->guest_count; n++) {
        const pp_guest *guest = &scenario->guests[n];
        pp_ruling join = {.kind = PP_RULING_JOIN, .player = n, .team = guest->team};
        snprintf(join.name, sizeof join.name, "%s", guest->name);
        if (pp_scenario_tick(scenario, guest->join_ns) == tick) pp_rulings_add(rulings, join);
        if (guest->leaves && pp_scenario_tick(scenario, guest->leave_ns) == tick)
            pp_rulings_add(rulings, (pp_ruling){.kind = PP_RULING_LEAVE, .player = n});
    }
}

pp_custom_message pp_cue_message(const pp_cue *cue)
{
    pp_custom_message message = {.player = cue->guest};
    snprintf(message.name, sizeof message.name, "%s", cue->message_name);
    snprintf(message.value, sizeof message.value, "%s", cue->message_value);
    return message;
}
