#include "tests/bench/peers/engine.h"

#include <assert.h>
#include <chipmunk/chipmunk.h>
#include <stdlib.h>

/// A team's category is FIRST_TEAM << team.
enum { WALLS = 1, FIRST_TEAM = 2 };

typedef struct chipmunk {
    const pp_peer_scene *scene;
    /// Sight has a space of its own, so that its rays never visit a body.
    cpSpace *space, *walls_alone;
    cpBody **bodies;
    cpShape **shapes;
    int32_t shape_count;
} chipmunk;

static cpVect vect(pp_xy at)
{
    return cpv(at.x, at.y);
}

static void add_shape(chipmunk *engine, cpSpace *space, cpShape *shape, cpBitmask category,
                      void *data)
{
    cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, category, CP_ALL_CATEGORIES));
    cpShapeSetUserData(shape, data);
    engine->shapes[engine->shape_count++] = cpSpaceAddShape(space, shape);
}

static cpSpace *space_of_walls(chipmunk *engine, double cell)
{
    const pp_peer_scene *scene = engine->scene;
    cpSpace *space = cpSpaceNew();
    cpSpaceSetIterations(space, 2);
    cpSpaceSetCollisionSlop(space, 0.01);
    if (cell > 0) cpSpaceUseSpatialHash(space, cell, (int)(4 * pow(scene->side / cell + 1, 2)));
    cpBody *ground = cpSpaceGetStaticBody(space);
    for (pp_peer_wall *wall = scene->walls; wall < scene->walls + scene->wall_count; wall++)
        add_shape(engine, space,
                  wall->radius > 0 ? cpCircleShapeNew(ground, wall->radius, vect(wall->a))
                                   : cpSegmentShapeNew(ground, vect(wall->a), vect(wall->b), 0),
                  WALLS, wall);
    return space;
}

/// Chipmunk moves before it solves, so a velocity set between steps would ignore walls.
static void walk(cpBody *body, cpVect gravity, cpFloat damping, cpFloat seconds)
{
    (void)gravity, (void)damping, (void)seconds;
    cpBodySetVelocity(body, vect(((const pp_peer_body *)cpBodyGetUserData(body))->velocity));
}

/// With `cell` 0 it keeps its tree.
static void *create(const pp_peer_scene *scene, double cell)
{
    chipmunk *engine = calloc(1, sizeof *engine);
    assert(engine);
    engine->scene = scene;
    engine->bodies = calloc(scene->body_count, sizeof(cpBody *));
    engine->shapes = calloc(scene->body_count + 2 * scene->wall_count, sizeof(cpShape *));
    assert(engine->bodies && engine->shapes);
    engine->space = space_of_walls(engine, cell);
    engine->walls_alone = space_of_walls(engine, cell);
    for (int32_t n = 0; n < scene->body_count; n++) {
        pp_peer_body *unit = &scene->bodies[n];
        cpBody *body = engine->bodies[n] = cpSpaceAddBody(engine->space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, vect(unit->at));
        cpBodySetUserData(body, unit);
        cpBodySetVelocityUpdateFunc(body, walk);
        add_shape(engine, engine->space, cpCircleShapeNew(body, scene->body_radius, cpvzero),
                  FIRST_TEAM << unit->team, unit);
    }
    return engine;
}

static void destroy(void *context)
{
    chipmunk *engine = context;
    cpSpaceFree(engine->space);
    cpSpaceFree(engine->walls_alone);
    for (int32_t n = 0; n < engine->shape_count; n++) cpShapeFree(engine->shapes[n]);
    for (int32_t n = 0; n < engine->scene->body_count; n++) cpBodyFree(engine->bodies[n]);
    free(engine->shapes);
    free(engine->bodies);
    free(engine);
}

static void step(void *context, float seconds)
{
    chipmunk *engine = context;
    cpSpaceStep(engine->space, seconds);
    for (int32_t n = 0; n < engine->scene->body_count; n++) {
        const cpVect at = cpBodyGetPosition(engine->bodies[n]);
        engine->scene->bodies[n].at = (pp_xy){(float)at.x, (float)at.y};
    }
}

typedef struct cast {
    float z;
    pp_peer_hit first;
} cast;

static void meet(cpShape *shape, cpVect point, cpVect normal, cpFloat share, void *context)
{
    (void)point;
    cast *ray = context;
    if (share >= ray->first.share) return;
    const bool is_body = cpShapeGetFilter(shape).categories != WALLS;
    const pp_peer_body *body = cpShapeGetUserData(shape);
    const pp_peer_wall *wall = cpShapeGetUserData(shape);
    if (ray->z >= (is_body ? body->bottom : wall->bottom) &&
        ray->z <= (is_body ? body->top : wall->top))
        ray->first = (pp_peer_hit){(float)share, {(float)normal.x, (float)normal.y}, is_body};
}

/// The query for the first shape is the quicker, but knows no heights. The other is run only when
/// the ray passes over or under that shape.
static pp_peer_hit cast_ray(cpSpace *space, pp_xy from, pp_xy to, float z, cpBitmask mask)
{
    const cpShapeFilter filter = {CP_NO_GROUP, CP_ALL_CATEGORIES, mask};
    cast ray = {z, {.share = 2}};
    cpSegmentQueryInfo first;
    cpShape *shape = cpSpaceSegmentQueryFirst(space, vect(from), vect(to), 0, filter, &first);
    if (!shape) return ray.first;
    meet(shape, first.point, first.normal, first.alpha, &ray);
    if (ray.first.share > 1)
        cpSpaceSegmentQuery(space, vect(from), vect(to), 0, filter, meet, &ray);
    return ray.first;
}

static pp_peer_hit shoot(void *context, pp_xy from, pp_xy to, float z, int32_t team)
{
    return cast_ray(((chipmunk *)context)->space, from, to, z, ~(cpBitmask)(FIRST_TEAM << team));
}

static bool is_clear(void *context, pp_xy from, pp_xy to, float z)
{
    return cast_ray(((chipmunk *)context)->walls_alone, from, to, z, WALLS).share > 1;
}

static void *create_with_tree(const pp_peer_scene *scene)
{
    return create(scene, 0);
}

static void *create_with_fine_hash(const pp_peer_scene *scene)
{
    return create(scene, 4);
}

static void *create_with_coarse_hash(const pp_peer_scene *scene)
{
    return create(scene, 8);
}

const pp_engine pp_chipmunk_tree = {"Chipmunk, tree", create_with_tree, destroy, step, shoot,
                                    is_clear};
const pp_engine pp_chipmunk_fine_hash = {
    "Chipmunk, 4-tile hash", create_with_fine_hash, destroy, step, shoot, is_clear};
const pp_engine pp_chipmunk_coarse_hash = {
    "Chipmunk, 8-tile hash", create_with_coarse_hash, destroy, step, shoot, is_clear};
