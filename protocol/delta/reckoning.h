// Turns exact views and events into those that clients are given.
//
// Wherever the forecast is near enough the truth it takes the truth's place, and so costs nothing
// to send. Only the server runs this, so it can change without a new protocol version.
#pragma once

#include "protocol/delta/forecast.h"
#include "protocol/event_log.h"

/// How far from the truth each coordinate may be.
enum {
    PP_BODY_TOLERANCE = PP_ONE / 32,
    PP_EVENT_TOLERANCE = PP_ONE / 8,
    PP_BULLET_TOLERANCE = PP_ONE / 4,
};

/// Fills `result` and adds the events to `log`. False when out of memory.
///
/// @param last     The last result, or NULL.
/// @param scratch  Any view; overwritten.
bool pp_reckon(const pp_codec *codec, const pp_view *last, const pp_view *truth,
               pp_view_events events, pp_view *scratch, pp_view *result, pp_event_log *log);
