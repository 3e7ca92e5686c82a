#include "common/space/slide.h"

enum {
    /// Heights are looked at this often along the way.
    LONGEST_MOVE = PP_ONE / 4,
    CREEP = PP_ONE / 64,
    /// Contacts in a row without getting anywhere.
    MOST_CONTACTS = 6,
    /// Enough to cross any map, and to bounce back again.
    MOST_MOVES = 20000,
};

static void sweep_terrain(pp_sweep *sweep, const pp_stance *stance, bool only_new)
{
    const pp_terrain *terrain = &stance->mover->scene->level->terrain;
    const pp_vec2 from = sweep->from;
    pp_sweep_map_edge(sweep, terrain);
    pp_solids_query solids = pp_solids_near(terrain, sweep->box);
    for (const pp_solid *solid; (solid = pp_solids_next(&solids));)
        if (pp_solid_is_in_way(stance, solid) &&
            !(only_new && pp_overlaps(pp_solid_nearest(solid, from), from, sweep->radius)))
            pp_sweep_tile(sweep, solid->i, solid->j);
}

static void sweep_bodies(pp_sweep *sweep, const pp_stance *stance, bool only_new)
{
    pp_crowd_query bodies = pp_blockers_near(stance->mover, sweep->box);
    for (int32_t slot; (slot = pp_next_blocker(stance->mover, &bodies)) != PP_NONE;) {
        const pp_cylinder *other = &bodies.crowd->members[slot].shape;
        const int64_t reach = (int64_t)sweep->radius + other->radius;
        if (pp_body_is_in_way(stance, other) &&
            !(only_new && pp_overlaps(pp_plan(other->at), sweep->from, reach)))
            pp_sweep_disc(sweep, pp_plan(other->at), other->radius);
    }
}

/// With `only_new`, things that the body is already over or under do not count. Returns true only
/// if nothing near the way is over or under it but the clearings' floor.
static bool sweep_to(pp_sweep *sweep, const pp_stance *stance, pp_vec2 to, bool only_new)
{
    const pp_mover *mover = stance->mover;
    *sweep = pp_sweep_start(pp_plan(stance->at), to, mover->type->radius);
    bool is_plain = pp_is_over_level_floor(stance, to);
    if (!is_plain) sweep_terrain(sweep, stance, only_new);

    pp_outline_query walls = pp_outlines_near(mover->scene, sweep->box, PP_BLOCKS_BODIES);
    for (pp_outline piece; pp_outlines_next(&walls, &piece);)
        if (pp_wall_is_in_way(stance, &piece.wall->traits))
            pp_sweep_outline(sweep, &piece);
        else
            is_plain = false;

    if (pp_has_elbow_room(mover, sweep->from, to)) return is_plain;
    sweep_bodies(sweep, stance, only_new);
    return false;
}

/// A body walks down what it could walk back up.
static bool keeps_to_ground(const pp_stance *stance, const pp_footing *footing, pp_vec2 to)
{
    const pp_mover *mover = stance->mover;
    if (footing->ground == PP_NO_BOTTOM) return false;
    if (footing->ground >= stance->at.z) return true;
    if (!pp_clears(mover->type, footing->ground, footing->wall_below)) return false;
    if (footing->support && pp_is_too_steep(mover->type, footing->support) &&
        pp_solid_top(footing->support, to) <
            pp_solid_top(footing->support, pp_plan(stance->at)) - PP_SLOP)
        return false;
    if ((int64_t)stance->at.z - footing->ground <= stance->step) return true;
    const pp_solid *left_behind = pp_footing_at(stance, pp_plan(stance->at)).support;
    const pp_stance below = pp_stance_of(mover, pp_at_height(to, footing->ground), true);
    return left_behind && pp_is_underfoot(&below, left_behind);
}

typedef enum arrival { ARRIVED, TOO_STEEP, NO_HEADROOM } arrival;

