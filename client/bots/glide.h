// Foresees how a body coasts and bounces, and what a swing could push off.
#pragma once

#include "client/bots/mind.h"

enum { PP_GLIDE_STEP_MS = 50, PP_GLIDE_STEPS = 40 };

/// Its place at each step from now, heedless of other bodies.
typedef struct pp_glide {
    pp_vec2 at[PP_GLIDE_STEPS];
} pp_glide;

/// `push` is in tiles a second.
pp_glide pp_glide_of(const pp_thought *thought, const pp_unit_type *type, pp_vec3 at, pp_vec2 push);

enum { PP_FEELERS = 24 };

static inline pp_angle pp_feeler_heading(int32_t n)
{
    return (pp_angle)n * (UINT32_MAX / PP_FEELERS + 1);
}

/// For each of the headings all round, the part of a reach at which something solid is, or
/// PP_NEVER.
typedef struct pp_feelers {
    pp_part parts[PP_FEELERS];
} pp_feelers;

pp_feelers pp_feel_about(const pp_thought *thought, pp_vec3 feet, pp_fixed reach);

/// The feeler that a swing of this many degrees, aimed along feeler `aim`, would push off; or
/// PP_NONE.
int32_t pp_feelers_purchase(const pp_feelers *feelers, int32_t aim, pp_fixed degrees);
