#include "server/referee/muster.h"

#include "common/base/roll.h"
#include "common/space/placement.h"

#include <assert.h>

/// Beyond the spawn that was chosen, before the unit waits for the next tick.
enum { MAX_OTHER_SPAWNS = 8 };

void pp_rulings_add(pp_rulings *rulings, pp_ruling ruling)
{
    assert(rulings->count < rulings->capacity);
    rulings->items[rulings->count++] = ruling;
}

bool pp_muster_create(pp_muster *muster, const pp_world *world, const pp_spawns *spawns,
                      pp_arena *arena)
{
    const int32_t capacity = world->def.max_bodies;
    *muster = (pp_muster){.world = world, .spawns = spawns};
    muster->teams = PP_ARENA_NEW(arena, int32_t, capacity);
    muster->enemies = PP_ARENA_NEW(arena, pp_vec2, capacity);
    return pp_crowd_create(&muster->crowd, capacity, arena) && !arena->failed;
}

void pp_muster_begin(pp_muster *muster, pp_rulings *rulings, bool new_round)
{
    muster->rulings = rulings;
    muster->new_round = new_round;
    muster->surveyed = false;
    muster->last_player = PP_NONE;
}

static void stand(pp_muster *muster, int32_t type, int32_t team, pp_vec3 at)
{
    if (muster->standing == muster->crowd.capacity) return;
    const pp_cylinder shape = pp_cylinder_of(&muster->world->rules->units[type], at);
    muster->teams[muster->standing] = team;
    pp_crowd_put(&muster->crowd, muster->standing++, shape);
}

static void survey(pp_muster *muster)
{
    if (muster->surveyed) return;
    muster->surveyed = true;
    const pp_world *world = muster->world;
    while (muster->standing > 0) pp_crowd_remove(&muster->crowd, --muster->standing);
    muster->free_slots = world->def.max_bodies;
    for (int32_t slot = 0; slot < world->body_extent && !muster->new_round; slot++) {
        const pp_body *body = &world->bodies[slot];
        muster->free_slots -= body->id != PP_NO_BODY;
        if (pp_body_is_alive(body)) stand(muster, body->type, body->team, body->motion.at);
    }
    for (int32_t n = 0; n < muster->rulings->count && !muster->new_round; n++) {
        const pp_ruling *ruling = &muster->rulings->items[n];
        if (ruling->kind != PP_RULING_SPAWN) continue;
        muster->free_slots--;
        stand(muster, ruling->type, ruling->team, ruling->at);
    }
}

static bool find_room(const pp_muster *muster, int32_t type, pp_place around, pp_vec3 *at)
{
    pp_scene scene = muster->new_round ? muster->spawns->fresh : muster->world->scene;
    scene.crowd = &muster->crowd;
    const pp_mover mover = {&scene, &muster->world->rules->units[type], PP_NONE};
    const pp_fit fit = pp_place_fit(&mover, around);
    *at = fit.at;
    return fit.kind == PP_FITS || pp_place_near(&mover, around, at);
}

static void put_down(pp_muster *muster, pp_ruling spawn)
{
    spawn.kind = PP_RULING_SPAWN;
    muster->free_slots--;
    stand(muster, spawn.type, spawn.team, spawn.at);
    pp_rulings_add(muster->rulings, spawn);
}

void pp_muster_props(pp_muster *muster)
{
    survey(muster);
    const pp_map *map = muster->world->def.level->map;
    for (int32_t n = 0; n < map->prop_count && muster->free_slots > 0; n++) {
        pp_ruling spawn = {.player = PP_NONE, .team = PP_NONE, .squad_place = PP_NONE};
        spawn.type = pp_rules_find_unit(muster->world->rules, map->props[n].type);
        if (spawn.type != PP_NONE && find_room(muster, spawn.type, map->props[n].place, &spawn.at))
            put_down(muster, spawn);
    }
}

static const pp_spawn *choose_spawn(pp_muster *muster, const pp_ruling *unit)
{
    if (unit->player != PP_NONE && unit->player == muster->last_player) return muster->last_spawn;
    int32_t count = 0;
    for (int32_t n = 0; n < muster->standing; n++)
        if (muster->teams[n] != PP_NONE && muster->teams[n] != unit->team)
            muster->enemies[count++] = pp_plan(muster->crowd.members[n].shape.at);
    const uint64_t who = (uint64_t)(uint32_t)unit->player << 32 | (uint32_t)unit->squad_place;
    const uint64_t roll = pp_roll(muster->world->def.seed, PP_ROLL_SPAWN, muster->world->tick, who);
    muster->last_player = unit->player;
    muster->last_spawn = pp_spawns_choose(muster->spawns, unit->team, muster->enemies, count, roll);
    return muster->last_spawn;
}

static bool find_spawn_with_room(pp_muster *muster, pp_ruling *unit)
{
    const pp_spawns *spawns = muster->spawns;
    const pp_spawn *chosen = choose_spawn(muster, unit);
    for (int32_t n = 0, tries = 0; n < spawns->count && tries <= MAX_OTHER_SPAWNS; n++) {
        const pp_spawn *spawn = &spawns->items[(chosen - spawns->items + n) % spawns->count];
        if (spawn->team != chosen->team && spawn->team != PP_NONE && spawn->team != unit->team)
            continue;
        if (find_room(muster, unit->type, spawn->place, &unit->at)) return true;
        tries++;
    }
    return false;
}

bool pp_muster_unit(pp_muster *muster, pp_ruling spawn, pp_id corpse)
{
    survey(muster);
    if (corpse == PP_NO_BODY && muster->free_slots <= 0) return false;
    if (!find_spawn_with_room(muster, &spawn)) return false;
    if (corpse != PP_NO_BODY) {
        pp_rulings_add(muster->rulings, (pp_ruling){.kind = PP_RULING_REMOVE, .body = corpse});
        muster->free_slots++;
    }
    const pp_map *map = muster->world->def.level->map;
    const pp_vec2 middle = {map->width * PP_HALF, map->height * PP_HALF};
    spawn.aim = pp_angle_of(pp_sub2(middle, pp_plan(spawn.at)));
    put_down(muster, spawn);
    return true;
}
