// The phases of a tick, each in a file of its own. See `pp_world_step` for their order.
#pragma once

#include "server/sim/workings.h"

void pp_rulings_apply(pp_world *world, const pp_input *input);
void pp_orders_accept(pp_world *world, const pp_input *input);
void pp_routes_search(pp_world *world);
void pp_bodies_move(pp_world *world);
void pp_attacks_launch(pp_world *world);
void pp_slashes_advance(pp_world *world);
void pp_bullets_advance(pp_world *world);
/// Flies every bullet to its end at once. Only for trials.
void pp_bullets_finish(pp_world *world);
void pp_damage_apply(pp_world *world);
void pp_history_record(pp_world *world);
