// Why a bullet or a hitscan missed: whom it was meant for, and what came between them.
#pragma once

#include "tools/replay/approach.h"

/// An approach and, if the path was cut before it got as far as the body, the words for that.
typedef struct pp_pass {
    pp_approach approach;
    pp_phrase cut;
} pp_pass;

typedef struct pp_near_miss {
    pp_attack *attack;
    /// Where it has got to, and its course since the firing or the last ricochet.
    pp_vec3 at;
    pp_angle heading;
    double tiles_a_tick;
    bool has_bounced;
    /// Of a bullet's rewind: how many ticks it has yet to fly at once.
    double ticks_behind;

    /// The first body that its aim or its heading pointed at, as it stood at the firing.
    pp_id mark;
    pp_safe_text mark_title;
    pp_cylinder mark_at_firing;
    bool turned_off_mark;
    /// Set if it went through the place where that body had stood.
    pp_phrase escape;

    pp_pass to_mark, to_any;
    /// Why it flies no more, or empty.
    pp_phrase ending;
} pp_near_miss;

/// In the frame of the firing. It borrows `attack`.
void pp_near_miss_begin(pp_near_miss *miss, pp_attack *attack);

/// Follows the path to a place, or to one of the shot's events, in the frame at hand.
void pp_near_miss_fly(pp_near_miss *miss, pp_vec3 to);
void pp_near_miss_meet(pp_near_miss *miss, const pp_event *event);

pp_verdict pp_near_miss_verdict(const pp_near_miss *miss);
