// A map, rules and world put together in code, for tests and benchmarks. It needs only the
// simulation, so it also runs on the CPUs that the other libraries are not built for.
#pragma once

#include "server/sim/world.h"
#include "tests/support/random.h"

/// A decimal constant in 16.16.
#define PP_TILES(value) ((pp_fixed)((value)*PP_ONE + ((value) < 0 ? -0.5 : 0.5)))
#define PP_AT(x, y) ((pp_vec2){PP_TILES(x), PP_TILES(y)})
#define PP_DEGREES(value) pp_angle_from_degrees(PP_TILES(value))

enum { PP_STAGE_ITEMS = 8192, PP_STAGE_KINDS = 16 };

typedef struct pp_stage {
    pp_arena arena;
    pp_map map;
    pp_rules rules;
    pp_level level;
    /// Set before `pp_stage_open`.
    pp_world_def def;
    pp_world *world;
    pp_events events;
    pp_order *orders;
    pp_ruling *rulings;
    int32_t order_count, ruling_count;
    /// What the last step was given, until the next is added to.
    pp_input input;
    /// Events of each kind, and refusals of each reason, since it opened.
    int64_t seen[PP_EVENT_KIND_COUNT], refused[PP_REFUSAL_COUNT];
} pp_stage;

/// Flat floor, default rules and one default unit type. Aborts when out of memory.
pp_stage *pp_stage_create(int32_t width, int32_t height);
void pp_stage_destroy(pp_stage *stage);

// Each adds a default item, to be changed until the stage opens.
pp_wall *pp_stage_polyline(pp_stage *stage, const pp_vec2 *points, int32_t count);
pp_wall *pp_stage_wall(pp_stage *stage, pp_vec2 a, pp_vec2 b);
pp_wall *pp_stage_circle(pp_stage *stage, pp_vec2 centre, pp_fixed radius);
pp_tile_patch *pp_stage_tiles(pp_stage *stage, pp_rect area, pp_fixed height);
pp_platform *pp_stage_platform(pp_stage *stage, pp_rect area, pp_fixed bottom, pp_fixed top);
pp_unit_type *pp_stage_unit_type(pp_stage *stage);
/// Given to every unit type that there is so far.
pp_weapon *pp_stage_weapon(pp_stage *stage, pp_weapon_kind kind);

/// Builds the level and the world.
void pp_stage_open(pp_stage *stage);

/// Each adds to the input of the next step.
pp_ruling *pp_stage_ruling(pp_stage *stage, pp_ruling_kind kind);
pp_order *pp_stage_order(pp_stage *stage, const pp_body *body, uint32_t parts);
void pp_stage_publish(pp_stage *stage, pp_entry entry);

void pp_stage_step(pp_stage *stage);
void pp_stage_run(pp_stage *stage, int32_t ticks);

/// Takes one step, in which a body appears.
const pp_body *pp_stage_spawn_at(pp_stage *stage, int32_t type, int32_t team, pp_vec3 at);

/// The same, on the lowest floor.
const pp_body *pp_stage_spawn(pp_stage *stage, int32_t type, int32_t team, pp_vec2 at);

/// Takes one step, in which a body fires.
void pp_stage_fire(pp_stage *stage, const pp_body *body, int32_t weapon, pp_angle aim);

/// The first event of a kind in the last step, or NULL.
const pp_event *pp_stage_event(const pp_stage *stage, pp_event_kind kind);

/// Looks for a random place where a body of this type has ground and room.
bool pp_stage_find_room(const pp_stage *stage, pp_random *random, int32_t type, pp_vec3 *at);
