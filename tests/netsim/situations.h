// What the seeds must reach for their passing to mean anything.
#pragma once

#include <stdint.h>

typedef enum pp_situation {
    PP_CHECKED_PLAIN_VIEW,
    PP_CHECKED_PACKED_VIEW,
    PP_CHECKED_PARTIAL_VIEW,
    PP_CHECKED_THOUSAND_BODIES,
    PP_CHECKED_SLOW_SEND_RATE,
    PP_CHECKED_DELAYED_VIEW,
    PP_CHECKED_EVENT,
    PP_MET_STALE_DELTA,
    PP_MET_FULL_WINDOW,
    PP_MET_EVENT_GAP,
    PP_MET_OUTAGE,
    PP_MET_LONG_DEAFNESS,
    PP_MET_LATE_JOIN,
    PP_MET_RETURN_AFTER_CRASH,
    PP_MET_RETURN_FROM_NEW_ADDRESS,
    PP_MET_RETURN_AFTER_CUT,
    PP_MET_RETURN_TOO_LATE,
    PP_MET_VIEW_TICK_WRAP,
    PP_MET_VIEW_TICK_SIGN_WRAP,
    PP_MET_EVENT_TICK_WRAP,
    PP_MET_BODY_ID_WRAP,
    PP_MET_SHOT_ID_WRAP,
    PP_MET_GENERATION_WRAP,
    PP_MET_SHOT_NUMBER_WRAP,
    PP_MET_REUSED_BODY_ID,
    PP_MET_REUSED_PLAYER_ID,
    PP_MET_IDLE_UNIT_REMOVED,
    PP_MET_NEW_ROUND,
    PP_CONVERGED,
    PP_SITUATION_COUNT,
} pp_situation;

typedef struct pp_situations {
    int64_t counts[PP_SITUATION_COUNT];
} pp_situations;

const char *pp_situation_name(pp_situation situation);
