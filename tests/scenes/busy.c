#include "tests/scenes/busy.h"

#include "common/base/hash.h"
#include "tests/scenes/random_maps.h"

enum { SIDE = 64, PLAYERS = 8, BODIES = 28, ROUND_TICKS = 2500 };

static void lay_out(pp_stage *stage, pp_random *random)
{
    pp_map *map = &stage->map;
    map->modifiers[map->modifier_count++] = (pp_modifier){"mud", PP_HALF, 0, PP_WHOLE * 3 / 10};
    map->modifiers[map->modifier_count++] = (pp_modifier){"lava", PP_ONE, 25 * PP_ONE, 0};
    map->materials[map->material_count++] = (pp_material){"rock", pp_default_wall_traits()};
    map->materials[0].traits.surface = PP_SURFACE_ROUGH;
    map->terrain = 0;
    pp_add_random_terrain(stage, random, 130, true);
    for (int32_t n = 0; n < map->tile_count; n += 4) map->tiles[n].modifier = n / 4 % 2;
    pp_add_random_walls(stage, random, 110);
    // A tile that no path reaches, so that searches for it are long.
    pp_stage_tiles(stage, (pp_rect){0, 0, 1, 1}, 20 * PP_ONE);
}

enum { PINNED_KIND_COUNT = PP_WEAPON_SECTOR + 1 };

static pp_weapon *add_weapon(pp_stage *stage, pp_weapon_kind kind, int32_t damage, int32_t count)
{
    pp_weapon *weapon = pp_stage_weapon(stage, kind);
    weapon->damage = damage;
    weapon->count = count;
    weapon->fan = (count - 1) * 12 * PP_ONE;
    weapon->spread = 2 * PP_ONE;
    weapon->impulse = 150 * PP_ONE;
    weapon->cooldown_us = 400000;
    return weapon;
}

/// A kind after the sector gets its defaults, if it is among the first `kind_count`.
static void arm(pp_stage *stage, int32_t kind_count)
{
    static pp_zone zones[] = {{"shaft", PP_HALF, 5}, {"head", PP_ONE, 45}};
    add_weapon(stage, PP_WEAPON_BULLET, 20, 1)->ballistics.muzzle =
        (pp_vec3){PP_HALF, PP_ONE / 4, PP_ONE};
    add_weapon(stage, PP_WEAPON_BULLET, 8, 5)->ballistics.gravity = 9 * PP_ONE;
    pp_weapon *laser = add_weapon(stage, PP_WEAPON_HITSCAN, 6, 1);
    laser->ballistics.pulses = 5;
    laser->ballistics.duration_us = 500000;
    pp_blade *sword = &add_weapon(stage, PP_WEAPON_SLASH, 30, 3)->blade;
    sword->ends[0].z = PP_HALF;
    sword->speed = 9 * PP_ONE;
    sword->drag = 4 * PP_ONE;
    sword->grow = 2 * PP_ONE;
    pp_blade *axe = &add_weapon(stage, PP_WEAPON_SLASH, 30, 1)->blade;
    axe->ends[0] = (pp_vec3){0, -PP_ONE / 4, PP_ONE};
    axe->ends[1] = (pp_vec3){0, -2 * PP_ONE, PP_ONE};
    axe->spin = 720 * PP_ONE;
    axe->zones = zones;
    axe->zone_count = 2;
    for (int32_t sort = PP_SORT_DISTANCE; sort <= PP_SORT_LAST; sort++) {
        pp_swing *swing = &add_weapon(stage, PP_WEAPON_SECTOR, 15, 1)->swing;
        *swing = (pp_swing){PP_HALF,      3 * PP_ONE,   120 * PP_ONE,
                            sort % 2 * 7, 1 + sort / 2, (pp_sort)sort};
    }
    for (int32_t kind = PINNED_KIND_COUNT; kind < kind_count; kind++)
        add_weapon(stage, (pp_weapon_kind)kind, 15, 1);
}

static pp_stage *furnish(uint64_t seed, pp_movement movement, int32_t kind_count)
{
    pp_random random = {seed};
    pp_stage *stage = pp_stage_create(SIDE, SIDE);
    lay_out(stage, &random);
    pp_unit_type *scout = pp_stage_unit_type(stage);
    scout->jump_curve = PP_JUMP_EASE;
    scout->fov = 120 * PP_ONE;
    scout->speed = 6 * PP_ONE;
    pp_stage_unit_type(stage)->radius = PP_FIXED(7, 10);
    arm(stage, kind_count);
    pp_unit_type *ball = pp_stage_unit_type(stage);
    ball->height = ball->eye = PP_FIXED(4, 10);
    ball->mass = 10 * PP_ONE;
    ball->friction = PP_ONE;
    ball->bounce = PP_WHOLE * 9 / 10;
    stage->rules.movement = movement;
    stage->rules.friendly_fire = seed % 2;
    stage->def.seed = seed;
    return stage;
}

