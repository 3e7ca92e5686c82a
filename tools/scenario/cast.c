#include "tools/scenario/cast.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const pp_role *const *)a)->name, (*(const pp_role *const *)b)->name);
}

/// A player's first unit is "ann", and the next "ann.1".
static const char *name_in_squad(const char *player, int32_t place, pp_arena *arena)
{
    if (place == 0) return player;
    char name[PP_MAX_PLAYER_NAME + 16];
    const int length = snprintf(name, sizeof name, "%s.%d", player, (int)place);
    return pp_arena_text(arena, name, (size_t)length);
}

static bool sort_names(pp_cast *cast, pp_error *error)
{
    for (int32_t n = 0; n < cast->count; n++) cast->by_name[n] = &cast->roles[n];
    qsort(cast->by_name, (size_t)cast->count, sizeof(const pp_role *), compare_names);
    for (int32_t n = 1; n < cast->count; n++)
        if (compare_names(&cast->by_name[n - 1], &cast->by_name[n]) == 0)
            return pp_fail(error, PP_INVALID, "players: two units would be \"%s\"; rename one",
                           pp_safe(cast->by_name[n]->name).text);
    return true;
}

bool pp_cast_create(pp_cast *cast, const pp_scenario *scenario, const pp_ruling *spawns,
                    const pp_world *world, pp_arena *arena, pp_error *error)
{
    *cast = (pp_cast){.world = world,
                      .count = pp_scenario_role_count(scenario),
                      .actor_count = scenario->actor_count};
    cast->roles = PP_ARENA_NEW(arena, pp_role, cast->count);
    cast->by_name = PP_ARENA_NEW(arena, const pp_role *, cast->count);
    if (arena->failed) return pp_fail_memory(error);
    for (int32_t n = 0; n < cast->actor_count; n++)
        cast->roles[n] = (pp_role){.name = scenario->actors[n].name,
                                   .body = 1U << PP_ID_SLOT_BITS | (uint32_t)n,
                                   .at = spawns[n].at,
                                   .push = spawns[n].push,
                                   .hp = world->rules->units[spawns[n].type].hp};
    for (int32_t player = 0; player < scenario->guest_count; player++)
        for (int32_t place = 0; place < world->rules->squad_size; place++)
            pp_cast_role_at(cast, player, place)->name =
                name_in_squad(scenario->guests[player].name, place, arena);
    return arena->failed ? pp_fail_memory(error) : sort_names(cast, error);
}

void pp_cast_update(pp_cast *cast)
{
    for (int32_t slot = 0; slot < cast->world->body_extent; slot++) {
        const pp_body *body = &cast->world->bodies[slot];
        if (body->id == PP_NO_BODY || body->squad_place == PP_NONE) continue;
        pp_role *role = pp_cast_role_at(cast, body->player, body->squad_place);
        if (role->body != body->id) role->former_body = role->body;
        role->body = body->id;
        role->at = body->motion.at;
        role->push = body->motion.push;
        role->hp = body->hp;
    }
    for (pp_role *role = cast->roles; role < cast->roles + cast->count; role++)
        if (!pp_world_body(cast->world, role->body)) role->hp = 0;
}

const pp_role *pp_cast_role(const pp_cast *cast, pp_id id)
{
    const pp_body *body = pp_world_body(cast->world, id);
    if (body)
        return body->squad_place == PP_NONE
                   ? NULL
                   : pp_cast_role_at(cast, body->player, body->squad_place);
    for (int32_t n = 0; id != PP_NO_BODY && n < cast->count; n++)
        if (cast->roles[n].body == id || cast->roles[n].former_body == id) return &cast->roles[n];
    return NULL;
}
