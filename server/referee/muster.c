#include "server/referee/muster.h"

#include "common/base/roll.h"
#include "common/space/placement.h"

/// Beyond the spawn that was chosen, before the unit waits for the next tick.
enum { MAX_OTHER_SPAWNS = 8 };

/// One slot of the world.
typedef struct pp_berth {
    /// PP_NO_BODY if it is empty.
    pp_id id;
    uint32_t generation;
    int32_t type, team, player;
    bool alive;
} pp_berth;

bool pp_muster_create(pp_muster *muster, const pp_world *world, const pp_spawns *spawns,
                      pp_arena *arena)
{
    const int32_t capacity = world->def.max_bodies;
    *muster = (pp_muster){.world = world, .spawns = spawns};
    muster->berths = PP_ARENA_NEW(arena, pp_berth, capacity);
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

static void stand(pp_muster *muster, pp_berth body, pp_vec3 at)
{
    const int32_t slot = pp_id_slot(body.id);
    muster->berths[slot] = body;
    muster->extent = pp_max(muster->extent, slot + 1);
    if (body.alive)
        pp_crowd_put(&muster->crowd, slot,
                     pp_cylinder_of(&muster->world->rules->units[body.type], at));
}

static void vacate(pp_muster *muster, int32_t slot)
{
    muster->berths[slot] = (pp_berth){.generation = muster->berths[slot].generation};
    muster->first_free = pp_min(muster->first_free, slot);
    pp_crowd_remove(&muster->crowd, slot);
}

static pp_id free_id(pp_muster *muster)
{
    int32_t *slot = &muster->first_free;
    while (*slot < muster->extent && muster->berths[*slot].id != PP_NO_BODY) ++*slot;
    if (*slot == muster->world->def.max_bodies) return PP_NO_BODY;
    return pp_id_after(muster->berths[*slot].generation, *slot);
}

static const pp_berth *berth_of(const pp_muster *muster, pp_id id)
{
    const int32_t slot = pp_id_slot(id);
    const bool there = id != PP_NO_BODY && slot < muster->extent && muster->berths[slot].id == id;
    return there ? &muster->berths[slot] : NULL;
}

/// So that the ids foreseen after it are right.
static void foresee_change_of_team(pp_muster *muster, const pp_ruling *ruling)
{
    const pp_world *world = muster->world;
    if (world->players[ruling->player].team == ruling->team) return;
    for (int32_t slot = 0; slot < muster->extent; slot++)
        if (muster->berths[slot].id != PP_NO_BODY && muster->berths[slot].player == ruling->player)
            vacate(muster, slot);
}

static void foresee(pp_muster *muster, const pp_ruling *ruling)
{
    const pp_berth *named = berth_of(muster, ruling->body);
    const pp_id id = ruling->kind == PP_RULING_SPAWN ? free_id(muster) : PP_NO_BODY;
    if (id != PP_NO_BODY)
        stand(
            muster,
            (pp_berth){id, id >> PP_ID_SLOT_BITS, ruling->type, ruling->team, ruling->player, true},
            ruling->at);
    if (named && ruling->kind == PP_RULING_MOVE) stand(muster, *named, ruling->at);
    if (named && ruling->kind == PP_RULING_REMOVE) vacate(muster, pp_id_slot(named->id));
    if (ruling->kind == PP_RULING_TEAM) foresee_change_of_team(muster, ruling);
    for (int32_t slot = 0; ruling->kind == PP_RULING_NEXT_ROUND && slot < muster->extent; slot++)
        vacate(muster, slot);
}

static void copy_world(pp_muster *muster)
{
    for (; muster->extent > 0; muster->berths[muster->extent].generation = 0)
        vacate(muster, --muster->extent);
    const pp_world *world = muster->world;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        muster->berths[slot].generation = body->generation;
        if (body->id != PP_NO_BODY)
            stand(muster,
                  (pp_berth){body->id, body->generation, body->type, body->team, body->player,
                             body->hp > 0},
                  body->motion.at);
    }
    muster->extent = world->body_extent;
    muster->first_free = muster->foreseen = 0;
    muster->surveyed = true;
}

static void survey(pp_muster *muster)
{
    if (!muster->surveyed) copy_world(muster);
    while (muster->foreseen < muster->rulings->count)
        foresee(muster, &muster->rulings->items[muster->foreseen++]);
}

