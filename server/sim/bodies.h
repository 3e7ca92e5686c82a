// Bodies coming, moving and going.
#pragma once

#include "server/sim/workings.h"

/// The ruling's type, team and player must be valid.
void pp_body_spawn(pp_world *world, const pp_ruling *ruling);

void pp_body_remove(pp_world *world, pp_body *body);

/// Both take a living body, and any values.
void pp_body_teleport(pp_world *world, pp_body *body, pp_vec3 at);
void pp_body_push(pp_body *body, pp_vec2 push);

/// Tells the crowd where a living body now is.
void pp_body_join_crowd(pp_world *world, const pp_body *body);

/// Takes a body out of play and leaves it in its slot.
void pp_body_stop(pp_world *world, pp_body *body);