pp_stage *pp_busy_create(uint64_t seed, pp_movement movement)
{
    pp_stage *stage = furnish(seed, movement, PP_WEAPON_KIND_COUNT);
    pp_stage_open(stage);
    return stage;
}

pp_stage *pp_busy_create_as_pinned(uint64_t seed, pp_movement movement)
{
    pp_stage *stage = furnish(seed, movement, PINNED_KIND_COUNT);
    pp_stage_open(stage);
    return stage;
}

pp_stage *pp_busy_create_in_turns(uint64_t seed, pp_movement movement, pp_turn_order order)
{
    pp_stage *stage = furnish(seed, movement, PP_WEAPON_KIND_COUNT);
    stage->rules.has_turns = true;
    stage->rules.turns = (pp_turn_rules){order, 4000000, 1000000, 3, 500000, 1};
    for (int32_t type = 0; type < stage->rules.unit_count; type++)
        stage->rules.units[type].initiative = type % 2;
    stage->rules.weapons[1].action_points = 2;
    pp_stage_open(stage);
    return stage;
}

static void publish(pp_stage *stage, pp_random *random)
{
    static const char *const keys[] = {"a", "b", "status"};
    static const char *const values[] = {
        "", "1",
        "\"Long enough that it takes more than one ruling to carry it, with an \xc3\xa4\""};
    pp_entry entry = {.team = pp_random_between(random, PP_NONE, 1)};
    entry.key = keys[pp_random_between(random, 0, 2)];
    entry.value = values[pp_random_between(random, 0, 2)];
    pp_stage_publish(stage, entry);
}

static void intervene(pp_stage *stage, pp_random *random)
{
    const pp_world *world = stage->world;
    const pp_body *body = &world->bodies[pp_random_between(random, 0, world->body_extent - 1)];
    pp_ruling ruling = {.body = body->id, .open = pp_random_chance(random, 50)};
    ruling.kind = (pp_ruling_kind)pp_random_between(random, PP_RULING_MOVE, PP_RULING_DOOR);
    ruling.attacker = world->bodies[0].id;
    ruling.points = pp_random_between(random, 1, 40);
    ruling.weapon = pp_random_between(random, 0, stage->rules.weapon_count - 1);
    ruling.wall = pp_random_between(random, 0, stage->map.wall_count - 1);
    ruling.push = pp_along2(pp_direction_of(pp_random_heading(random)), 5 * PP_ONE);
    if (ruling.kind != PP_RULING_MOVE || pp_stage_find_room(stage, random, body->type, &ruling.at))
        *pp_stage_ruling(stage, ruling.kind) = ruling;
}

static void referee(pp_stage *stage, pp_random *random)
{
    const pp_world *world = stage->world;
    if (world->tick % ROUND_TICKS == ROUND_TICKS - 40)
        pp_stage_ruling(stage, PP_RULING_END_ROUND)->team = 1;
    if (world->tick % ROUND_TICKS == ROUND_TICKS - 1) pp_stage_ruling(stage, PP_RULING_NEXT_ROUND);
    const int32_t player = pp_random_between(random, 0, PLAYERS - 1);
    if (!world->players[player].present || world->tick % 400 == 0) {
        pp_ruling *seat = pp_stage_ruling(stage, world->players[player].present ? PP_RULING_LEAVE
                                                                                : PP_RULING_JOIN);
        *seat = (pp_ruling){
            .kind = seat->kind, .player = player, .team = player % 2, .name = "pl\xc3\xa4yer"};
    }
    const int32_t wall = pp_random_between(random, 0, stage->map.wall_count - 1);
    *pp_stage_ruling(stage, PP_RULING_INFORM) =
        (pp_ruling){.kind = PP_RULING_INFORM,
                    .team = player % 2,
                    .wall = wall,
                    .open = pp_wall_is_clear(world->walls[wall])};
    int32_t bodies = 0;
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        bodies += body->id != PP_NO_BODY;
        if (body->id == PP_NO_BODY || body->hp > 0 || world->tick - body->death_tick < 30) continue;
        pp_stage_ruling(stage, PP_RULING_REMOVE)->body = body->id;
        *pp_stage_ruling(stage, PP_RULING_SCORE) =
            (pp_ruling){.kind = PP_RULING_SCORE, .team = body->killer.team, .points = 1};
    }
    pp_ruling spawn = {.kind = PP_RULING_SPAWN, .player = player, .team = player % 2};
    spawn.type = pp_random_between(random, 0, stage->rules.unit_count - 1);
    if (bodies < BODIES && pp_stage_find_room(stage, random, spawn.type, &spawn.at))
        *pp_stage_ruling(stage, PP_RULING_SPAWN) = spawn;
}