pp_id pp_muster_next_id(pp_muster *muster)
{
    survey(muster);
    return free_id(muster);
}

/// In turns a path starts there. A unit beside it would be penned in by the next to be put down.
static pp_vec2 middle_of_tile(const pp_map *map, pp_vec2 at)
{
    at = pp_onto_map(map, at);
    return (pp_vec2){pp_tile_centre(pp_floor(at.x)), pp_tile_centre(pp_floor(at.y))};
}

/// `slot` is that of a body which is not in its own way, or PP_NONE.
static bool find_room(const pp_muster *muster, int32_t type, int32_t team, int32_t slot,
                      pp_place around, pp_vec3 *at)
{
    if (muster->world->rules->has_turns && team != PP_NONE)
        around.at = middle_of_tile(muster->world->def.level->map, around.at);
    pp_scene scene = muster->new_round ? muster->spawns->fresh : muster->world->scene;
    scene.crowd = &muster->crowd;
    const pp_mover mover = {&scene, &muster->world->rules->units[type], slot};
    const pp_fit fit = pp_place_fit(&mover, around);
    *at = fit.at;
    return fit.kind == PP_FITS || (fit.kind != PP_FIT_OFF_MAP && pp_place_near(&mover, around, at));
}

static void put_down(pp_muster *muster, pp_ruling spawn)
{
    spawn.kind = PP_RULING_SPAWN;
    pp_rulings_add(muster->rulings, spawn);
}

void pp_muster_props(pp_muster *muster)
{
    const pp_map *map = muster->world->def.level->map;
    for (int32_t n = 0; n < map->prop_count && pp_muster_next_id(muster) != PP_NO_BODY; n++) {
        pp_ruling spawn = {.player = PP_NONE, .team = PP_NONE, .squad_place = PP_NONE};
        spawn.type = pp_rules_find_unit(muster->world->rules, map->props[n].type);
        if (spawn.type != PP_NONE) pp_muster_extra(muster, spawn, &map->props[n].place);
    }
}

static const pp_spawn *choose_spawn(pp_muster *muster, const pp_ruling *unit)
{
    if (unit->player != PP_NONE && unit->player == muster->last_player) return muster->last_spawn;
    int32_t count = 0;
    for (int32_t n = 0; n < muster->extent; n++) {
        const pp_berth *other = &muster->berths[n];
        if (other->alive && other->team != PP_NONE && other->team != unit->team)
            muster->enemies[count++] = pp_plan(muster->crowd.members[n].shape.at);
    }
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
        if (find_room(muster, unit->type, unit->team, PP_NONE, spawn->place, &unit->at))
            return true;
        tries++;
    }
    return false;
}

bool pp_muster_unit(pp_muster *muster, pp_ruling spawn, pp_id corpse, const pp_place *place)
{
    survey(muster);
    if (!berth_of(muster, corpse) && free_id(muster) == PP_NO_BODY) return false;
    const bool placed =
        place && find_room(muster, spawn.type, spawn.team, PP_NONE, *place, &spawn.at);
    if (!placed && !find_spawn_with_room(muster, &spawn)) return false;
    if (corpse != PP_NO_BODY)
        pp_rulings_add(muster->rulings, (pp_ruling){.kind = PP_RULING_REMOVE, .body = corpse});
    const pp_map *map = muster->world->def.level->map;
    const pp_vec2 middle = {map->width * PP_HALF, map->height * PP_HALF};
    spawn.aim = pp_angle_of(pp_sub2(middle, pp_plan(spawn.at)));
    put_down(muster, spawn);
    return true;
}

bool pp_muster_extra(pp_muster *muster, pp_ruling spawn, const pp_place *place)
{
    survey(muster);
    const bool fits = place ? find_room(muster, spawn.type, spawn.team, PP_NONE, *place, &spawn.at)
                            : find_spawn_with_room(muster, &spawn);
    if (fits) put_down(muster, spawn);
    return fits;
}

bool pp_muster_move(pp_muster *muster, pp_id body, pp_place place)
{
    survey(muster);
    const pp_berth *berth = berth_of(muster, body);
    if (!berth || !berth->alive) return true;
    pp_ruling move = {.kind = PP_RULING_MOVE, .body = body};
    if (!find_room(muster, berth->type, berth->team, pp_id_slot(body), place, &move.at))
        return false;
    pp_rulings_add(muster->rulings, move);
    return true;
}
