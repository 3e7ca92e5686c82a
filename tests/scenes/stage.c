#include "tests/scenes/stage.h"

#include "common/space/placement.h"

#include <assert.h>
#include <string.h>

static void grow_events(pp_events *events, void *arena)
{
    pp_event *items = PP_ARENA_NEW(arena, pp_event, 2 * (size_t)events->capacity);
    assert(items);
    memcpy(items, events->items, (size_t)events->count * sizeof *items);
    events->items = items;
    events->capacity *= 2;
}

pp_stage *pp_stage_create(int32_t width, int32_t height)
{
    pp_arena arena = {0};
    pp_stage *stage = PP_ARENA_NEW(&arena, pp_stage, 1);
    assert(stage);
    stage->map = pp_default_map(width, height);
    stage->map.walls = PP_ARENA_NEW(&arena, pp_wall, PP_STAGE_ITEMS);
    stage->map.tiles = PP_ARENA_NEW(&arena, pp_tile_patch, PP_STAGE_ITEMS);
    stage->map.platforms = PP_ARENA_NEW(&arena, pp_platform, PP_STAGE_ITEMS);
    stage->map.modifiers = PP_ARENA_NEW(&arena, pp_modifier, PP_STAGE_KINDS);
    stage->map.materials = PP_ARENA_NEW(&arena, pp_material, PP_STAGE_KINDS);
    stage->rules = pp_default_rules();
    stage->rules.units = PP_ARENA_NEW(&arena, pp_unit_type, PP_STAGE_KINDS);
    stage->rules.weapons = PP_ARENA_NEW(&arena, pp_weapon, PP_STAGE_KINDS);
    stage->def = (pp_world_def){&stage->level, 1, 64, 1024};
    stage->events = (pp_events){.items = PP_ARENA_NEW(&arena, pp_event, 64),
                                .capacity = 64,
                                .make_room = grow_events,
                                .context = &stage->arena};
    stage->orders = PP_ARENA_NEW(&arena, pp_order, PP_STAGE_ITEMS);
    stage->rulings = PP_ARENA_NEW(&arena, pp_ruling, PP_STAGE_ITEMS);
    assert(!arena.failed);
    stage->arena = arena;
    pp_stage_unit_type(stage);
    return stage;
}

void pp_stage_destroy(pp_stage *stage)
{
    pp_arena arena = stage->arena;
    pp_arena_free(&arena);
}

pp_wall *pp_stage_circle(pp_stage *stage, pp_vec2 centre, pp_fixed radius)
{
    assert(stage->map.wall_count < PP_STAGE_ITEMS);
    pp_wall *wall = &stage->map.walls[stage->map.wall_count++];
    *wall = (pp_wall){.id = "wall",
                      .material = PP_NONE,
                      .traits = pp_default_wall_traits(),
                      .centre = centre,
                      .radius = radius};
    return wall;
}

pp_wall *pp_stage_polyline(pp_stage *stage, const pp_vec2 *points, int32_t count)
{
    pp_wall *wall = pp_stage_circle(stage, (pp_vec2){0, 0}, 0);
    wall->points = PP_ARENA_NEW(&stage->arena, pp_vec2, count);
    assert(wall->points);
    memcpy(wall->points, points, (size_t)count * sizeof *points);
    wall->point_count = count;
    return wall;
}

pp_wall *pp_stage_wall(pp_stage *stage, pp_vec2 a, pp_vec2 b)
{
    return pp_stage_polyline(stage, (pp_vec2[]){a, b}, 2);
}

pp_tile_patch *pp_stage_tiles(pp_stage *stage, pp_rect area, pp_fixed height)
{
    assert(stage->map.tile_count < PP_STAGE_ITEMS);
    pp_tile_patch *patch = &stage->map.tiles[stage->map.tile_count++];
    *patch = (pp_tile_patch){.area = area, .height = height, .cost = PP_ONE, .modifier = PP_NONE};
    return patch;
}

pp_platform *pp_stage_platform(pp_stage *stage, pp_rect area, pp_fixed bottom, pp_fixed top)
{
    assert(stage->map.platform_count < PP_STAGE_ITEMS);
    pp_platform *platform = &stage->map.platforms[stage->map.platform_count++];
    *platform = (pp_platform){
        .area = area, .bottom = bottom, .top = top, .cost = PP_ONE, .modifier = PP_NONE};
    return platform;
}

pp_unit_type *pp_stage_unit_type(pp_stage *stage)
{
    assert(stage->rules.unit_count < PP_STAGE_KINDS);
    pp_unit_type *type = &stage->rules.units[stage->rules.unit_count++];
    *type = pp_default_unit_type();
    return type;
}

