// An event as a viewer is told it.
#pragma once

#include "common/model/event.h"
#include "common/model/view.h"

/// The fields are those of `pp_event`, with the view's ids. What the viewer may not know is left as
/// `pp_view_event_blank` has it.
typedef struct pp_view_event {
    /// A `pp_event_kind`.
    int32_t kind;
    uint32_t tick;
    int32_t shot, unit, target, killer;
    int32_t weapon, wall, zone, player, team;
    /// How far through the tick a bullet got there, in PP_PHASES. The stream works it out.
    int32_t phase;
    /// A rewound bullet catches up in the tick of its firing, as if this had happened so many ticks
    /// earlier.
    int32_t rewind_ticks;
    pp_vec3 at;
    pp_angle heading;
    /// Tiles per second: on the plan, and upward.
    pp_fixed speed, climb;
    pp_fixed distance;
    int32_t damage, steps, points, round;
    /// A `pp_refusal`.
    int32_t reason;
    int32_t stopped, open;
    /// It was heard and not seen, so `at` is only roughly right.
    int32_t heard;
} pp_view_event;

/// Borrowed, in order.
typedef struct pp_view_events {
    const pp_view_event *items;
    int32_t count;
} pp_view_events;

/// With PP_NONE for each index, and zero for the rest.
pp_view_event pp_view_event_blank(pp_event_kind kind, uint32_t tick);

/// All of an event but its roll and its ids: `shot`, `unit`, `target` and `killer` are 0.
pp_view_event pp_view_event_of(const pp_event *event);
