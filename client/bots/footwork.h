// Short moves without a path, none of them off a ledge or into harm.
#pragma once

#include "client/bots/targets.h"

/// Whether a straight walk to the mark is safe and meets nothing.
bool pp_bot_can_charge(const pp_thought *thought, const pp_mark *mark);

/// The same for a short walk by `way`.
bool pp_bot_can_walk(const pp_thought *thought, pp_vec2 way);

/// Circles the mark, edging towards `distance` from it, with a jump now and then.
void pp_bot_circle(pp_thought *thought, const pp_mark *mark, int64_t distance);

/// Sets off in any direction that is open, with a jump if that is safe.
void pp_bot_wriggle(pp_thought *thought);

/// Stops a walk that `pp_bot_wriggle` began before it leads into danger.
void pp_bot_mind_step(pp_thought *thought);

bool pp_bot_is_in_harm(const pp_thought *thought);

static inline bool pp_modifier_harms(const pp_map *map, int32_t modifier)
{
    return modifier != PP_NONE && map->modifiers[modifier].damage_per_second > 0;
}
