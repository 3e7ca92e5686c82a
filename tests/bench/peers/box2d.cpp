#include "tests/bench/peers/engine.h"

#include <box2d/box2d.h>
#include <vector>

namespace
{

b2Vec2 vec(pp_xy at)
{
    return {at.x, at.y};
}

/// Each fixture carries its index in the scene.
void add_fixture(b2Body *body, const b2Shape &shape, int32_t index)
{
    b2FixtureDef def;
    def.shape = &shape;
    def.density = 1;
    def.friction = 0;
    def.userData.pointer = static_cast<uintptr_t>(index);
    body->CreateFixture(&def);
}

void add_walls(b2World &world, const pp_peer_scene &scene)
{
    const b2BodyDef def;
    b2Body *ground = world.CreateBody(&def);
    for (int32_t n = 0; n < scene.wall_count; n++) {
        const pp_peer_wall &wall = scene.walls[n];
        if (wall.radius > 0) {
            b2CircleShape circle;
            circle.m_p = vec(wall.a);
            circle.m_radius = wall.radius;
            add_fixture(ground, circle, n);
        } else {
            b2EdgeShape edge;
            edge.SetTwoSided(vec(wall.a), vec(wall.b));
            add_fixture(ground, edge, n);
        }
    }
}

struct box2d {
    const pp_peer_scene *scene = nullptr;
    /// Sight has a world of its own, so that its rays never visit a body.
    b2World world{b2Vec2_zero}, walls_alone{b2Vec2_zero};
    std::vector<b2Body *> bodies;
};

struct cast final : b2RayCastCallback {
    const pp_peer_scene &scene;
    float z;
    /// Negative for sight, which any wall ends.
    int32_t team;
    pp_peer_hit first{2, {0, 0}, false};

    cast(const pp_peer_scene &within, float height, int32_t of_team)
        : scene(within), z(height), team(of_team)
    {
    }

    float ReportFixture(b2Fixture *fixture, const b2Vec2 & /*point*/, const b2Vec2 &normal,
                        float share) override
    {
        const uintptr_t index = fixture->GetUserData().pointer;
        const bool is_body = fixture->GetBody()->GetType() == b2_dynamicBody;
        if (is_body) {
            const pp_peer_body &body = scene.bodies[index];
            if (body.team == team || z < body.bottom || z > body.top) return -1;
        } else if (z < scene.walls[index].bottom || z > scene.walls[index].top) {
            return -1;
        }
        first = {share, {normal.x, normal.y}, is_body};
        return team < 0 ? 0 : share;
    }
};

void *create(const pp_peer_scene *scene)
{
    auto *engine = new box2d;
    engine->scene = scene;
    // No body moves far enough in a tick to pass a wall, and none is pushed by a force.
    engine->world.SetContinuousPhysics(false);
    engine->world.SetAutoClearForces(false);
    engine->world.SetAllowSleeping(false);
    add_walls(engine->world, *scene);
    add_walls(engine->walls_alone, *scene);
    b2CircleShape circle;
    circle.m_radius = scene->body_radius;
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.fixedRotation = true;
    for (int32_t n = 0; n < scene->body_count; n++) {
        def.position = vec(scene->bodies[n].at);
        engine->bodies.push_back(engine->world.CreateBody(&def));
        add_fixture(engine->bodies.back(), circle, n);
    }
    return engine;
}

void destroy(void *context)
{
    delete static_cast<box2d *>(context);
}

void step(void *context, float seconds)
{
    box2d &engine = *static_cast<box2d *>(context);
    for (size_t n = 0; n < engine.bodies.size(); n++)
        engine.bodies[n]->SetLinearVelocity(vec(engine.scene->bodies[n].velocity));
    engine.world.Step(seconds, 2, 1);
    for (size_t n = 0; n < engine.bodies.size(); n++) {
        const b2Vec2 at = engine.bodies[n]->GetPosition();
        engine.scene->bodies[n].at = {at.x, at.y};
    }
}

pp_peer_hit cast_ray(const b2World &world, pp_xy from, pp_xy to, cast ray)
{
    // Box2D asserts that a ray has a length.
    if ((vec(to) - vec(from)).LengthSquared() > 0) world.RayCast(&ray, vec(from), vec(to));
    return ray.first;
}

pp_peer_hit shoot(void *context, pp_xy from, pp_xy to, float z, int32_t team)
{
    const box2d &engine = *static_cast<box2d *>(context);
    return cast_ray(engine.world, from, to, {*engine.scene, z, team});
}

bool is_clear(void *context, pp_xy from, pp_xy to, float z)
{
    const box2d &engine = *static_cast<box2d *>(context);
    return cast_ray(engine.walls_alone, from, to, {*engine.scene, z, -1}).share > 1;
}

} // namespace

const pp_engine pp_box2d = {"Box2D", create, destroy, step, shoot, is_clear};
