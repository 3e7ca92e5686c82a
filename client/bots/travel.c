#include "client/bots/travel.h"

#include "client/bots/controls.h"
#include "client/bots/doors.h"
#include "client/bots/footwork.h"
#include "client/bots/planner.h"

enum {
    /// A goal that has moved is planned for again, but no more often than this.
    REPLAN_MS = 500,
    /// For an order to show in the view, beyond the round trip.
    GRACE_MS = 200,
    STUCK_MS = 2000,
    DOOR_MS = 4000,
    WRIGGLE_MS = 500,
    HAUNT_MS = 20000,
    NEAR_DOOR = PP_FIXED(5, 4),
};

static void enter(pp_thought *thought, pp_trip_stage stage)
{
    pp_trip *trip = &thought->mind->trip;
    if (stage == PP_TRIP_WALKING && trip->stage != PP_TRIP_WALKING) {
        trip->anchor = pp_plan(thought->own->at);
        trip->anchor_ms = thought->now_ms;
    }
    trip->stage = stage;
    trip->stage_ms = thought->now_ms;
}

static int64_t time_in_stage(const pp_thought *thought)
{
    return thought->now_ms - thought->mind->trip.stage_ms;
}

static pp_progress break_free(pp_thought *thought)
{
    enter(thought, PP_TRIP_WRIGGLING);
    pp_bot_wriggle(thought);
    thought->mind->haunt_until_ms = 0;
    return PP_GAVE_UP;
}

/// It goes on as it was while it cannot plan: in the air, or after another unit's search.
static pp_progress set_out(pp_thought *thought, pp_vec3 goal, bool approach)
{
    pp_unit_mind *mind = thought->mind;
    if (thought->bot->searches_left == 0 || thought->own->airborne) {
        if (mind->sent.parts & PP_ORDER_MOVE) pp_bot_mind_step(thought);
        return PP_UNDER_WAY;
    }
    thought->bot->searches_left--;
    const pp_way_plan plan = pp_bot_plan(thought, goal, approach);
    if (plan.outcome == PP_PLAN_LOST) return break_free(thought);
    if (plan.outcome == PP_PLAN_NO_WAY) {
        if (pp_thought_distance(thought, pp_plan(plan.elsewhere)) < PP_ONE)
            return break_free(thought);
        if (mind->sent.parts & PP_ORDER_MOVE) pp_bot_steer(thought, (pp_vec2){0, 0});
        pp_bot_end_trip(thought);
        mind->haunt = plan.elsewhere;
        mind->haunt_until_ms = thought->now_ms + HAUNT_MS;
        return PP_GAVE_UP;
    }
    enter(thought, PP_TRIP_WALKING);
    mind->trip.goal = goal;
    mind->trip.leg = plan.leg;
    pp_bot_goto(thought, plan.leg.node);
    return PP_UNDER_WAY;
}

static bool is_stuck(pp_thought *thought)
{
    pp_trip *trip = &thought->mind->trip;
    if (pp_thought_distance(thought, trip->anchor) > pp_min(thought->type->speed / 4, PP_ONE)) {
        trip->anchor = pp_plan(thought->own->at);
        trip->anchor_ms = thought->now_ms;
    }
    return thought->now_ms - trip->anchor_ms > STUCK_MS + thought->lag_ms;
}

static bool has_goal_moved(const pp_thought *thought, pp_vec3 goal)
{
    const pp_trip *trip = &thought->mind->trip;
    const int64_t moved = pp_length2(pp_sub2(pp_plan(goal), pp_plan(trip->goal)));
    return time_in_stage(thought) >= REPLAN_MS &&
           moved > pp_max64(pp_thought_distance(thought, pp_plan(goal)) / 4, PP_HALF);
}

static pp_progress walk(pp_thought *thought, pp_vec3 goal, bool approach)
{
    const pp_leg *leg = &thought->mind->trip.leg;
    const pp_solid *end = &thought->scene.level->terrain.solids[leg->node];
    const bool near = pp_thought_distance(thought, pp_solid_centre(end)) <= NEAR_DOOR &&
                      pp_abs64((int64_t)end->top - thought->own->at.z) <= thought->type->height;
    const bool settled = time_in_stage(thought) > GRACE_MS + thought->lag_ms;
    const bool stopped = settled && !thought->own->routed;
    if (is_stuck(thought)) return break_free(thought);
    if (has_goal_moved(thought, goal)) return set_out(thought, goal, approach);
    if (near && leg->door != PP_NONE) {
        const bool shut = pp_bot_door_is_shut(thought, leg->door);
        if (leg->off_grid ? stopped : shut && (stopped || pp_bot_can_open(thought))) {
            enter(thought, PP_TRIP_AT_DOOR);
            return PP_UNDER_WAY;
        }
        if (shut || leg->off_grid) return PP_UNDER_WAY;
    }
    if (near && stopped && leg->last) {
        pp_bot_end_trip(thought);
        return PP_ARRIVED;
    }
    // Planning the next leg before this one ends keeps the unit walking.
    const bool due = stopped || (near && settled && !leg->last);
    return due ? set_out(thought, goal, approach) : PP_UNDER_WAY;
}

static pp_progress wait_at_door(pp_thought *thought, pp_vec3 goal, bool approach)
{
    const pp_leg *leg = &thought->mind->trip.leg;
    const bool shut = pp_bot_door_is_shut(thought, leg->door);
    if (!shut && !leg->off_grid) return set_out(thought, goal, approach);
    pp_trail_mark(&thought->bot->memory, pp_trail_door(leg->door), thought->now_ms);
    if (time_in_stage(thought) > DOOR_MS + 24 * thought->lag_ms) return break_free(thought);
    const bool in_place = !leg->off_grid || pp_thought_distance(thought, leg->front) < PP_ONE / 4;
    if (!shut && in_place)
        enter(thought, PP_TRIP_IN_DOOR);
    else if (shut && pp_bot_can_open(thought))
        pp_bot_open_door(thought);
    if (leg->off_grid)
        pp_bot_steer_to(thought, leg->front);
    else if (!thought->own->routed && !pp_bot_can_open(thought))
        pp_bot_steer_to(thought, leg->back);
    return PP_UNDER_WAY;
}

static pp_progress pass_door(pp_thought *thought, pp_vec3 goal, bool approach)
{
    const pp_leg *leg = &thought->mind->trip.leg;
    if (pp_thought_distance(thought, leg->back) < PP_ONE / 4)
        return set_out(thought, goal, approach);
    if (time_in_stage(thought) > DOOR_MS) return break_free(thought);
    pp_bot_steer_to(thought, leg->back);
    return PP_UNDER_WAY;
}

pp_progress pp_bot_travel(pp_thought *thought, pp_vec3 goal, bool approach)
{
    switch (thought->mind->trip.stage) {
    case PP_TRIP_WALKING: return walk(thought, goal, approach);
    case PP_TRIP_AT_DOOR: return wait_at_door(thought, goal, approach);
    case PP_TRIP_IN_DOOR: return pass_door(thought, goal, approach);
    case PP_TRIP_WRIGGLING:
        if (time_in_stage(thought) >= WRIGGLE_MS) break;
        pp_bot_mind_step(thought);
        return PP_UNDER_WAY;
    case PP_TRIP_NONE: break;
    }
    return set_out(thought, goal, approach);
}