/// The nearest body that it sees, or itself.
static const pp_body *target_of(const pp_world *world, const pp_body *body)
{
    const pp_looker viewer = pp_body_looker(world, body);
    const pp_body *target = body;
    int64_t least = INT64_MAX;
    for (const pp_body *other = world->bodies; other < world->bodies + world->body_extent;
         other++) {
        if (other == body || !pp_body_is_alive(other)) continue;
        const pp_looker seen = pp_body_looker(world, other);
        const int64_t distance = pp_distance_squared(pp_plan(seen.at), pp_plan(viewer.at));
        if (distance >= least || !pp_sees(&world->scene, &viewer, &seen)) continue;
        target = other;
        least = distance;
    }
    return target;
}

static void command(pp_stage *stage, pp_random *random, const pp_body *body)
{
    static const uint32_t choices[] = {PP_ORDER_MOVE, PP_ORDER_GOTO, PP_ORDER_JUMP, PP_ORDER_USE,
                                       PP_ORDER_FIRE, PP_ORDER_FIRE, PP_ORDER_FIRE, PP_ORDER_FIRE};
    const pp_vec3 target = target_of(stage->world, body)->motion.at;
    uint32_t part = choices[pp_random_between(random, 0, PP_COUNT_OF(choices) - 1)];
    // A third of them are left to finish their paths.
    const bool busy = stage->world->routes[pp_id_slot(body->id)].stage != PP_ROUTE_IDLE;
    if (busy && body->birth % 3 == 0 && (part & (PP_ORDER_MOVE | PP_ORDER_GOTO))) part = 0;
    pp_order *order = pp_stage_order(stage, body, part | PP_ORDER_AIM | PP_ORDER_PITCH);
    order->aim = pp_angle_of(pp_sub2(pp_plan(target), pp_plan(body->motion.at)));
    order->pitch = (pp_angle)pp_random_between(random, -(1 << 26), 1 << 26);
    order->move =
        pp_direction_of(pp_random_chance(random, 50) ? order->aim : pp_random_heading(random));
    order->weapon = pp_random_between(random, 0, stage->rules.weapon_count - 1);
    order->rewind_ticks = pp_random_between(random, -10, 14);
    if (pp_random_chance(random, 5)) return;
    order->goal_i = pp_floor(target.x) + pp_random_between(random, -2, 2);
    order->goal_j = pp_floor(target.y) + pp_random_between(random, -2, 2);
}

static void command_in_turn(pp_stage *stage, pp_random *random, const pp_body *body)
{
    static const uint32_t choices[] = {PP_ORDER_GOTO, PP_ORDER_GOTO,      PP_ORDER_FIRE,
                                       PP_ORDER_USE,  PP_ORDER_OVERWATCH, PP_ORDER_OVERWATCH};
    const pp_vec3 at = body->motion.at, target = target_of(stage->world, body)->motion.at;
    uint32_t parts = choices[pp_random_between(random, 0, PP_COUNT_OF(choices) - 1)];
    if (pp_random_chance(random, 3)) parts |= PP_ORDER_END_TURN;
    pp_order *order = pp_stage_order(stage, body, parts | PP_ORDER_AIM);
    order->aim = pp_angle_of(pp_sub2(pp_plan(target), pp_plan(at)));
    order->weapon = pp_random_between(random, 0, stage->rules.weapon_count - 1);
    order->watch_weapon = pp_random_between(random, 0, 3);
    order->goal_i = pp_floor(at.x) + pp_random_between(random, -4, 4);
    order->goal_j = pp_floor(at.y) + pp_random_between(random, -4, 4);
}

static void play_in_turns(pp_stage *stage, pp_random *random)
{
    const pp_world *world = stage->world;
    const int32_t player = pp_random_between(random, 0, PLAYERS - 2);
    *pp_stage_ruling(stage, PP_RULING_READY) =
        (pp_ruling){.kind = PP_RULING_READY, .player = player, .open = true};
    if (world->tick % 97 == 96 && world->body_extent > 0) intervene(stage, random);
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        const bool due = body->allowance.active && world->turn.waiting_count < 3;
        if (body->id != PP_NO_BODY && pp_random_chance(random, due ? 20 : world->tick % 8 == 0))
            command_in_turn(stage, random, body);
    }
}

void pp_busy_step(pp_stage *stage)
{
    const pp_world *world = stage->world;
    pp_random random = {pp_hash_add(world->def.seed, world->tick)};
    referee(stage, &random);
    if (stage->rules.has_turns) {
        play_in_turns(stage, &random);
        pp_stage_step(stage);
        return;
    }
    if (world->tick % 7 == 6 && world->body_extent > 0) intervene(stage, &random);
    if (world->tick % 50 == 0) publish(stage, &random);
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (body->id != PP_NO_BODY && pp_random_chance(&random, 6)) command(stage, &random, body);
    pp_stage_step(stage);
}
