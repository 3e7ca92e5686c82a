#include "tests/bench/peers/game.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

typedef struct unit {
    pp_angle aim;
    float rise;
    bool airborne;
    int32_t cooldown, spotter;
} unit;

typedef struct bullet {
    pp_xy at, heading;
    float z, range_left;
    int32_t team, ricochets_left, spotters[2];
} bullet;

/// A team's eyes, side by side for a quick scan.
typedef struct eyes {
    pp_xy *at;
    int32_t count;
} eyes;

struct pp_peer_game {
    const pp_engine *engine;
    void *physics;
    const pp_rules *rules;
    pp_peer_scene scene;
    unit *units;
    bullet *bullets;
    int32_t bullet_count, max_bullets;
    eyes teams[2];
    float tick_seconds, sight_squared;
    pp_game_totals totals;
    pp_arena arena;
};

static float tiles(pp_fixed length)
{
    return (float)length / PP_ONE;
}

static pp_xy xy_of(pp_vec2 v)
{
    return (pp_xy){tiles(v.x), tiles(v.y)};
}

static pp_xy along(pp_xy from, pp_xy by, float times)
{
    return (pp_xy){from.x + by.x * times, from.y + by.y * times};
}

static float distance_squared(pp_xy a, pp_xy b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static void copy_walls(pp_peer_scene *scene, const pp_map *map)
{
    for (int32_t n = 0; n < map->wall_count; n++) {
        const pp_wall *wall = &map->walls[n];
        assert(wall->point_count <= 2);
        scene->walls[n] = (pp_peer_wall){.a = xy_of(wall->points ? wall->points[0] : wall->centre),
                                         .b = xy_of(wall->points ? wall->points[1] : wall->centre),
                                         .radius = tiles(wall->radius),
                                         .bottom = tiles(wall->traits.bottom),
                                         .top = tiles(wall->traits.top)};
    }
}

static void copy_bodies(pp_peer_game *game, const pp_world *world)
{
    const pp_unit_type *type = game->rules->units;
    for (int32_t n = 0; n < world->body_extent; n++) {
        const pp_body *body = &world->bodies[n];
        const pp_motion *motion = &body->motion;
        game->scene.bodies[n] = (pp_peer_body){
            xy_of(pp_plan(motion->at)), along((pp_xy){0, 0}, xy_of(body->move), tiles(type->speed)),
            tiles(motion->at.z), tiles(motion->at.z + type->height), body->team};
        game->units[n] =
            (unit){body->aim, tiles(motion->rise), !motion->grounded, body->cooldowns[0], PP_NONE};
    }
}

static void copy_bullets(pp_peer_game *game, const pp_world *world)
{
    const pp_ballistics *ballistics = &game->rules->weapons->ballistics;
    for (const pp_bullet *it = world->bullets; it < world->bullets + world->bullet_count; it++)
        game->bullets[game->bullet_count++] =
            (bullet){.at = xy_of(pp_plan(it->at)),
                     .heading = xy_of(pp_along2(pp_direction2(pp_plan(it->velocity)), PP_ONE)),
                     .z = tiles(it->at.z),
                     .range_left = tiles(ballistics->range - it->travelled),
                     .team = it->shot.by.team,
                     .ricochets_left = ballistics->ricochets - it->ricochets,
                     .spotters = {PP_NONE, PP_NONE}};
}

pp_peer_game *pp_peer_game_create(const pp_engine *engine, const pp_world *world)
{
    const pp_map *map = world->def.level->map;
    const pp_unit_type *type = world->rules->units;
    const int32_t count = world->body_extent;
    pp_arena arena = {0};
    pp_peer_game *game = PP_ARENA_NEW(&arena, pp_peer_game, 1);
    assert(game);
    *game = (pp_peer_game){.engine = engine,
                           .rules = world->rules,
                           .scene = {.wall_count = map->wall_count,
                                     .body_count = count,
                                     .body_radius = tiles(type->radius),
                                     .side = (float)map->width},
                           .max_bullets = world->def.max_shots,
                           .tick_seconds = 1 / (float)world->rules->tick_rate,
                           .sight_squared = tiles(type->sight) * tiles(type->sight)};
    game->scene.walls = PP_ARENA_NEW(&arena, pp_peer_wall, map->wall_count);
    game->scene.bodies = PP_ARENA_NEW(&arena, pp_peer_body, count);
    game->units = PP_ARENA_NEW(&arena, unit, count);
    game->bullets = PP_ARENA_NEW(&arena, bullet, game->max_bullets);
    for (int team = 0; team < 2; team++) game->teams[team].at = PP_ARENA_NEW(&arena, pp_xy, count);
    assert(!arena.failed);
    game->arena = arena;
    copy_walls(&game->scene, map);
    copy_bodies(game, world);
    copy_bullets(game, world);
    game->physics = engine->create(&game->scene);
    return game;
}

void pp_peer_game_destroy(pp_peer_game *game)
{
    game->engine->destroy(game->physics);
    pp_arena arena = game->arena;
    pp_arena_free(&arena);
}

static void obey(const pp_peer_game *game, unit *it, pp_peer_body *body, const pp_order *order)
{
    const pp_unit_type *type = game->rules->units;
    const float gravity = tiles(game->rules->gravity), seconds = game->tick_seconds;
    if (order->parts & PP_ORDER_MOVE)
        body->velocity = along((pp_xy){0, 0}, xy_of(order->move), tiles(type->speed));
    if (order->parts & PP_ORDER_AIM) it->aim = order->aim;
    if (order->parts & PP_ORDER_JUMP && !it->airborne) {
        it->airborne = true;
        it->rise = sqrtf(2 * gravity * tiles(type->jump));
    }
    if (!it->airborne) return;
    body->bottom = fmaxf(body->bottom + (it->rise - gravity * seconds / 2) * seconds, 0);
    body->top = body->bottom + tiles(type->height);
    it->rise -= gravity * seconds;
    it->airborne = body->bottom > 0;
}

static void fire(pp_peer_game *game, unit *it, const pp_peer_body *body)
{
    const pp_weapon *rifle = game->rules->weapons;
    const float heading = (float)it->aim * (float)(M_PI / PP_HALF_TURN);
    assert(game->bullet_count < game->max_bullets);
    it->cooldown = (int32_t)pp_ticks_of(rifle->cooldown_us, game->rules->tick_rate);
    game->bullets[game->bullet_count++] =
        (bullet){.at = body->at,
                 .heading = {cosf(heading), sinf(heading)},
                 .z = body->bottom + tiles(rifle->ballistics.muzzle.z),
                 .range_left = tiles(rifle->ballistics.range),
                 .team = body->team,
                 .ricochets_left = rifle->ballistics.ricochets,
                 .spotters = {PP_NONE, PP_NONE}};
    game->totals.shots++;
}

/// Returns whether it is still flying.
static bool fly(pp_peer_game *game, bullet *it, float length)
{
    for (length = fminf(length, it->range_left);;) {
        const pp_xy to = along(it->at, it->heading, length);
        const pp_peer_hit hit = game->engine->shoot(game->physics, it->at, to, it->z, it->team);
        if (hit.share > 1) {
            it->at = to;
            it->range_left -= length;
            return it->range_left > 0;
        }
        game->totals.hits += hit.is_body;
        if (hit.is_body || it->ricochets_left-- == 0) return false;
        game->totals.ricochets++;
        it->at = along(along(it->at, it->heading, length * hit.share), hit.normal, 0.001F);
        it->heading = along(it->heading, hit.normal,
                            -2 * (it->heading.x * hit.normal.x + it->heading.y * hit.normal.y));
        it->range_left -= length * hit.share;
        length -= length * hit.share;
    }
}

void pp_peer_game_step(pp_peer_game *game, const pp_order *orders)
{
    pp_peer_body *bodies = game->scene.bodies;
    // The eyes are gathered anew for each look, so until then they can hold where bodies were.
    pp_xy *before = game->teams[0].at;
    for (int32_t n = 0; n < game->scene.body_count; n++) {
        obey(game, &game->units[n], &bodies[n], &orders[n]);
        before[n] = bodies[n].at;
    }
    game->engine->step(game->physics, game->tick_seconds);
    for (int32_t n = 0; n < game->scene.body_count; n++) {
        unit *it = &game->units[n];
        game->totals.tiles_walked += sqrtf(distance_squared(before[n], bodies[n].at));
        if (orders[n].parts & PP_ORDER_FIRE && it->cooldown == 0) fire(game, it, &bodies[n]);
        it->cooldown -= it->cooldown > 0;
    }
    const float length = tiles(game->rules->weapons->ballistics.speed) * game->tick_seconds;
    for (int32_t n = 0; n < game->bullet_count;)
        if (fly(game, &game->bullets[n], length))
            n++;
        else
            game->bullets[n] = game->bullets[--game->bullet_count];
}

typedef struct target {
    pp_xy at;
    float z;
    /// A body is also seen by a line between either pair of shoulders.
    bool has_shoulders;
} target;

static bool sees(const pp_peer_game *game, pp_xy eye, target it)
{
    const float apart = distance_squared(eye, it.at);
    if (apart > game->sight_squared) return false;
    if (game->engine->is_clear(game->physics, eye, it.at, it.z)) return true;
    if (!it.has_shoulders) return false;
    const pp_xy right = {eye.y - it.at.y, it.at.x - eye.x};
    const float out = 0.9F * game->scene.body_radius / sqrtf(apart);
    return game->engine->is_clear(game->physics, along(eye, right, out), along(it.at, right, out),
                                  it.z) ||
           game->engine->is_clear(game->physics, along(eye, right, -out), along(it.at, right, -out),
                                  it.z);
}

static int32_t nearest_eye(const eyes *team, pp_xy at)
{
    int32_t nearest = 0;
    float least = INFINITY;
    for (int32_t n = 0; n < team->count; n++) {
        const float apart = distance_squared(team->at[n], at);
        if (apart >= least) continue;
        least = apart;
        nearest = n;
    }
    return nearest;
}

/// Asks whoever saw it last, then the nearest, then the rest; so most things cost one ray.
static bool team_sees(const pp_peer_game *game, const eyes *team, target it, int32_t *spotter)
{
    const int32_t last = *spotter;
    if (last != PP_NONE && sees(game, team->at[last], it)) return true;
    const int32_t nearest = *spotter = nearest_eye(team, it.at);
    if (nearest != last && sees(game, team->at[nearest], it)) return true;
    for (*spotter = team->count - 1; *spotter >= 0; --*spotter)
        if (*spotter != last && *spotter != nearest && sees(game, team->at[*spotter], it))
            return true;
    return false;
}

void pp_peer_game_look(pp_peer_game *game)
{
    const pp_peer_body *bodies = game->scene.bodies;
    const float eye = tiles(game->rules->units->eye);
    game->teams[0].count = game->teams[1].count = 0;
    for (int32_t n = 0; n < game->scene.body_count; n++) {
        eyes *team = &game->teams[bodies[n].team];
        team->at[team->count++] = bodies[n].at;
    }
    for (int32_t n = 0; n < game->scene.body_count; n++)
        game->totals.enemies_seen += team_sees(game, &game->teams[1 - bodies[n].team],
                                               (target){bodies[n].at, bodies[n].bottom + eye, true},
                                               &game->units[n].spotter);
    for (bullet *it = game->bullets; it < game->bullets + game->bullet_count; it++)
        for (int team = 0; team < 2; team++)
            game->totals.bullets_seen += team_sees(
                game, &game->teams[team], (target){it->at, it->z, false}, &it->spotters[team]);
}

pp_game_totals pp_peer_game_totals(const pp_peer_game *game)
{
    return game->totals;
}
