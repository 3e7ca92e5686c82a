// The view to draw: between two that the server sent, with the player's units as predicted.
#pragma once

#include "client/clock.h"
#include "client/predictor.h"
#include "protocol/receiver.h"

/// Bodies and shots as they were at the clock's drawn moment, which for a short while can be past
/// the newest view; all else as in the newest. False when out of memory.
bool pp_draw_past(pp_view *drawn, const pp_receiver *receiver, const pp_clock *clock);

/// Moves the player's living units to the input clock's moment, with the aim that it last gave.
bool pp_draw_own(pp_view *drawn, const pp_view *newest, const pp_predictor *predictor,
                 const pp_outbox *outbox, const pp_clock *clock);
