// The rules of a game, in integers.
//
// Whoever builds them from outside input holds them to the ranges stated here; nothing checks
// again. Unless a field says otherwise: a `pp_fixed` is from 0 to PP_MAX_LENGTH, a point is within
// PP_MAX_LENGTH either way, a share is from 0 to PP_WHOLE and a duration from 0 to PP_MAX_SECONDS.
#pragma once

#include "common/base/limits.h"
#include "common/base/vec.h"
#include "common/model/id.h"
#include "common/model/turn.h"

/// The least radius, height, mass and bullet speed: 0.01.
enum { PP_SMALLEST = PP_FIXED(1, 100) };

typedef enum pp_jump_curve { PP_JUMP_PARABOLA, PP_JUMP_EASE } pp_jump_curve;

typedef struct pp_unit_type {
    const char *name;
    /// At least PP_SMALLEST.
    pp_fixed radius, height, mass;
    /// Not above `height`.
    pp_fixed eye;
    /// From 1 to PP_MAX_POINTS.
    int32_t hp;
    pp_fixed speed, friction, step, jump, max_drop, sight;
    pp_share bounce;
    /// Degrees: up to 90, and up to 360.
    pp_fixed max_slope, fov;
    pp_jump_curve jump_curve;
    /// From 0.01 to 60 seconds.
    int64_t jump_time_us;
    bool solid;
    /// In `pp_rules.weapons`, each once.
    int32_t weapons[PP_MAX_UNIT_WEAPONS];
    int32_t weapon_count;
    /// In turns: up to PP_MAX_MOVE_POINTS tiles, PP_MAX_ACTION_POINTS and PP_MAX_POINTS.
    pp_fixed move_points;
    int32_t action_points, initiative;
} pp_unit_type;

typedef enum pp_weapon_kind {
    PP_WEAPON_BULLET,
    PP_WEAPON_HITSCAN,
    PP_WEAPON_SLASH,
    PP_WEAPON_SECTOR,
} pp_weapon_kind;

enum { PP_WEAPON_KIND_COUNT = PP_WEAPON_SECTOR + 1 };

/// As the rules spell them. Ends with NULL.
extern const char *const pp_weapon_kind_names[];

/// For bullets and hitscan.
typedef struct pp_ballistics {
    /// Forward, right and up.
    pp_vec3 muzzle;
    /// At least PP_SMALLEST.
    pp_fixed speed;
    pp_fixed gravity, range;
    /// Up to PP_MAX_RICOCHETS.
    int32_t ricochets;
    /// Hitscan only: from 1 to PP_MAX_COPIES.
    int32_t pulses;
    int64_t duration_us;
} pp_ballistics;

typedef struct pp_zone {
    const char *name;
    /// Where it ends along the blade. Rises from zone to zone, and is PP_ONE for the last.
    pp_fixed to;
    int32_t damage;
} pp_zone;

typedef struct pp_blade {
    /// Forward, right and up. They differ.
    pp_vec3 ends[2];
    pp_fixed depth, thickness, speed, drag, grow;
    /// Degrees per second, within PP_MAX_LENGTH either way.
    pp_fixed spin;
    /// Up to 60 seconds.
    int64_t lifetime_us;
    pp_zone *zones;
    int32_t zone_count;
} pp_blade;

typedef enum pp_sort { PP_SORT_DISTANCE, PP_SORT_ANGLE, PP_SORT_FIRST, PP_SORT_LAST } pp_sort;

typedef struct pp_swing {
    pp_fixed inner, reach;
    /// Degrees, up to 360.
    pp_fixed angle;
    /// Up to PP_MAX_COPIES; 0 is exact.
    int32_t rays;
    /// From 1 to PP_MAX_BODIES.
    int32_t targets;
    pp_sort sort;
} pp_swing;

typedef struct pp_weapon {
    const char *name;
    pp_weapon_kind kind;
    /// Up to PP_MAX_POINTS.
    int32_t damage, power;
    int64_t cooldown_us;
    /// From 1 to PP_MAX_COPIES.
    int32_t count;
    /// Degrees: up to 360, and up to 180.
    pp_fixed fan, spread;
    /// Within PP_MAX_LENGTH either way; a negative one pulls.
    pp_fixed impulse;
    /// Slashes and sectors only.
    pp_share recoil;
    /// What firing it costs in turns. From 1 to PP_MAX_ACTION_POINTS.
    int32_t action_points;
    pp_ballistics ballistics;
    pp_blade blade;
    pp_swing swing;
} pp_weapon;

typedef enum pp_movement { PP_MOVEMENT_FREE, PP_MOVEMENT_GRID } pp_movement;

typedef enum pp_mode {
    /// A scenario then has no referee, and a hosted match plays team deathmatch.
    PP_MODE_UNSET,
    /// Squads, respawns and limits, but no points: those are left to a script.
    PP_MODE_CUSTOM,
    PP_MODE_LAST_TEAM_STANDING,
    PP_MODE_TEAM_DEATHMATCH,
} pp_mode;

typedef struct pp_rules {
    /// From PP_MIN_TICK_RATE to PP_MAX_TICK_RATE.
    int32_t tick_rate;
    pp_fixed gravity, lean_distance;
    bool friendly_fire;
    pp_movement movement;
    /// How far back an attack may be judged, for a player who saw the world late. Up to 1 second.
    int64_t max_rewind_us;
    /// The most deltas a second, up to PP_MAX_TICK_RATE; 0 is one each tick.
    int32_t send_rate;
    /// Each team is told only what it perceives.
    bool fog;
    /// An unseen attack is heard from this far, and placed at the centre of a square whose side is
    /// `hearing_grain`, which is at least 1.
    pp_fixed hearing, hearing_grain;

    /// The Lua referee's file as the rules give it, or empty. `script_path` is where that is from
    /// the working folder, and is NULL unless the rules were loaded from JSON.
    const char *script, *script_path;
    /// In MiB, and for each tick.
    int32_t script_memory, script_instructions;
    pp_mode mode;
    /// From 1 to PP_MAX_TEAMS, and from 1 to PP_MAX_PLAYERS.
    int32_t teams, max_players;
    /// The unit types that each player commands. At least one, unless there are no types.
    int32_t squad[PP_MAX_SQUAD];
    int32_t squad_size;
    /// A round ends at whichever comes first; 0 is no limit. Up to PP_MAX_POINTS.
    int32_t score_limit;
    int64_t time_limit_us;
    int64_t respawn_us, intermission_us;
    /// A hosted match ends after this many; 0 is no limit. Up to PP_MAX_POINTS.
    int32_t rounds;
    /// Up to PP_MAX_BODIES and PP_MAX_SHOTS; 0 leaves it to whoever runs the match.
    int32_t max_bodies, max_shots;

    /// Play is turn-based, by `turns`.
    bool has_turns;
    pp_turn_rules turns;

    pp_unit_type *units;
    pp_weapon *weapons;
    int32_t unit_count, weapon_count;
} pp_rules;

/// With no unit types and no weapons.
pp_rules pp_default_rules(void);

pp_unit_type pp_default_unit_type(void);

pp_weapon pp_default_weapon(pp_weapon_kind kind);

/// The index of the unit type with this name, or PP_NONE.
int32_t pp_rules_find_unit(const pp_rules *rules, const char *name);
