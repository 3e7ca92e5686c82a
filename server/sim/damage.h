// What shots and blows do to bodies and walls.
#pragma once

#include "server/sim/workings.h"

/// All of a shot's speed, as `pp_bullet.vigour`. Decimal, so that 70% of 70% is exactly 49%.
#define PP_FULL_VIGOUR INT64_C(1000000000000)

typedef struct pp_hit {
    int32_t slot;
    pp_vec3 at;
    pp_dir2 heading;
    /// Before `vigour` and the target's defense.
    int32_t damage;
    int64_t vigour;
    int32_t zone;
    pp_fixed distance;
} pp_hit;

/// Adds to the damage that the body takes at the end of the tick.
void pp_wound(pp_world *world, int32_t slot, int32_t damage, pp_attacker by);

/// Reports the hit now. Its damage and impulse land when the tick's attacks are done.
void pp_hit_body(pp_world *world, const pp_shot *shot, const pp_hit *hit);

/// Adds impulse / mass to the push that the body gets at the end of the tick.
void pp_shove(pp_world *world, const pp_body *body, pp_dir2 direction, int64_t impulse);

/// Takes the weapon's power off a wall that has a strength, at once. `wall` may be PP_NONE.
void pp_wear_wall(pp_world *world, const pp_shot *shot, int32_t wall, pp_vec3 at);

/// Rolls for a wall with partial cover. The shot is stopped if the result is below the cover.
pp_share pp_cover_roll(const pp_world *world, const pp_shot *shot, int32_t wall, uint32_t crossing);

/// Reports a roll, and returns whether it stopped the shot.
bool pp_report_cover(pp_world *world, const pp_shot *shot, int32_t wall, pp_vec3 at, pp_share roll);