/// Puts the body at `to`, at the height that the ground there gives it, if it can be there.
static arrival arrive(const pp_stance *stance, pp_motion *motion, pp_vec2 to, pp_footing *footing)
{
    const pp_unit_type *type = stance->mover->type;
    *footing = pp_footing_at(stance, to);
    const pp_solid *support = footing->support;
    const bool rises = footing->ground > stance->at.z;
    if (rises && support && pp_is_too_steep(type, support) &&
        pp_solid_top(support, to) > pp_solid_top(support, pp_plan(stance->at)))
        return TOO_STEEP;
    const bool grounded = motion->grounded && keeps_to_ground(stance, footing, to);
    const pp_fixed z = rises || grounded ? footing->ground : stance->at.z;
    if ((int64_t)z + type->height - PP_SLOP > footing->ceiling) return NO_HEADROOM;
    motion->at = pp_at_height(to, z);
    motion->grounded = grounded;
    return ARRIVED;
}

void pp_check_footing(const pp_mover *mover, pp_motion *motion)
{
    const pp_solid *under = pp_terrain_under(&mover->scene->level->terrain, motion->at);
    if (under && pp_solid_top(under, pp_plan(motion->at)) == motion->at.z) return;
    const pp_stance stance = pp_stance_of(mover, motion->at, false);
    pp_footing footing;
    arrive(&stance, motion, pp_plan(motion->at), &footing);
}

/// The contact with a slope that is too steep, or with the wedge between a floor and a ceiling.
static void meet_slope(pp_sweep *sweep, const pp_footing *footing, bool with_roof)
{
    pp_vec2 downhill = footing->support ? pp_negate2(footing->support->slope) : (pp_vec2){0, 0};
    if (with_roof && footing->roof) downhill = pp_add2(downhill, footing->roof->slope);
    const pp_vec2 back = pp_sub2(sweep->from, sweep->to);
    sweep->part = 0;
    sweep->normal = pp_direction2(pp_dot2(downhill, back) > 0 ? downhill : back);
    sweep->depth = 1;
    sweep->bend = 0;
}

static pp_vec2 end_of(const pp_sweep *sweep)
{
    return sweep->part == PP_NEVER ? sweep->to : pp_lerp2(sweep->from, sweep->to, sweep->part);
}

/// One short straight move, as far as it goes. `sweep` is set to what stopped it.
static void advance(const pp_mover *mover, pp_motion *motion, pp_vec2 by, pp_sweep *sweep)
{
    const pp_stance stance = pp_stance_of(mover, motion->at, motion->grounded);
    const bool is_plain = sweep_to(sweep, &stance, pp_add2(pp_plan(motion->at), by), false);
    if (sweep->part == 0) return;
    if (is_plain && motion->at.z == mover->scene->level->clearings.floor) {
        motion->at = pp_at_height(end_of(sweep), motion->at.z);
        return;
    }
    pp_footing footing;
    const arrival outcome = arrive(&stance, motion, end_of(sweep), &footing);
    if (outcome == TOO_STEEP) meet_slope(sweep, &footing, false);
    if (outcome != NO_HEADROOM) return;

    // The step that lifts it, or the ceiling that it would be lifted into, is then a wall.
    pp_stance stooped = pp_stance_of(mover, motion->at, false);
    stooped.step = PP_SEAM;
    stooped.head += pp_max64((int64_t)footing.ground - motion->at.z, 0);
    pp_sweep lower;
    sweep_to(&lower, &stooped, sweep->to, true);
    if (lower.part < sweep->part && arrive(&stance, motion, end_of(&lower), &footing) == ARRIVED)
        *sweep = lower;
    else
        meet_slope(sweep, &footing, true);
}

/// Reverses and scales the part of `v` that goes into a surface.
static pp_vec2 deflect(pp_vec2 v, pp_dir2 normal, pp_share bounce)
{
    const int64_t into = -pp_project2(v, normal);
    if (into <= 0) return v;
    v = pp_add2(v, pp_along2(normal, into + pp_div_round(into * bounce, PP_WHOLE)));
    return pp_abs(v.x) <= 1 && pp_abs(v.y) <= 1 ? (pp_vec2){0, 0} : v;
}

