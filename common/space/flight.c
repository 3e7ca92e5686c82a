#include "common/space/flight.h"

#include "common/base/angle.h"
#include "common/model/fall.h"
#include "common/space/slide.h"

enum { MOST_SHOVES = 6 };

static const int64_t pi = 205887;

/// A tick's change in height, and the most that it gains on the way.
typedef struct arc {
    int64_t change, peak;
} arc;

bool pp_take_off(const pp_mover *mover, pp_motion *motion)
{
    const pp_rules *rules = mover->scene->level->rules;
    if (pp_jump_height(mover->type, rules) == 0) return false;
    motion->grounded = false;
    if (mover->type->jump_curve == PP_JUMP_EASE)
        motion->eased_ticks = 0;
    else
        motion->rise =
            (pp_fixed)pp_sqrt(2 * (uint64_t)rules->gravity * (uint64_t)mover->type->jump);
    return true;
}

static arc ballistic_arc(const pp_rules *rules, pp_motion *motion)
{
    const int64_t before = motion->rise;
    const int64_t change = pp_fall(&motion->rise, rules->gravity, rules->tick_rate);
    const bool turns = before > 0 && motion->rise < 0;
    const int64_t apex = turns ? pp_square(before) / (2 * (int64_t)rules->gravity) : 0;
    return (arc){change, pp_max64(apex, change)};
}

/// Times are in microseconds times the tick rate.
static int64_t eased_height(pp_fixed jump, int64_t time, int64_t whole)
{
    const pp_angle phase = (pp_angle)pp_mul_div(pp_min64(time, whole), PP_HALF_TURN, whole);
    return pp_along2(pp_direction_of(phase), jump).y;
}

static arc eased_arc(const pp_rules *rules, const pp_unit_type *type, pp_motion *motion)
{
    const int64_t whole = type->jump_time_us * rules->tick_rate;
    const int64_t start = (int64_t)motion->eased_ticks++ * PP_MICROSECONDS;
    const int64_t end = start + PP_MICROSECONDS;
    const int64_t before = eased_height(type->jump, start, whole);
    int64_t change = eased_height(type->jump, end, whole) - before;
    motion->rise = pp_clamp(change * rules->tick_rate, -PP_TERMINAL_SPEED, PP_TERMINAL_SPEED);
    if (end >= whole) {
        const int64_t second = (int64_t)PP_MICROSECONDS * rules->tick_rate;
        const int64_t speed =
            pp_min64(pp_mul_div(type->jump * pi, PP_MICROSECONDS, type->jump_time_us * PP_ONE),
                     PP_TERMINAL_SPEED);
        const int64_t gained = pp_mul_div(rules->gravity, end - whole, second);
        change -= pp_mul_div(speed + gained / 2, end - whole, second);
        motion->rise = (pp_fixed)-pp_min64(speed + gained, PP_TERMINAL_SPEED);
        motion->eased_ticks = PP_NONE;
    }
    const bool turns = 2 * start < whole && 2 * end >= whole;
    return (arc){change, turns ? type->jump - before : change};
}

/// A body that jumps for a ledge ducks under the ledge's ceiling too, or it would rise past a low
/// gap.
static pp_fixed ceiling_over(const pp_mover *mover, const pp_motion *motion)
{
    const pp_vec2 axis = pp_plan(motion->at);
    const pp_stance stance = pp_stance_of(mover, motion->at, false);
    const pp_fixed ceiling = pp_footing_at(&stance, axis).ceiling;
    if (!motion->stride.jump) return ceiling;
    const pp_solid *ledge = &mover->scene->level->terrain.solids[motion->stride.node];
    const pp_vec2 edge = pp_solid_nearest(ledge, axis);
    const pp_stance landed =
        pp_stance_of(mover, pp_at_height(edge, pp_solid_top(ledge, edge)), false);
    return pp_min(ceiling, pp_footing_at(&landed, edge).ceiling);
}

int64_t pp_flight_rise(const pp_mover *mover, pp_motion *motion)
{
    const pp_rules *rules = mover->scene->level->rules;
    const arc flown = motion->eased_ticks == PP_NONE ? ballistic_arc(rules, motion)
                                                     : eased_arc(rules, mover->type, motion);
    if (flown.peak <= 0) return -flown.change;
    const int64_t room = (int64_t)ceiling_over(mover, motion) - motion->at.z - mover->type->height;
    motion->at.z += (pp_fixed)pp_max64(pp_min64(flown.peak, room), 0);
    if (flown.peak <= room) return flown.peak - flown.change;
    motion->rise = 0;
    motion->eased_ticks = PP_NONE;
    return 0;
}

/// The shortest move out of the wall that a body at `at` is deepest in, or across to its far side.
static pp_vec2 way_off_wall(const pp_mover *mover, pp_vec3 at, bool far_side)
{
    const pp_stance stance = pp_stance_of(mover, at, false);
    const pp_vec2 axis = pp_plan(at);
    const pp_fixed radius = mover->type->radius;
    int64_t least = radius;
    pp_dir2 outward = {0, 0};
    pp_outline_query near =
        pp_outlines_near(mover->scene, pp_box_around(axis, axis, radius), PP_BLOCKS_BODIES);
    for (pp_outline piece; pp_outlines_next(&near, &piece);) {
        const pp_vec2 away = pp_sub2(axis, pp_outline_nearest(&piece, axis));
        const int64_t distance = pp_length2(away);
        if (distance >= least || !pp_wall_is_in_way(&stance, &piece.wall->traits)) continue;
        least = distance;
        const pp_dir2 square = piece.segment ? pp_right_of(piece.segment->direction)
                                             : pp_direction2(pp_sub2(axis, piece.wall->centre));
        outward = distance > PP_OVERLAP ? pp_direction2(away)
                                        : (pp_dot2(away, square) < 0 ? pp_negate2(square) : square);
    }
    return pp_along2(outward, far_side ? -(radius + least) : radius - least);
}

/// Lowers the body to `lowest` or the ground, first moving it off any wall that it would come down
/// on. It moves at its old height, where it still clears that wall. False if there is no room.
static bool come_down(const pp_mover *mover, pp_motion *motion, int64_t lowest, bool far_side)
{
    pp_motion tried = *motion;
    for (int shoves = 0; shoves <= MOST_SHOVES; shoves++) {
        const pp_stance stance = pp_stance_of(mover, tried.at, false);
        const pp_footing footing = pp_footing_at(&stance, pp_plan(tried.at));
        const pp_fixed z = (pp_fixed)pp_max64(lowest, pp_min(footing.ground, tried.at.z));
        const pp_vec3 lowered = pp_at_height(pp_plan(tried.at), z);
        if (pp_clears(mover->type, z, footing.wall_below)) {
            motion->at = lowered;
            motion->grounded = z <= footing.ground;
            return true;
        }
        pp_slide_by(mover, &tried, way_off_wall(mover, lowered, far_side && shoves == 0));
    }
    return false;
}

bool pp_flight_fall(const pp_mover *mover, pp_motion *motion, int64_t drop)
{
    if (drop == 0 && motion->rise > 0) return false;
    const int64_t lowest = pp_max64(motion->at.z - drop, PP_ABYSS);
    const bool fell =
        come_down(mover, motion, lowest, false) || come_down(mover, motion, lowest, true);
    // Wedged between walls it hangs where it is, and can still walk away.
    if (!fell || motion->grounded) {
        motion->rise = 0;
        motion->eased_ticks = PP_NONE;
    }
    return motion->grounded;
}
