// How close an attack came to a body, and whom it could harm.
#pragma once

#include "tools/replay/hindsight.h"
#include "tools/replay/names.h"

/// In tiles. An attack that kept further from a body is not taken to have been meant for it.
#define PP_MEANT_WITHIN 3.0

typedef enum pp_side { PP_SHORT_OF, PP_WIDE_OF, PP_OVER, PP_UNDER } pp_side;

typedef struct pp_approach {
    /// PP_NO_BODY until there is one.
    pp_id body;
    pp_safe_text title;
    /// In tiles, from the body's surface.
    double gap;
    pp_side side;
    uint32_t tick;
} pp_approach;

typedef struct pp_phrase {
    char text[480];
} pp_phrase;

/// What both kinds of attack keep track of.
typedef struct pp_attack {
    pp_hindsight *hindsight;
    pp_event fire;
    /// As it was at the firing. Its id is PP_NO_BODY if the frame lacks it.
    pp_body_row attacker;
    /// The first of its own team that it passed through.
    pp_approach mate;
} pp_attack;

/// Why an attack hit nothing.
typedef struct pp_verdict {
    /// Follows "It missed: ".
    pp_phrase cause;
    pp_approach nearest;
} pp_verdict;

typedef enum pp_standing { PP_BYSTANDER, PP_TEAM_MATE, PP_FAIR_GAME } pp_standing;

/// In the frame of the firing.
pp_attack pp_attack_of(pp_hindsight *hindsight, const pp_event *fire);

pp_standing pp_standing_of(const pp_attack *attack, const pp_body_row *body);

static inline double pp_in_tiles(int64_t length)
{
    return (double)length / PP_ONE;
}

/// In the frame at hand. Both distances are from the body's surface, and `above` is negative under
/// its feet. `side` is for where it was mostly `beside`.
pp_approach pp_approach_of(const pp_attack *attack, pp_id body, double beside, double above,
                           pp_side side);

/// How far the heights from `low` to `high` are over a body or, if negative, under it.
double pp_height_above(const pp_cylinder *body, double low, double high);

/// Such as "wide of".
const char *pp_side_name(pp_side side);

__attribute__((format(printf, 1, 2))) pp_phrase pp_phrase_of(const char *format, ...);

/// Such as `the wall "gate"`. `wall` is PP_NONE for terrain.
pp_phrase pp_obstacle_name(const pp_map *map, int32_t wall, pp_vec3 at);
