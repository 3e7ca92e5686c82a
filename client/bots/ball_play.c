#include "client/bots/ball_play.h"

#include "client/bots/controls.h"
#include "client/bots/glide.h"
#include "client/bots/targets.h"
#include "client/bots/travel.h"

// Choices are weighed by a cost in tiles: how far they miss by, and a little for each step taken.
enum {
    STEP_COST = PP_ONE / 32,
    /// A swing must be better than doing nothing by this much.
    MARGIN = PP_ONE / 3,
    /// For a shot that passes an opponent, and for a glide that never meets the ball.
    BLOCK_COST = 2 * PP_ONE,
    MISS_COST = 4 * PP_ONE,
    /// Aims that are tried on each side of the ball.
    AIMS = 6,
    /// On foot it steers straight at a ball that is this near.
    CLOSE = 3 * PP_ONE,
};

typedef struct rally {
    pp_thought *thought;
    const pp_view_body *ball;
    const pp_unit_type *ball_type;
    pp_vec2 target, ball_push;
    int32_t weapon;
    const pp_weapon *racket;
    /// Where the ball goes if it is left alone, and the unit.
    pp_glide flight, drift;
    /// The step at which an order given now takes effect.
    int32_t soon;
} rally;

typedef struct choice {
    pp_angle aim;
    int64_t cost;
} choice;

static int64_t distance(pp_vec2 a, pp_vec2 b)
{
    return pp_length2(pp_sub2(a, b));
}

static pp_vec2 pushed(pp_vec2 push, pp_dir2 direction, int64_t impulse, const pp_unit_type *type)
{
    const int32_t most = 100 * PP_ONE;
    return pp_add2(pp_limit2(pp_bounded_push(push), most),
                   pp_along2(direction, pp_min64(impulse * PP_ONE / type->mass, most)));
}

static bool is_by_an_opponent(const rally *play, pp_vec2 at)
{
    const pp_thought *thought = play->thought;
    for (int32_t n = 0; n < thought->view->bodies.count; n++) {
        const pp_view_body *body = &thought->view->bodies.rows[n];
        if (pp_thought_is_foe(thought, body) &&
            pp_distance_squared(pp_plan(body->at), at) < pp_square(play->racket->swing.reach))
            return true;
    }
    return false;
}

static int64_t cost_of_flight(const rally *play, const pp_glide *flight)
{
    int64_t least = INT64_MAX;
    bool blocked = false;
    for (int32_t n = 0; n < PP_GLIDE_STEPS; n++) {
        blocked = blocked || is_by_an_opponent(play, flight->at[n]);
        const int64_t miss = pp_max64(distance(flight->at[n], play->target), PP_ONE);
        least = pp_min64(least, miss + n * STEP_COST + blocked * BLOCK_COST);
    }
    return least;
}

static choice best_shot(const rally *play)
{
    const pp_angle bearing = pp_angle_of(pp_sub2(play->flight.at[0], play->drift.at[play->soon]));
    choice best = {.cost = INT64_MAX};
    for (int32_t n = -AIMS; n <= AIMS; n++) {
        const pp_angle aim = bearing + pp_angle_from_degrees((int64_t)play->racket->swing.angle *
                                                             n / (2 * AIMS + 1));
        const pp_vec2 push =
            pushed(play->ball_push, pp_direction_of(aim), play->racket->impulse, play->ball_type);
        const pp_glide flight = pp_glide_of(play->thought, play->ball_type, play->ball->at, push);
        const int64_t cost = cost_of_flight(play, &flight);
        if (cost < best.cost) best = (choice){aim, cost};
    }
    return best;
}

static void swing(const rally *play, pp_angle aim)
{
    pp_thought *thought = play->thought;
    pp_bot_swing(thought, play->weapon, aim);
    thought->mind->swung_ms = thought->now_ms;
}

/// The server judges a swing against the ball where the bot saw it, and the unit where it now is.
static bool strike(const rally *play)
{
    const int64_t gap = distance(play->flight.at[0], play->drift.at[play->soon]);
    if (gap > play->racket->swing.reach) return false;
    const choice shot = best_shot(play);
    if (shot.cost + MARGIN > cost_of_flight(play, &play->flight)) return false;
    pp_bot *bot = play->thought->bot;
    swing(play,
          shot.aim + pp_angle_from_degrees(pp_bot_draw(bot, -bot->sloppiness, bot->sloppiness)));
    return true;
}

/// Just behind the ball, as seen from the target.
static pp_vec2 stance_for(const rally *play, pp_vec2 ball)
{
    return pp_add2(ball, pp_along2(pp_direction2(pp_sub2(ball, play->target)),
                                   pp_min(play->racket->swing.reach / 2, CLOSE)));
}

