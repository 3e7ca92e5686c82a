// Names for the bodies of a view, to print and to be typed.
#pragma once

#include "common/model/view.h"

/// Empty when zeroed. It remembers bodies that have left the view, since events may name them.
typedef struct pp_body_names {
    struct pp_known_body {
        int32_t id, type, player, place;
    } known[1024];
    char text[256];
} pp_body_names;

void pp_body_names_learn(pp_body_names *names, const pp_view *view);

/// Its player's name, then "#PLAYER" if another has that name too, then ".PLACE" for a unit after
/// the first, as in a scenario. A body of no player is "TYPE#ID". NULL if unknown; otherwise valid
/// until the next call.
const char *pp_body_name(pp_body_names *names, const pp_view *view, const pp_rules *rules,
                         int32_t id);

/// The same for a place in a squad, whether or not it has a body now.
const char *pp_unit_name(pp_body_names *names, const pp_view *view, int32_t player, int32_t place);