/// Sliding off one surface into the one before means a corner, and that ends a slide.
static pp_vec2 slide_along(pp_vec2 v, pp_dir2 normal, pp_dir2 earlier_normal)
{
    v = deflect(v, normal, 0);
    return pp_project2(v, earlier_normal) < -1 ? (pp_vec2){0, 0} : v;
}

/// Takes a move off the surface just met, by as much as rounding or its curve would sink it.
static pp_vec2 lift_off(pp_vec2 by, const pp_sweep *contact)
{
    int64_t lift = pp_min(contact->depth, PP_SLOP);
    if (contact->bend > 0) {
        const int64_t along = pp_abs64(pp_project2(by, pp_right_of(contact->normal)));
        const int64_t sag =
            contact->bend -
            pp_sqrt((uint64_t)pp_max64(pp_square(contact->bend) - pp_square(along), 0));
        lift += pp_max64(sag - pp_project2(by, contact->normal), 0);
    }
    return pp_add2(by, pp_along2(contact->normal, lift));
}

static pp_vec2 travel(pp_vec2 walk, pp_vec2 push, pp_part time, int32_t tick_rate)
{
    const pp_vec2 walked = time == PP_UNIT ? walk : pp_along2(walk, time);
    if (pp_is_zero2(push)) return walked;
    return pp_add2(walked, pp_scale2(push, time, (int64_t)PP_UNIT * tick_rate));
}

bool pp_slide(const pp_mover *mover, pp_motion *motion, pp_vec2 walk, pp_vec2 *push)
{
    const int32_t tick_rate = mover->scene->level->rules->tick_rate;
    const pp_share bounce = mover->type->bounce;
    pp_part time = PP_UNIT;
    pp_vec2 rest = travel(walk, *push, time, tick_rate);
    pp_sweep contact = {0};
    bool touched = false;
    for (int moves = 0, contacts = 0; !pp_is_zero2(rest) && moves < MOST_MOVES; moves++) {
        const int32_t parts = (pp_max(pp_abs(rest.x), pp_abs(rest.y)) - 1) / LONGEST_MOVE + 1;
        const pp_vec2 by = parts == 1 ? rest : pp_scale2(rest, 1, parts);
        pp_sweep met;
        advance(mover, motion, contacts > 0 ? lift_off(by, &contact) : by, &met);
        if (met.part == PP_NEVER) {
            rest = pp_sub2(rest, by);
            time -= time / parts;
            contacts = 0;
            continue;
        }
        touched = true;
        const pp_dir2 earlier =
            contacts > 0 && met.part < PP_UNIT / 64 ? contact.normal : (pp_dir2){0, 0};
        time -= (pp_part)pp_shift_round((int64_t)(time / parts) * met.part, 30);
        walk = slide_along(walk, met.normal, earlier);
        if (!pp_is_zero2(*push))
            *push = bounce > 0 ? deflect(*push, met.normal, bounce)
                               : slide_along(*push, met.normal, earlier);
        rest = travel(walk, *push, time, tick_rate);
        contact = met;
        contacts = met.part < PP_UNIT / 64 ? contacts + 1 : 1;
        if (contacts > MOST_CONTACTS) break;
    }
    return touched;
}

bool pp_creep_to(const pp_mover *mover, pp_motion *motion, pp_vec2 to)
{
    for (int64_t gap = INT64_MAX; motion->grounded;) {
        const pp_vec2 rest = pp_sub2(to, pp_plan(motion->at));
        if (pp_is_zero2(rest)) return true;
        if (pp_length2(rest) > gap - CREEP / 4) break;
        gap = pp_length2(rest);
        pp_slide_by(mover, motion, pp_limit2(rest, CREEP));
    }
    return false;
}
