// Turn-based play within the step. None of this runs in real time.
#pragma once

#include "server/sim/workings.h"

/// Puts the order's actions at the end of the queue, or refuses them.
void pp_actions_queue(pp_world *world, const pp_body *body, const pp_order *order);

/// Once all is at rest: lets overwatch fire, or starts the next action.
void pp_actions_start(pp_world *world);

/// Refuses every action that is waiting.
void pp_actions_cancel(pp_world *world, pp_refusal reason);

/// Pays for the step that a walking unit has just taken, and halts it if it is to be fired at.
void pp_actions_note_step(pp_world *world, pp_body *body, int32_t node);

/// The oldest enemy on overwatch that sees the body and has a line of fire, or NULL.
pp_body *pp_overwatch_find(pp_world *world, const pp_body *mover);
void pp_overwatch_fire(pp_world *world, pp_body *watcher, const pp_body *mover);

/// Whether nothing moves, or it has been waited for long enough.
bool pp_world_has_settled(const pp_world *world);

/// Ends the tick: stops what has moved for too long, runs the lobby and the timer, and passes the
/// turn on.
void pp_turns_advance(pp_world *world);
