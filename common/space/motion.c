#include "common/space/motion.h"

#include "common/space/flight.h"
#include "common/space/search.h"
#include "common/space/slide.h"
#include "common/space/stride.h"

pp_motion pp_motion_start(const pp_mover *mover, pp_vec3 at, pp_vec2 push)
{
    at.z = pp_clamp(at.z, PP_ABYSS, PP_SKY - mover->type->height);
    pp_motion motion = {.at = at,
                        .push = pp_limit2(push, PP_MAX_LENGTH * PP_ONE),
                        .eased_ticks = PP_NONE,
                        .stride = {.node = PP_NONE}};
    const pp_scene empty = {mover->scene->level, mover->scene->walls, NULL};
    const pp_mover alone = {&empty, mover->type, PP_NONE};
    for (int steps = 0; steps < PP_MAX_STOREYS; steps++) {
        const pp_stance on_terrain = pp_stance_of(&alone, motion.at, true);
        const pp_fixed ground = pp_footing_at(&on_terrain, pp_plan(at)).ground;
        if (ground <= motion.at.z) break;
        motion.at.z = ground;
    }
    const pp_stance stance = pp_stance_of(mover, motion.at, false);
    const pp_fixed ground = pp_footing_at(&stance, pp_plan(at)).ground;
    motion.grounded = ground >= motion.at.z - PP_SEAM;
    if (motion.grounded) motion.at.z = pp_min(ground, PP_SKY - mover->type->height);
    return motion;
}

/// How far the body walks in a tick.
static pp_fixed pace_of(const pp_mover *mover, const pp_motion *motion)
{
    const pp_level *level = mover->scene->level;
    const pp_modifier *modifier = pp_motion_modifier(level, motion);
    int64_t speed = mover->type->speed;
    if (modifier)
        speed = pp_min64(pp_shift_round(speed * modifier->speed_factor, 16),
                         (int64_t)PP_MAX_LENGTH * PP_ONE);
    return (pp_fixed)pp_div_round(speed, level->rules->tick_rate);
}

static pp_vec2 walk_of(pp_vec2 move, pp_fixed pace)
{
    // Halved so that even the most negative input has a length.
    if (move.x == INT32_MIN || move.y == INT32_MIN) move = (pp_vec2){move.x / 2, move.y / 2};
    return pp_scale2(pp_limit2(move, PP_ONE), pace, PP_ONE);
}

pp_vec2 pp_plain_walk(const pp_unit_type *type, const pp_rules *rules, pp_vec2 move)
{
    return walk_of(move, (pp_fixed)pp_div_round(type->speed, rules->tick_rate));
}

/// Moves by `walk` and by the push, which friction slows evenly through the tick.
static void walk_and_coast(const pp_mover *mover, pp_motion *motion, pp_vec2 walk)
{
    const int64_t speed = pp_length2(motion->push);
    const int64_t friction = motion->grounded ? mover->type->friction : 0;
    if (speed == 0 || friction == 0) {
        pp_slide(mover, motion, walk, &motion->push);
    } else {
        const int64_t loss =
            pp_max64(pp_div_round(friction, mover->scene->level->rules->tick_rate), 1);
        const int64_t left = pp_max64(speed - loss, 0);
        const int64_t mean = left > 0 ? (speed + left + 1) / 2 : speed * speed / (2 * loss);
        pp_vec2 push = pp_scale2(motion->push, mean, speed);
        pp_slide(mover, motion, walk, &push);
        motion->push = pp_scale2(push, left, pp_max64(mean, 1));
    }
    motion->push = pp_limit2(motion->push, PP_MAX_LENGTH * PP_ONE);
}

static bool walk_strides(const pp_mover *mover, pp_motion *motion, const pp_intent *intent,
                         pp_fixed pace)
{
    const bool stalled = pp_stride_walk(mover, motion, intent, pace);
    if (stalled && !intent->guide.next) {
        const int32_t back = pp_search_start(mover, motion->at);
        motion->stride = (pp_stride){.node = back == motion->stride.node ? PP_NONE : back};
    }
    return stalled;
}

pp_motion_report pp_motion_tick(const pp_mover *mover, pp_motion *motion, const pp_intent *intent)
{
    const bool strides =
        intent->guide.next || mover->scene->level->rules->movement == PP_MOVEMENT_GRID;
    if (motion->grounded) pp_check_footing(mover, motion);
    const pp_fixed pace = pace_of(mover, motion);
    if (strides && motion->grounded && motion->stride.node == PP_NONE)
        motion->stride = pp_stride_choose(mover, motion, intent);

    pp_motion_report report = {.jumped_at = motion->at};
    const bool jumps = motion->stride.jump ? pp_stride_needs_jump(mover, motion) : intent->jump;
    report.jumped = jumps && motion->grounded && pp_take_off(mover, motion);
    const bool flies = !motion->grounded;
    const int64_t drop = flies ? pp_flight_rise(mover, motion) : 0;

    if (strides) report.stalled = walk_strides(mover, motion, intent, pace);
    const pp_vec2 walk = strides ? (pp_vec2){0, 0} : walk_of(intent->move, pace);
    if (!pp_is_zero2(walk) || !pp_is_zero2(motion->push)) walk_and_coast(mover, motion, walk);

    if (flies) report.landed = pp_flight_fall(mover, motion, drop);
    return report;
}