pp_weapon *pp_stage_weapon(pp_stage *stage, pp_weapon_kind kind)
{
    pp_rules *rules = &stage->rules;
    assert(rules->weapon_count < PP_STAGE_KINDS);
    for (pp_unit_type *type = rules->units; type < rules->units + rules->unit_count; type++)
        type->weapons[type->weapon_count++] = rules->weapon_count;
    rules->weapons[rules->weapon_count] = pp_default_weapon(kind);
    return &rules->weapons[rules->weapon_count++];
}

void pp_stage_open(pp_stage *stage)
{
    pp_error error;
    const bool built =
        pp_level_build(&stage->level, &stage->map, &stage->rules, &stage->arena, &error);
    assert(built);
    stage->world = pp_world_create(&stage->def, &stage->arena);
    assert(stage->world);
}

pp_ruling *pp_stage_ruling(pp_stage *stage, pp_ruling_kind kind)
{
    assert(stage->ruling_count < PP_STAGE_ITEMS);
    pp_ruling *ruling = &stage->rulings[stage->ruling_count++];
    *ruling = (pp_ruling){.kind = kind, .player = PP_NONE, .team = PP_NONE};
    return ruling;
}

pp_order *pp_stage_order(pp_stage *stage, const pp_body *body, uint32_t parts)
{
    assert(stage->order_count < PP_STAGE_ITEMS);
    pp_order *order = &stage->orders[stage->order_count++];
    *order = (pp_order){.body = body->id, .parts = parts};
    return order;
}

void pp_stage_step(pp_stage *stage)
{
    stage->input =
        (pp_input){stage->rulings, stage->orders, stage->ruling_count, stage->order_count};
    pp_world_step(stage->world, &stage->input, &stage->events);
    stage->order_count = stage->ruling_count = 0;
    for (int32_t n = 0; n < stage->events.count; n++) {
        const pp_event *event = &stage->events.items[n];
        stage->seen[event->kind]++;
        stage->refused[event->reason] += event->kind == PP_EVENT_REFUSED;
    }
}

void pp_stage_run(pp_stage *stage, int32_t ticks)
{
    for (; ticks > 0; ticks--) pp_stage_step(stage);
}

const pp_body *pp_stage_spawn_at(pp_stage *stage, int32_t type, int32_t team, pp_vec3 at)
{
    pp_ruling *spawn = pp_stage_ruling(stage, PP_RULING_SPAWN);
    spawn->type = type;
    spawn->team = team;
    spawn->at = at;
    pp_stage_step(stage);
    const pp_event *event = pp_stage_event(stage, PP_EVENT_SPAWN);
    return event ? pp_world_body(stage->world, event->unit) : NULL;
}

static pp_fit fit_of(const pp_stage *stage, int32_t type, pp_place place)
{
    return pp_place_fit(&(pp_mover){&stage->world->scene, &stage->rules.units[type], PP_NONE},
                        place);
}

const pp_body *pp_stage_spawn(pp_stage *stage, int32_t type, int32_t team, pp_vec2 at)
{
    return pp_stage_spawn_at(stage, type, team, fit_of(stage, type, (pp_place){.at = at}).at);
}

void pp_stage_fire(pp_stage *stage, const pp_body *body, int32_t weapon, pp_angle aim)
{
    pp_order *order = pp_stage_order(stage, body, PP_ORDER_AIM | PP_ORDER_FIRE);
    order->aim = aim;
    order->weapon = weapon;
    pp_stage_step(stage);
}

const pp_event *pp_stage_event(const pp_stage *stage, pp_event_kind kind)
{
    for (int32_t n = 0; n < stage->events.count; n++)
        if (stage->events.items[n].kind == kind) return &stage->events.items[n];
    return NULL;
}

bool pp_stage_find_room(const pp_stage *stage, pp_random *random, int32_t type, pp_vec3 *at)
{
    for (int tries = 0; tries < 100; tries++) {
        const pp_fixed x = pp_random_between(random, 0, stage->map.width * PP_ONE - 1);
        const pp_fixed y = pp_random_between(random, 0, stage->map.height * PP_ONE - 1);
        const pp_fit fit = fit_of(stage, type, (pp_place){.at = {x, y}});
        *at = fit.at;
        if (fit.kind == PP_FITS && !fit.over_void) return true;
    }
    return false;
}

void pp_stage_publish(pp_stage *stage, pp_entry entry)
{
    stage->ruling_count += pp_rulings_of_entry(entry, &stage->rulings[stage->ruling_count]);
}
