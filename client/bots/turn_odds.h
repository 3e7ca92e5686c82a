// A bot's own rough idea of what a shot would do, cheap enough to work out for every tile.
#pragma once

#include "client/bots/targets.h"

/// The best use of `points` for the unit in hand if it stood at `at`. With `heed_rejections`, it
/// leaves out what the server has advised against.
pp_attack_plan pp_bot_best_attack(const pp_thought *thought, const pp_foes *foes, pp_vec3 at,
                                  int32_t points, bool heed_rejections);

/// What a foe could do to the unit in hand at `at` in one turn without moving, in hundredths of a
/// hit point.
int64_t pp_bot_threat(const pp_thought *thought, const pp_view_body *foe, pp_vec3 at);

/// The weapon to keep watch with for these points, or PP_NONE.
int32_t pp_bot_watch_weapon(const pp_thought *thought, int32_t points);
