// What a bot keeps in mind during one turn of turn-based play.
#pragma once

#include "common/base/angle.h"

typedef enum pp_turn_wait {
    PP_AWAITING_NOTHING,
    PP_AWAITING_REACH,
    PP_AWAITING_CHANCE,
    /// For an order to show in the view.
    PP_AWAITING_EFFECT,
} pp_turn_wait;

typedef struct pp_attack_plan {
    /// A body's id, or 0 for no attack.
    int32_t target;
    int32_t weapon;
    /// Expected of the unit's action points, in hundredths of a hit point.
    int64_t damage;
} pp_attack_plan;

enum { PP_MOST_REJECTED = 4 };

/// A bot plays its units one after the other. This starts afresh for each.
typedef struct pp_unit_turn {
    int32_t body;
    pp_turn_wait wait;
    int64_t since_ms;
    int32_t question;
    /// Of its points and the walls, when it gave its last order.
    uint64_t standing;
    /// It is where it wants to be, for now.
    bool placed;
    /// It has walked, and opened no door since.
    bool has_walked;
    int32_t walks, setbacks;
    pp_attack_plan attack;
    /// Attacks that the server gave too poor a chance.
    pp_attack_plan rejected[PP_MOST_REJECTED];
    int32_t rejected_count;
} pp_unit_turn;

/// A bot grows bolder with each cycle of turns in which it sees an enemy and does not attack, so
/// that no stand-off lasts.
typedef struct pp_stand_off {
    int32_t quiet_cycles;
    /// The present cycle, and what has happened in it.
    int32_t cycle;
    bool saw_foe, attacked;
} pp_stand_off;

typedef struct pp_turn_mind {
    /// Tells one turn from the next.
    uint64_t turn;
    /// A bit for each place of the squad that has done all that it means to.
    uint32_t finished;
    pp_unit_turn unit;
    int64_t ended_ms;
    pp_stand_off stand_off;
} pp_turn_mind;
