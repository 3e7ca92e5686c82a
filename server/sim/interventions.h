// The rulings that act on one living body, on a door, or on what is published.
#pragma once

#include "server/sim/workings.h"

/// For PP_RULING_MOVE to PP_RULING_TAKE.
void pp_intervene_on_body(pp_world *world, const pp_ruling *ruling);

void pp_set_door(pp_world *world, int32_t wall, bool open);

/// `count` is how many rulings the input has from this one on.
void pp_publish(pp_world *world, const pp_ruling *ruling, int32_t count);
