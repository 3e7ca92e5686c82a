// The phase in which bodies move, and the order that they do it in.
#include "common/space/stroll.h"
#include "server/sim/bodies.h"
#include "server/sim/phases.h"
#include "server/sim/routes.h"

static pp_vec3 way_between(pp_vec3 before, pp_vec3 after)
{
    return pp_at_height(pp_sub2(pp_plan(after), pp_plan(before)),
                        pp_clamp((int64_t)after.z - before.z, -INT32_MAX, INT32_MAX));
}

static void move_body(pp_world *world, pp_body *body)
{
    const pp_mover mover = pp_mover_of(world, body);
    pp_follower follower = {world, body};
    const pp_intent intent = {body->move, world->workings->doings[mover.slot].jump,
                              pp_route_guide(&follower)};
    const pp_vec3 before = body->motion.at;
    const pp_motion_report report = pp_motion_tick(&mover, &body->motion, &intent);
    body->moved = way_between(before, body->motion.at);
    pp_body_join_crowd(world, body);

    if (report.jumped) {
        pp_event event = pp_body_event(world, PP_EVENT_JUMP, body);
        event.at = report.jumped_at;
        pp_emit(world, event);
    }
    if (report.landed) pp_emit(world, pp_body_event(world, PP_EVENT_LAND, body));
    if (intent.guide.next) pp_route_watch_progress(world, body, &report);
}

static bool flies(const pp_world *world, int32_t slot)
{
    return !world->bodies[slot].motion.grounded || world->workings->doings[slot].jump;
}

/// The nearest body in the air that has yet to move and that this one rises or falls towards.
static int32_t flier_ahead(const pp_world *world, const pp_body *body)
{
    const pp_mover mover = pp_mover_of(world, body);
    if (!flies(world, mover.slot)) return PP_NONE;
    const int64_t upward = body->motion.grounded || body->motion.rise > 0 ? 1 : -1;
    int32_t nearest = PP_NONE;
    int64_t least = INT64_MAX;
    pp_crowd_query near = pp_blockers_at(&mover, body->motion.at);
    for (int32_t slot; (slot = pp_next_blocker(&mover, &near)) != PP_NONE;) {
        const pp_body *other = &world->bodies[slot];
        const int64_t gap = upward * ((int64_t)other->motion.at.z - body->motion.at.z);
        if (gap <= 0 || gap > least || (gap == least && slot > nearest)) continue;
        if (world->workings->doings[slot].moved || !flies(world, slot)) continue;
        if (!pp_bodies_share_a_column(world, body, other)) continue;
        nearest = slot;
        least = gap;
    }
    return nearest;
}

/// Of bodies that fall or rise together the foremost goes first, or the next would be stopped by
/// it.
static void move_in_turn(pp_world *world, int32_t slot)
{
    pp_candidate *waiting = world->workings->candidates;
    for (int32_t count = 0; slot != PP_NONE;) {
        world->workings->doings[slot].moved = true;
        const int32_t ahead = flier_ahead(world, &world->bodies[slot]);
        if (ahead != PP_NONE) {
            waiting[count++].slot = slot;
            slot = ahead;
        } else {
            move_body(world, &world->bodies[slot]);
            slot = count > 0 ? waiting[--count].slot : PP_NONE;
        }
    }
}

/// Moves the body, if that is as simple as it mostly is.
static bool stroll(pp_world *world, pp_body *body, int32_t slot)
{
    pp_workings *workings = world->workings;
    if (workings->doings[slot].jump || world->routes[slot].stage != PP_ROUTE_IDLE) return false;
    const pp_mover mover = {&world->scene, pp_body_type(world, body), slot};
    pp_gait *gait = &workings->gaits[slot];
    if (!pp_equal2(gait->move, body->move) || gait->speed != mover.type->speed)
        *gait = (pp_gait){body->move, pp_plain_walk(mover.type, world->rules, body->move),
                          mover.type->speed};
    const pp_vec3 before = body->motion.at;
    if (!pp_stroll(&mover, &body->motion, gait->walk) &&
        !pp_stroll_among(&mover, &body->motion, gait->walk))
        return false;
    body->moved = way_between(before, body->motion.at);
    pp_crowd_move(&workings->crowd, slot, body->motion.at);
    workings->crowd.members[slot].claim = body->motion.stride.node;
    workings->doings[slot].moved = true;
    return true;
}

void pp_bodies_move(pp_world *world)
{
    const bool is_free = world->rules->movement != PP_MOVEMENT_GRID;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        if (!pp_body_is_alive(&world->bodies[slot]))
            world->bodies[slot].moved = (pp_vec3){0, 0, 0};
        else if (!world->workings->doings[slot].moved &&
                 !(is_free && stroll(world, &world->bodies[slot], slot)))
            move_in_turn(world, slot);
    }
}
