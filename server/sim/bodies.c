#include "server/sim/bodies.h"

#include "server/sim/history.h"
#include "server/sim/routes.h"

void pp_body_join_crowd(pp_world *world, const pp_body *body)
{
    pp_crowd *crowd = &world->workings->crowd;
    const int32_t slot = pp_slot_of(world, body);
    pp_crowd_put(crowd, slot, pp_body_shape(world, body));
    crowd->members[slot].claim = body->motion.stride.node;
}

/// Those that were placed on this body before it was there start standing too.
static void take_riders(pp_world *world, const pp_body *body)
{
    const pp_mover mover = pp_mover_of(world, body);
    const int64_t top = (int64_t)body->motion.at.z + mover.type->height;
    pp_crowd_query near = pp_blockers_at(&mover, body->motion.at);
    for (int32_t slot; (slot = pp_next_blocker(&mover, &near)) != PP_NONE;) {
        pp_body *other = &world->bodies[slot];
        if (other->spawn_tick == world->tick && pp_abs64(other->motion.at.z - top) <= PP_SEAM &&
            pp_bodies_share_a_column(world, body, other))
            other->motion.grounded = true;
    }
}

static pp_vec2 bounded_push(pp_vec2 push)
{
    return pp_limit2((pp_vec2){pp_max(push.x, -INT32_MAX), pp_max(push.y, -INT32_MAX)},
                     PP_MAX_LENGTH * PP_ONE);
}

/// It has no past from then on, so no rewound shot meets it where it was.
static void put_down(pp_world *world, pp_body *body, pp_vec3 at, pp_vec2 push)
{
    const pp_mover mover = pp_mover_of(world, body);
    at = pp_at_height(pp_onto_map(world->def.level->map, pp_plan(at)), at.z);
    body->motion = pp_motion_start(&mover, at, bounded_push(push));
    pp_body_join_crowd(world, body);
    take_riders(world, body);
    pp_history_begin(world, body);
}

void pp_body_teleport(pp_world *world, pp_body *body, pp_vec3 at)
{
    pp_route_end(world, body);
    put_down(world, body, at, (pp_vec2){0, 0});
    pp_emit(world, pp_body_event(world, PP_EVENT_TELEPORT, body));
}

void pp_body_push(pp_body *body, pp_vec2 push)
{
    body->motion.push = bounded_push(pp_add2(body->motion.push, bounded_push(push)));
}

void pp_body_spawn(pp_world *world, const pp_ruling *ruling)
{
    int32_t *slot = &world->workings->first_free_slot;
    while (*slot < world->body_extent && world->bodies[*slot].id != PP_NO_BODY) ++*slot;
    if (*slot == world->def.max_bodies) {
        pp_refuse(world, NULL, PP_REFUSED_TOO_MANY_BODIES);
        return;
    }
    world->body_extent = pp_max(world->body_extent, *slot + 1);
    pp_body *body = &world->bodies[*slot];
    const pp_id id = pp_id_after(body->generation, *slot);
    *body = (pp_body){
        .id = id,
        .generation = id >> PP_ID_SLOT_BITS,
        .birth = world->births++,
        .type = ruling->type,
        .team = ruling->team,
        .player = ruling->player,
        .squad_place = ruling->squad_place,
        .aim = ruling->aim,
        .hp = world->rules->units[ruling->type].hp,
        .arms = pp_arms_of(&world->rules->units[ruling->type]),
        .spawn_tick = world->tick,
        .killer = PP_NO_ATTACKER,
    };
    put_down(world, body, ruling->at, ruling->push);

    pp_event event = pp_body_event(world, PP_EVENT_SPAWN, body);
    event.player = body->player;
    event.team = body->team;
    pp_emit(world, event);
}

void pp_body_stop(pp_world *world, pp_body *body)
{
    pp_route_end(world, body);
    pp_crowd_remove(&world->workings->crowd, pp_slot_of(world, body));
    body->move = body->motion.push = (pp_vec2){0, 0};
    body->motion.rise = 0;
    body->motion.stride = PP_NO_STRIDE;
}

void pp_body_remove(pp_world *world, pp_body *body)
{
    pp_workings *workings = world->workings;
    pp_body_stop(world, body);
    workings->doings[pp_slot_of(world, body)] = (pp_doings){0};
    *body = (pp_body){.generation = body->generation};
    workings->first_free_slot = pp_min(workings->first_free_slot, pp_slot_of(world, body));
}
