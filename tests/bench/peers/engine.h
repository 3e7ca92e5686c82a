// What a top-down shooter asks of a 2D physics engine. Heights are the game's own business.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct pp_xy {
    float x, y;
} pp_xy;

/// A segment or, with a radius, a circle round `a`.
typedef struct pp_peer_wall {
    pp_xy a, b;
    float radius, bottom, top;
} pp_peer_wall;

typedef struct pp_peer_body {
    /// The engine writes the one and reads the other.
    pp_xy at, velocity;
    float bottom, top;
    int32_t team;
} pp_peer_body;

/// Borrowed for the engine's life.
typedef struct pp_peer_scene {
    pp_peer_wall *walls;
    pp_peer_body *bodies;
    int32_t wall_count, body_count;
    float body_radius, side;
} pp_peer_scene;

typedef struct pp_peer_hit {
    /// Of the ray; above 1 if it met nothing.
    float share;
    pp_xy normal;
    bool is_body;
} pp_peer_hit;

typedef struct pp_engine {
    const char *name;
    void *(*create)(const pp_peer_scene *scene);
    void (*destroy)(void *engine);
    /// Moves the bodies, which slide along walls and each other.
    void (*step)(void *engine, float seconds);
    /// The first wall or enemy of `team` on a level path.
    pp_peer_hit (*shoot)(void *engine, pp_xy from, pp_xy to, float z, int32_t team);
    bool (*is_clear)(void *engine, pp_xy from, pp_xy to, float z);
} pp_engine;

#ifdef __cplusplus
extern "C" {
#endif

extern const pp_engine pp_box2d, pp_chipmunk_tree, pp_chipmunk_fine_hash, pp_chipmunk_coarse_hash;

#ifdef __cplusplus
}
#endif
