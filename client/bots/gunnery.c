#include "client/bots/gunnery.h"

#include "client/bots/arms.h"
#include "client/bots/controls.h"

enum {
    /// A target that shows itself again within this time is no surprise.
    RECALL_MS = 1000,
    /// The time that it takes to notice that a target has changed course.
    PERCEPTION_MS = 200,
    /// The aim starts this many times as far off, and settles in this time.
    FIRST_ERROR = 2,
    SETTLE_MS = 1200,
    DRAW_MS = 200,
};

bool pp_bot_track(pp_thought *thought, const pp_mark *mark)
{
    pp_duel *duel = &thought->mind->duel;
    if (duel->target != mark->body->id || thought->now_ms - duel->seen_ms > RECALL_MS) {
        const int32_t reaction_ms = thought->bot->reaction_ms + pp_bot_draw(thought->bot, 0, 100);
        *duel = (pp_duel){.target = mark->body->id,
                          .ready_ms = thought->now_ms + reaction_ms,
                          .scored_ms = thought->now_ms};
    }
    duel->seen_ms = thought->now_ms;
    const pp_vec2 change = pp_sub2(pp_bounded_step(mark->body->moved), duel->drift);
    duel->drift = pp_add2(
        duel->drift, pp_scale2(change, thought->elapsed_ms, thought->elapsed_ms + PERCEPTION_MS));
    return thought->now_ms >= duel->ready_ms;
}

/// Small errors are likelier than large ones.
static pp_angle draw_error(pp_bot *bot, pp_fixed degrees)
{
    const int32_t first = pp_bot_draw(bot, 0, degrees);
    const int32_t second = pp_bot_draw(bot, 0, degrees);
    return pp_angle_from_degrees(first - second);
}

static void waver(pp_thought *thought)
{
    pp_bot *bot = thought->bot;
    pp_duel *duel = &thought->mind->duel;
    if (thought->now_ms < duel->next_error_ms) return;
    const int64_t unsettled_ms = pp_max64(duel->ready_ms + SETTLE_MS - thought->now_ms, 0);
    const pp_fixed most = (pp_fixed)(bot->sloppiness + unsettled_ms * bot->sloppiness *
                                                           (FIRST_ERROR - 1) / SETTLE_MS);
    duel->aim_error = draw_error(bot, most);
    duel->pitch_error = draw_error(bot, most / 3);
    duel->next_error_ms = thought->now_ms + pp_bot_draw(bot, 200, 400);
}

/// The server rewinds the target to this view, but the unit itself will have moved on.
static pp_vec2 way_to_target(const pp_thought *thought, const pp_mark *mark, int32_t flight_ms)
{
    const pp_vec2 lead = pp_thought_travel(thought, thought->mind->duel.drift, flight_ms);
    const pp_vec2 own = pp_thought_travel(thought, thought->own->moved, thought->lag_ms);
    const pp_vec2 way = pp_add2(pp_thought_offset(thought, pp_plan(mark->body->at)), lead);
    return pp_sub2(way, pp_limit2(own, (pp_fixed)(mark->distance / 2)));
}

static pp_angle pitch_for(const pp_thought *thought, const pp_weapon *weapon, const pp_mark *mark,
                          int64_t distance)
{
    const int64_t rise = (int64_t)mark->body->at.z + mark->exposed - thought->own->at.z -
                         pp_weapon_height(weapon, thought->type);
    int64_t ahead = distance, drop = 0;
    if (!pp_weapon_is_melee(weapon)) {
        const pp_ballistics *ballistics = &weapon->ballistics;
        const int64_t run = pp_max64(distance - ballistics->muzzle.x, PP_HALF);
        ahead = pp_min64(run, PP_PLAN_BOUND);
        // A steeper shot is longer on its way, and so falls further.
        for (int pass = 0; pass < 4 && ballistics->gravity > 0; pass++) {
            const pp_vec2 line = {(pp_fixed)ahead,
                                  pp_clamp(rise + drop, -PP_PLAN_BOUND, PP_PLAN_BOUND)};
            const int64_t time_ms = pp_min64(pp_length2(line) * 1000 / ballistics->speed, 10000);
            drop = ballistics->gravity * time_ms * time_ms / 2000000;
        }
    }
    return pp_angle_of(
        (pp_vec2){(pp_fixed)ahead, pp_clamp(rise + drop, -PP_PLAN_BOUND, PP_PLAN_BOUND)});
}

static bool is_bursting(pp_thought *thought)
{
    pp_duel *duel = &thought->mind->duel;
    if (thought->now_ms >= duel->next_burst_ms) {
        duel->bursting = !duel->bursting;
        duel->next_burst_ms = thought->now_ms + (duel->bursting ? 3 : 1) *
                                                    (int64_t)pp_bot_draw(thought->bot, 200, 450);
    }
    return duel->bursting;
}

/// Cooldowns run for each weapon alone, so without this a bot would fire all of them at once.
static bool has_drawn(pp_thought *thought, int32_t weapon)
{
    pp_unit_mind *mind = thought->mind;
    if (mind->weapon != weapon) mind->drawn_ms = thought->now_ms + DRAW_MS;
    mind->weapon = weapon;
    return thought->now_ms >= mind->drawn_ms;
}

void pp_bot_attack(pp_thought *thought, const pp_mark *mark)
{
    if (mark->weapon == PP_NONE) {
        pp_bot_turn(thought, pp_angle_of(pp_thought_offset(thought, pp_plan(mark->body->at))), 0);
        pp_bot_hold_fire(thought, PP_NONE);
        return;
    }
    const pp_duel *duel = &thought->mind->duel;
    const pp_weapon *weapon = &thought->rules->weapons[mark->weapon];
    const bool melee = pp_weapon_is_melee(weapon);
    waver(thought);
    const pp_vec2 way = way_to_target(thought, mark, pp_weapon_flight_ms(weapon, mark->distance));
    const pp_angle pitch = pitch_for(thought, weapon, mark, pp_length2(way));
    const pp_angle heading = pp_angle_of(way) - pp_weapon_skew(weapon, (pp_fixed)pp_length2(way));
    const pp_angle off = pp_bot_turn(thought, heading + duel->aim_error, pitch + duel->pitch_error);
    const bool aimed = off <= pp_angle_from_degrees((melee ? 20 : 3) * PP_ONE);
    const bool drawn = has_drawn(thought, mark->weapon);
    const bool willing = melee || is_bursting(thought);
    pp_bot_hold_fire(thought, aimed && drawn && willing ? mark->weapon : PP_NONE);
}
