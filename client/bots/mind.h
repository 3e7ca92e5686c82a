// A bot's state, and what its parts are given when they think for one unit.
#pragma once

#include "client/bots/memory.h"
#include "client/bots/scratch.h"
#include "client/bots/turn_mind.h"
#include "client/surroundings.h"
#include "common/space/stance.h"

/// As much of a way as one goto can cover: it ends before the first door that may be shut.
typedef struct pp_leg {
    int32_t node;
    /// The door that comes next, or PP_NONE.
    int32_t door;
    /// Points on the near and the far side of that door.
    pp_vec2 front, back;
    /// No path leads through that door, so the unit steers from `front` to `back` itself.
    bool off_grid;
    /// It ends at the goal.
    bool last;
} pp_leg;

typedef enum pp_trip_stage {
    PP_TRIP_NONE,
    PP_TRIP_WALKING,
    PP_TRIP_AT_DOOR,
    PP_TRIP_IN_DOOR,
    PP_TRIP_WRIGGLING,
} pp_trip_stage;

typedef struct pp_trip {
    pp_trip_stage stage;
    int64_t stage_ms, next_use_ms;
    pp_vec3 goal;
    pp_leg leg;
    /// Where and when it last made headway.
    pp_vec2 anchor;
    int64_t anchor_ms;
} pp_trip;

/// One unit's dealings with its present target.
typedef struct pp_duel {
    int32_t target;
    /// When it can first react, last had a line of fire, and last hurt the target or met it.
    int64_t ready_ms, seen_ms, scored_ms;
    /// The target's movement in a tick as the bot perceives it, which lags behind the truth.
    pp_vec2 drift;
    /// How far its hand is off.
    pp_angle aim_error, pitch_error;
    int64_t next_error_ms;
    /// It fires in bursts.
    bool bursting;
    int64_t next_burst_ms;
    /// Which way it circles: -1, 0 or 1.
    int32_t side;
    int64_t next_side_ms;
} pp_duel;

/// Starts afresh with each life.
typedef struct pp_unit_mind {
    int32_t body;
    /// What it last ordered, where `sent` has that part.
    pp_unit_order sent;
    pp_trip trip;
    pp_duel duel;
    /// In `pp_rules.weapons`, or PP_NONE: the one that it likes, and the one in hand.
    int32_t favourite, weapon;
    int64_t drawn_ms;
    /// It faces this point until then.
    pp_vec2 alarm;
    int64_t alarm_until_ms;
    pp_vec3 haunt;
    int64_t haunt_until_ms;
    /// When it will next feel like swatting a ball.
    int64_t play_ms, swung_ms;
    /// Where the ball was last seen to be heading, until the unit has looked there.
    pp_vec3 ball_lead;
    bool has_ball_lead;
    /// Where it was put down.
    pp_vec2 post;
    /// What `favourite` was drawn from.
    pp_arms arms;
    /// It has found no way to its goal, and does not try again until then.
    int64_t baffled_until_ms;
} pp_unit_mind;

struct pp_bot {
    uint64_t seed, draws;
    int32_t reaction_ms;
    /// The most that its settled aim is off, in degrees.
    pp_fixed sloppiness;

    pp_bot_scratch *scratch;
    pp_level_scratch *piece;
    /// By place in the squad.
    pp_unit_mind *units;
    int32_t unit_count;
    pp_bot_memory memory;
    pp_bot_tally tally;
    pp_turn_mind turn;

    uint32_t view_tick;
    int32_t tick_rate;
    int64_t ticks, thought_ms, next_thought_ms;
    /// A thought has few searches, for the units that ask first; they take turns at being first.
    int32_t searches_left, first_row;
};

/// One thought, of twenty in a second. The members from `mind` on are those of the unit in hand.
typedef struct pp_thought {
    pp_bot *bot;
    /// Without bodies.
    pp_scene scene;
    const pp_rules *rules;
    const pp_view *view;
    const pp_published *published;
    int32_t player, team;
    /// Starts well above zero, so that a zeroed time is long ago.
    int64_t now_ms;
    /// Since the last thought, and until an order shows in a view.
    int32_t elapsed_ms, lag_ms;

    pp_unit_mind *mind;
    const pp_view_own *own;
    const pp_view_body *body;
    const pp_unit_type *type;
    pp_arms arms;
    pp_unit_order order;
} pp_thought;

/// From `low` to `high`, both included.
int32_t pp_bot_draw(pp_bot *bot, int32_t low, int32_t high);

static inline pp_mover pp_thought_mover(const pp_thought *thought)
{
    return (pp_mover){&thought->scene, thought->type, PP_NONE};
}

/// A server may send any numbers; a point that passes this is safe to measure with.
static inline bool pp_thought_has_point(const pp_thought *thought, pp_vec3 at)
{
    return pp_level_has_point(thought->scene.level, at) && at.z >= PP_ABYSS && at.z <= PP_SKY;
}

static inline bool pp_thought_is_alive(const pp_thought *thought, const pp_view_body *body)
{
    return body && body->hp > 0 && pp_thought_has_point(thought, body->at);
}

static inline bool pp_thought_is_foe(const pp_thought *thought, const pp_view_body *body)
{
    return pp_thought_is_alive(thought, body) && body->team != PP_NONE &&
           body->team != thought->team;
}

static inline pp_vec2 pp_thought_offset(const pp_thought *thought, pp_vec2 to)
{
    return pp_sub2(to, pp_plan(thought->own->at));
}

static inline int64_t pp_thought_distance(const pp_thought *thought, pp_vec2 to)
{
    return pp_length2(pp_thought_offset(thought, to));
}

/// Nothing is foreseen further than this.
enum { PP_BOT_FORESIGHT = 16 * PP_ONE };

static inline pp_vec2 pp_bounded_step(pp_vec2 step)
{
    return (pp_vec2){pp_clamp(step.x, -PP_BOT_FORESIGHT, PP_BOT_FORESIGHT),
                     pp_clamp(step.y, -PP_BOT_FORESIGHT, PP_BOT_FORESIGHT)};
}

static inline pp_vec2 pp_bounded_push(pp_vec2 push)
{
    const int32_t most = PP_MAX_LENGTH * PP_ONE;
    return (pp_vec2){pp_clamp(push.x, -most, most), pp_clamp(push.y, -most, most)};
}

/// How far something that moves by `step` in a tick gets in this time.
static inline pp_vec2 pp_thought_travel(const pp_thought *thought, pp_vec2 step, int32_t time_ms)
{
    const pp_vec2 bounded = pp_bounded_step(step);
    const int64_t length = pp_length2(bounded) * time_ms * thought->rules->tick_rate / 1000;
    return pp_along2(pp_direction2(bounded), pp_min64(length, PP_BOT_FORESIGHT));
}

static inline bool pp_thought_on_grid(const pp_thought *thought)
{
    return thought->rules->movement == PP_MOVEMENT_GRID;
}

/// Counts the session's unread events and learns from them.
void pp_bot_read_events(pp_thought *thought, pp_session *session);

/// Readies the mind of a unit that has just spawned.
void pp_bot_begin_life(pp_thought *thought);

/// Decides what the unit does, and adds it to `thought->order`.
void pp_bot_command_unit(pp_thought *thought);
