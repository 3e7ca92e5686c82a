// A match written out in advance: who stands where, and what each is told when.
#pragma once

#include "common/model/map.h"
#include "common/model/rules.h"

/// Times are in nanoseconds, so that a period such as a sixtieth of a second does not drift.
enum { PP_NANOSECONDS = 1000000000 };

/// How often one cue may run within a tick.
enum { PP_MAX_RUNS_PER_TICK = 256 };

typedef struct pp_actor {
    const char *name;
    int32_t type, team;
    pp_place place;
    pp_vec2 push;
    /// Degrees.
    pp_fixed aim;
} pp_actor;

/// A player, whom the referee gives the rules' squad.
typedef struct pp_guest {
    const char *name;
    int32_t team;
    int64_t join_ns, leave_ns;
    bool leaves;
} pp_guest;

/// One entry of the script.
typedef struct pp_cue {
    int64_t time_ns, every_ns;
    /// One of `actor` and `guest` is PP_NONE. `place` is in the guest's squad.
    int32_t actor, guest, place, repeat;
    /// A custom message from the guest, unless its name is empty. The value is JSON.
    const char *message_name, *message_value;
    pp_vec2 move;
    /// Degrees.
    pp_fixed aim, pitch;
    /// PP_NONE holds fire.
    int32_t weapon;
    /// The weapon to go on overwatch with, or PP_NONE.
    int32_t watch_weapon;
    /// A point in the tile, and a height or PP_NO_BOTTOM.
    pp_vec3 goal;
    bool has_every, has_move, has_aim, has_pitch, has_goal, jump, use, end_turn;
} pp_cue;

typedef struct pp_scenario {
    pp_map map;
    pp_rules rules;
    /// The files that those two came from, or NULL for one that is written in the scenario.
    const char *map_path, *rules_path;
    int64_t seed, duration_ns;
    pp_actor *actors;
    pp_guest *guests;
    pp_cue *cues;
    int32_t actor_count, guest_count, cue_count;
} pp_scenario;

/// Leaves the map and the rules alone: they are read first.
extern const struct pp_record pp_scenario_record;

/// The tick of a time, halves up.
static inline int64_t pp_scenario_tick(const pp_scenario *scenario, int64_t time_ns)
{
    return pp_div_round(time_ns * scenario->rules.tick_rate, PP_NANOSECONDS);
}

/// Its own units, and then each player's squad.
static inline int32_t pp_scenario_role_count(const pp_scenario *scenario)
{
    return scenario->actor_count + scenario->guest_count * scenario->rules.squad_size;
}
