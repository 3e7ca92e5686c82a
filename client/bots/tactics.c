// What a unit does, in order of urgency: the mode's goal, fight, play, follow a lead, roam.
#include "client/bots/arms.h"
#include "client/bots/ball_play.h"
#include "client/bots/controls.h"
#include "client/bots/footwork.h"
#include "client/bots/gunnery.h"
#include "client/bots/haunts.h"
#include "client/bots/travel.h"

#include <string.h>

enum {
    /// After this long without a hit, cover or distance is in the way and it closes in.
    FRUSTRATION_MS = 3000,
    SHUN_MS = 6000,
    /// It plays only while no lead is this near, and gives up on a ball after this time.
    PEACE_DISTANCE = 8 * PP_ONE,
    PLAY_MS = 5000,
    /// Of a narrow field of view, from side to side and back.
    SCAN_MS = 3000,
    LEAST_HAUNT_MS = 15000,
    /// It steers straight at a goal this near.
    LAST_STEPS = PP_FIXED(3, 2),
    /// A guard goes back to within the first of these when it is beyond the second.
    GUARD_NEAR = 3 * PP_ONE,
    GUARD_FAR = 7 * PP_ONE,
    BAFFLED_MS = 2000,
};

static void take_up_arms(pp_thought *thought)
{
    pp_unit_mind *mind = thought->mind;
    mind->arms = thought->arms;
    mind->favourite = mind->weapon = pp_bot_draw_favourite(thought);
}

void pp_bot_begin_life(pp_thought *thought)
{
    pp_unit_mind *mind = thought->mind;
    *mind = (pp_unit_mind){.body = thought->own->id, .post = pp_plan(thought->own->at)};
    take_up_arms(thought);
    mind->play_ms = thought->now_ms + pp_bot_draw(thought->bot, 0, 8000);
}

static void roam(pp_thought *thought)
{
    pp_unit_mind *mind = thought->mind;
    if (thought->now_ms >= mind->haunt_until_ms) {
        mind->haunt = pp_bot_choose_haunt(thought);
        const int64_t walk_ms =
            pp_thought_distance(thought, pp_plan(mind->haunt)) * 1000 / thought->type->speed;
        mind->haunt_until_ms = thought->now_ms + LEAST_HAUNT_MS + 2 * walk_ms;
    }
    const pp_vec3 haunt = mind->haunt;
    const pp_progress progress = pp_bot_travel(thought, haunt, false);
    if (progress != PP_UNDER_WAY)
        pp_trail_mark(&thought->bot->memory, pp_trail_place(haunt), thought->now_ms);
    if (progress == PP_ARRIVED) mind->haunt_until_ms = 0;
}

static void follow(pp_thought *thought, pp_lead *lead)
{
    const pp_progress progress = pp_bot_travel(thought, lead->at, true);
    if (progress == PP_GAVE_UP) lead->shunned_until_ms = thought->now_ms + SHUN_MS;
    if (progress == PP_ARRIVED) *lead = (pp_lead){0};
}

static void move_about(pp_thought *thought, pp_lead *lead)
{
    if (thought->type->speed == 0) return;
    if (lead)
        follow(thought, lead);
    else
        roam(thought);
}

static void manoeuvre(pp_thought *thought, const pp_mark *mark)
{
    const pp_unit_mind *mind = thought->mind;
    const pp_weapon *favourite = &thought->rules->weapons[mind->favourite];
    const bool frustrated = thought->now_ms - mind->duel.scored_ms > FRUSTRATION_MS;
    int64_t wanted = pp_weapon_best_distance(favourite, mark->type->radius);
    if (frustrated) wanted = pp_min64(wanted, 2 * PP_ONE);
    if (pp_thought_on_grid(thought)) wanted = pp_max64(wanted, PP_ONE);
    // The slack keeps it from switching between a path and footwork at every step.
    const int64_t slack = mind->trip.stage == PP_TRIP_NONE ? wanted / 3 : 0;
    const bool placed = mark->weapon != PP_NONE && mark->distance <= wanted + slack;
    pp_lead *lead =
        pp_memory_note(&thought->bot->memory, mark->body->id, mark->body->at, thought->now_ms);
    const bool shunned = thought->now_ms < lead->shunned_until_ms;
    if (pp_bot_is_in_harm(thought)) {
        move_about(thought, placed ? NULL : lead);
    } else if (placed || pp_bot_can_charge(thought, mark) ||
               (shunned && !frustrated && mark->weapon != PP_NONE)) {
        pp_bot_end_trip(thought);
        pp_bot_circle(thought, mark, wanted);
    } else {
        move_about(thought, shunned ? NULL : lead);
    }
}