/// For a glide that begins `soon`, in which it can swing again from step `ready` on. One that never
/// meets the ball is judged by how near it keeps to where the unit started.
static int64_t cost_of_drift(const rally *play, const pp_glide *drift, int32_t ready)
{
    int64_t least = INT64_MAX, astray = 0;
    for (int32_t n = ready; n + play->soon < PP_GLIDE_STEPS; n++) {
        const int64_t miss =
            distance(drift->at[n], stance_for(play, play->flight.at[n + play->soon]));
        if (miss < play->racket->swing.reach * 2 / 3) least = pp_min64(least, miss + n * STEP_COST);
    }
    for (int32_t n = 0; n < PP_GLIDE_STEPS; n++)
        astray += distance(drift->at[n], play->thought->mind->post);
    return pp_min64(least, MISS_COST + astray / PP_GLIDE_STEPS);
}

static void push_off(const rally *play)
{
    const pp_thought *thought = play->thought;
    const pp_weapon *racket = play->racket;
    const pp_vec3 feet = pp_at_height(play->drift.at[play->soon], thought->own->at.z);
    const pp_feelers feelers = pp_feel_about(thought, feet, racket->swing.reach * 15 / 16);
    const int32_t ready = (int32_t)(racket->cooldown_us / 1000 / PP_GLIDE_STEP_MS) + 1;
    const pp_vec2 now = pp_bounded_push(thought->own->push);
    const pp_glide idle = pp_glide_of(thought, thought->type, feet, now);
    const int64_t to_beat = cost_of_drift(play, &idle, 0) - MARGIN;
    choice best = {.cost = to_beat};
    uint32_t tried = 0;
    for (int32_t aim = 0; aim < PP_FEELERS; aim++) {
        const int32_t hold = pp_feelers_purchase(&feelers, aim, racket->swing.angle);
        if (hold == PP_NONE || tried >> hold & 1) continue;
        tried |= 1U << hold;
        const pp_vec2 push =
            pushed(now, pp_negate2(pp_direction_of(pp_feeler_heading(hold))),
                   (int64_t)racket->impulse * racket->recoil / PP_WHOLE, thought->type);
        const pp_glide drift = pp_glide_of(thought, thought->type, feet, push);
        const int64_t cost = cost_of_drift(play, &drift, ready);
        if (cost < best.cost) best = (choice){pp_feeler_heading(aim), cost};
    }
    if (best.cost < to_beat) swing(play, best.aim);
}

static void run_up(const rally *play)
{
    pp_thought *thought = play->thought;
    const pp_vec2 stance = stance_for(play, play->flight.at[play->soon + 4]);
    if (pp_thought_distance(thought, stance) > CLOSE || pp_thought_on_grid(thought)) {
        pp_bot_travel(thought, pp_at_height(stance, play->ball->at.z), true);
    } else {
        pp_bot_end_trip(thought);
        pp_bot_steer_to(thought, stance);
    }
}

/// A swing that has been ordered does not show in the cooldown until a view brings it.
static bool can_swing(const rally *play)
{
    const pp_thought *thought = play->thought;
    const int64_t left = thought->own->cooldowns[pp_arms_place(&thought->arms, play->weapon)];
    return left * 1000 <= (int64_t)thought->lag_ms * thought->rules->tick_rate &&
           thought->now_ms - thought->mind->swung_ms > play->racket->cooldown_us / 1000;
}

static bool look_for_ball(pp_thought *thought)
{
    pp_unit_mind *mind = thought->mind;
    mind->has_ball_lead = mind->has_ball_lead && thought->type->speed > 0 &&
                          pp_bot_travel(thought, mind->ball_lead, true) == PP_UNDER_WAY;
    return mind->has_ball_lead;
}

bool pp_bot_play_ball(pp_thought *thought, const pp_goal *goal)
{
    const pp_rules *rules = thought->rules;
    const int32_t weapon = pp_bot_hardest_swing(thought);
    if (goal->kind != PP_GOAL_STRIKE || weapon == PP_NONE) return false;
    if (!goal->ball) return look_for_ball(thought);
    rally play = {.thought = thought,
                  .ball = goal->ball,
                  .ball_type = &rules->units[goal->ball->type],
                  .target = pp_plan(goal->at),
                  .ball_push = pp_scale2(pp_bounded_step(goal->ball->moved), rules->tick_rate, 1),
                  .weapon = weapon,
                  .racket = &rules->weapons[weapon],
                  .soon = (thought->lag_ms + PP_GLIDE_STEP_MS / 2) / PP_GLIDE_STEP_MS};
    play.flight = pp_glide_of(thought, play.ball_type, play.ball->at, play.ball_push);
    play.drift =
        pp_glide_of(thought, thought->type, thought->own->at, pp_bounded_push(thought->own->push));
    thought->mind->ball_lead = pp_at_height(play.flight.at[PP_GLIDE_STEPS - 1], play.ball->at.z);
    thought->mind->has_ball_lead = true;
    pp_bot_hold_fire(thought, PP_NONE);
    if (thought->type->speed > 0) run_up(&play);
    if (can_swing(&play) && !strike(&play) && thought->type->speed == 0) push_off(&play);
    if (thought->now_ms - thought->mind->swung_ms > 200)
        pp_bot_turn(thought, pp_angle_of(pp_thought_offset(thought, play.flight.at[0])), 0);
    return true;
}
