#include "tests/netsim/situations.h"

const char *pp_situation_name(pp_situation situation)
{
    static const char *const names[PP_SITUATION_COUNT] = {
        [PP_CHECKED_PLAIN_VIEW] = "plain views compared",
        [PP_CHECKED_PACKED_VIEW] = "packed views compared",
        [PP_CHECKED_PARTIAL_VIEW] = "views too large to send whole",
        [PP_CHECKED_THOUSAND_BODIES] = "views of 1,000 bodies",
        [PP_CHECKED_SLOW_SEND_RATE] = "views at less than the tick rate",
        [PP_CHECKED_DELAYED_VIEW] = "views of a delayed spectator",
        [PP_CHECKED_EVENT] = "events compared",
        [PP_CHECKED_STATE_MESSAGE] = "entries of published state sent",
        [PP_CHECKED_WEAPONS_MESSAGE] = "changes of weapons sent",
        [PP_CHECKED_CUSTOM_MESSAGE] = "custom messages heard in order",
        [PP_MET_STALE_DELTA] = "deltas repeated or overtaken",
        [PP_MET_FULL_WINDOW] = "ticks with a full reliable window",
        [PP_MET_EVENT_GAP] = "reported gaps in events",
        [PP_MET_OUTAGE] = "outages",
        [PP_MET_LONG_DEAFNESS] = "clients that acknowledged nothing for minutes",
        [PP_MET_LATE_JOIN] = "late joins",
        [PP_MET_RETURN_AFTER_CRASH] = "returns after a crash",
        [PP_MET_RETURN_FROM_NEW_ADDRESS] = "returns from a new address",
        [PP_MET_RETURN_AFTER_CUT] = "returns after a lost link",
        [PP_MET_RETURN_TOO_LATE] = "returns after the grace period",
        [PP_MET_VIEW_TICK_WRAP] = "views across tick 2^32",
        [PP_MET_VIEW_TICK_SIGN_WRAP] = "views across tick 2^31",
        [PP_MET_EVENT_TICK_WRAP] = "events across tick 2^32",
        [PP_MET_BODY_ID_WRAP] = "views with body ids across their wrap",
        [PP_MET_SHOT_ID_WRAP] = "events with shot ids across their wrap",
        [PP_MET_GENERATION_WRAP] = "worlds whose body generations wrapped",
        [PP_MET_SHOT_NUMBER_WRAP] = "worlds whose shot numbers wrapped",
        [PP_MET_REUSED_BODY_ID] = "body ids passed to another body",
        [PP_MET_REUSED_PLAYER_ID] = "player ids seen to pass to another player",
        [PP_MET_IDLE_UNIT_REMOVED] = "idle units seen to be removed",
        [PP_MET_NEW_ROUND] = "new rounds seen",
        [PP_CONVERGED] = "clients that converged",
    };
    return names[situation];
}