static void look_about(pp_thought *thought)
{
    const pp_unit_mind *mind = thought->mind;
    const pp_vec2 moved = thought->own->moved;
    pp_angle aim = thought->body->aim + PP_QUARTER_TURN / 8;
    if (mind->trip.stage == PP_TRIP_AT_DOOR) {
        aim = pp_angle_of(pp_thought_offset(thought, mind->trip.leg.back));
    } else if (thought->now_ms < mind->alarm_until_ms) {
        aim = pp_angle_of(pp_thought_offset(thought, mind->alarm));
    } else if (!pp_is_zero2(moved)) {
        const int64_t blind_degrees = pp_max(180 * PP_ONE - thought->type->fov, 0);
        const int64_t swing = pp_abs64(thought->now_ms % SCAN_MS - SCAN_MS / 2) - SCAN_MS / 4;
        aim = pp_angle_of(moved) + pp_angle_from_degrees(blind_degrees * swing * 2 / SCAN_MS);
    } else if (thought->type->fov >= 360 * PP_ONE) {
        return;
    }
    pp_bot_turn(thought, aim, 0);
}

/// Returns whether it is busy with a toy.
static bool play(pp_thought *thought, const pp_lead *lead)
{
    pp_unit_mind *mind = thought->mind;
    if (thought->now_ms < mind->play_ms || thought->type->speed == 0) return false;
    if (lead && pp_thought_distance(thought, pp_plan(lead->at)) < PEACE_DISTANCE) return false;
    const pp_mark toy = pp_bot_find_toy(thought);
    if (!toy.body || !pp_bot_track(thought, &toy)) return false;
    if (thought->now_ms - mind->duel.scored_ms > PLAY_MS)
        mind->play_ms = thought->now_ms + 4 * PLAY_MS;
    pp_bot_attack(thought, &toy);
    if (pp_bot_can_charge(thought, &toy)) {
        pp_bot_end_trip(thought);
        pp_bot_circle(thought, &toy, thought->type->radius + toy.type->radius + PP_HALF);
    } else if (pp_bot_travel(thought, toy.body->at, true) == PP_GAVE_UP) {
        mind->play_ms = thought->now_ms + 4 * PLAY_MS;
    }
    return true;
}

static bool is_round_over(const pp_view *view)
{
    return view->round.count > 0 && view->round.rows[0].over;
}

static void make_for(pp_thought *thought, pp_vec3 goal)
{
    const bool level = goal.z == PP_NO_BOTTOM ||
                       pp_abs64((int64_t)goal.z - thought->own->at.z) < thought->type->height;
    const pp_vec2 way = pp_thought_offset(thought, pp_plan(goal));
    if (level && pp_length2(way) < LAST_STEPS && pp_bot_can_walk(thought, way)) {
        pp_bot_end_trip(thought);
        pp_bot_steer_to(thought, pp_plan(goal));
    } else if (pp_bot_travel(thought, goal, true) == PP_GAVE_UP) {
        thought->mind->baffled_until_ms = thought->now_ms + BAFFLED_MS;
    }
}

/// Returns whether the goal has the unit's legs. Its hands stay free.
static bool pursue(pp_thought *thought, const pp_goal *goal, bool fighting)
{
    if (goal->kind != PP_GOAL_REACH && goal->kind != PP_GOAL_GUARD) return false;
    if (thought->type->speed == 0 || thought->now_ms < thought->mind->baffled_until_ms)
        return false;
    const int64_t distance = pp_thought_distance(thought, pp_plan(goal->at));
    if (goal->kind == PP_GOAL_GUARD && fighting && distance < GUARD_FAR) return false;
    if (goal->kind == PP_GOAL_GUARD && distance < GUARD_NEAR && !pp_bot_is_in_harm(thought)) {
        pp_bot_end_trip(thought);
        pp_bot_steer(thought, (pp_vec2){0, 0});
    } else {
        make_for(thought, goal->at);
    }
    return true;
}

void pp_bot_command_unit(pp_thought *thought)
{
    pp_bot_memory *memory = &thought->bot->memory;
    pp_trail_mark(memory, pp_trail_place(thought->own->at), thought->now_ms);
    if (memcmp(&thought->arms, &thought->mind->arms, sizeof thought->arms) != 0)
        take_up_arms(thought);
    const bool over = is_round_over(thought->view);
    const pp_goal goal = over ? (pp_goal){0} : pp_bot_goal(thought);
    if (pp_bot_play_ball(thought, &goal)) return;
    const pp_mark enemy = over ? (pp_mark){0} : pp_bot_find_enemy(thought);
    if (enemy.body && pp_bot_track(thought, &enemy)) {
        pp_bot_attack(thought, &enemy);
        if (!pursue(thought, &goal, true)) manoeuvre(thought, &enemy);
        return;
    }
    pp_lead *lead = pp_memory_best_lead(memory, thought->own->at, thought->now_ms);
    if (!enemy.body && goal.kind == PP_GOAL_NONE && play(thought, lead)) return;
    pp_bot_hold_fire(thought, PP_NONE);
    if (!pursue(thought, &goal, false)) move_about(thought, lead);
    look_about(thought);
}
