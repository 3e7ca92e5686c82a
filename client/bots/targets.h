// Whom a unit attacks, and with what.
#pragma once

#include "client/bots/mind.h"

/// A body, and the best way to attack it from here.
typedef struct pp_mark {
    /// NULL for none.
    const pp_view_body *body;
    const pp_unit_type *type;
    /// Between the axes.
    int64_t distance;
    /// PP_NONE when nothing reaches it yet.
    int32_t weapon;
    /// A height above its feet at which it is exposed.
    pp_fixed exposed;
} pp_mark;

enum { PP_MOST_FOES = 4 };

/// The nearest enemies in sight.
typedef struct pp_foes {
    const pp_view_body *bodies[PP_MOST_FOES];
    int32_t count;
} pp_foes;

/// Nearest first, with the present target counted as much nearer than it is.
pp_foes pp_bot_find_foes(const pp_thought *thought);

/// Notes the nearest enemies as leads, and picks one to which there is a line of fire.
pp_mark pp_bot_find_enemy(pp_thought *thought);

/// A body of no team, close by, that one of the unit's swings can send flying.
pp_mark pp_bot_find_toy(const pp_thought *thought);

/// Any of the unit's weapons that does damage or, failing that, pushes; or PP_NONE.
int32_t pp_bot_draw_favourite(pp_thought *thought);

/// The sector weapon of its own that pushes most, or PP_NONE.
int32_t pp_bot_hardest_swing(const pp_thought *thought);
