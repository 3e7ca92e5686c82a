// What carrying out an order is the same for, in real time and in turns.
#pragma once

#include "server/sim/workings.h"

/// Takes the order's aim and pitch, where it has them.
void pp_body_face(pp_body *body, const pp_order *order);

/// Opens or shuts the nearest door. False after a refusal.
bool pp_body_use_door(pp_world *world, const pp_body *body);

/// Has the body fire the weapon in this tick, if it carries it.
void pp_body_trigger(pp_world *world, const pp_body *body, int32_t weapon);
