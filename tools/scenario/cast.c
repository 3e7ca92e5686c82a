#include "tools/scenario/cast.h"

#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const pp_role *const *)a)->name, (*(const pp_role *const *)b)->name);
}

bool pp_cast_create(pp_cast *cast, const pp_scenario *scenario, const pp_ruling *spawns,
                    const pp_world *world, pp_arena *arena)
{
    *cast = (pp_cast){.world = world, .count = scenario->actor_count};
    cast->roles = PP_ARENA_NEW(arena, pp_role, cast->count);
    cast->by_name = PP_ARENA_NEW(arena, const pp_role *, cast->count);
    if (arena->failed) return false;
    for (int32_t n = 0; n < cast->count; n++) {
        cast->roles[n] = (pp_role){.name = scenario->actors[n].name,
                                   .body = 1U << PP_ID_SLOT_BITS | (uint32_t)n,
                                   .at = spawns[n].at,
                                   .push = spawns[n].push,
                                   .hp = world->rules->units[spawns[n].type].hp};
        cast->by_name[n] = &cast->roles[n];
    }
    qsort(cast->by_name, (size_t)cast->count, sizeof(const pp_role *), compare_names);
    return true;
}

void pp_cast_update(pp_cast *cast)
{
    for (int32_t slot = 0; slot < cast->world->body_extent; slot++) {
        const pp_body *body = &cast->world->bodies[slot];
        if (body->id == PP_NO_BODY || body->squad_place == PP_NONE) continue;
        pp_role *role = &cast->roles[body->squad_place];
        if (role->body != body->id) role->former_body = role->body;
        role->body = body->id;
        role->at = body->motion.at;
        role->push = body->motion.push;
        role->hp = body->hp;
    }
}

const pp_role *pp_cast_role(const pp_cast *cast, pp_id id)
{
    const pp_body *body = pp_world_body(cast->world, id);
    if (body) return body->squad_place == PP_NONE ? NULL : &cast->roles[body->squad_place];
    for (int32_t n = 0; n < cast->count; n++)
        if (cast->roles[n].body == id || cast->roles[n].former_body == id) return &cast->roles[n];
    return NULL;
}
