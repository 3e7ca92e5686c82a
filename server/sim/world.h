// The whole truth of one match. Only the step changes it; the rest of the server may read it.
#pragma once

#include "common/model/arms.h"
#include "common/model/command.h"
#include "common/model/event.h"
#include "common/space/aim.h"
#include "common/space/search.h"
#include "common/space/sight.h"
#include "server/sim/turn_state.h"

/// A longer path is walked in parts, with a new search for each.
enum { PP_ROUTE_NODES = 128 };

typedef enum pp_route_stage {
    PP_ROUTE_IDLE,
    /// Waits for a quick search.
    PP_ROUTE_ASKED,
    /// Too far for a quick search: waits its turn for a long one.
    PP_ROUTE_QUEUED,
    PP_ROUTE_WALKING,
} pp_route_stage;

/// A goto in progress.
typedef struct pp_route {
    pp_route_stage stage;
    int32_t goal;
    /// When it began to wait for a search; the longest wait is served first.
    uint32_t asked_tick;
    /// The search is for a way round other bodies, and the old path stands if there is none.
    bool detour;
    /// The node last reached; while `next_node` is -1, the one to walk to first.
    int32_t last;
    int32_t steps;
    /// Steps to go, and the fewest that there have been: only a new low is progress.
    int32_t steps_left, least_steps_left;
    /// Ticks held up since the last progress, and since it last moved.
    int32_t stalled_ticks, waiting_ticks;
    int32_t node_count, next_node;
    int32_t nodes[PP_ROUTE_NODES];
} pp_route;

/// Who made an attack. It outlasts the attacker's body.
typedef struct pp_attacker {
    pp_id body;
    int32_t team, player, weapon;
} pp_attacker;

#define PP_NO_ATTACKER ((pp_attacker){PP_NO_BODY, PP_NONE, PP_NONE, PP_NONE})

typedef struct pp_body {
    /// PP_NO_BODY in an empty slot.
    pp_id id;
    /// Of the slot; kept while it is empty.
    uint32_t generation;
    /// Rises with each spawn in the match, so the older body has the lower.
    uint32_t birth;
    int32_t type, team, player, squad_place;
    pp_motion motion;
    /// How far it moved in the last tick.
    pp_vec3 moved;
    pp_vec2 move;
    pp_angle aim, pitch;
    /// 0 when dead.
    int32_t hp;
    /// A modifier's damage that is not yet a whole point.
    int32_t burn;
    /// Counts its own shots, so that its rolls do not depend on anyone else's.
    uint32_t shots_fired;
    pp_arms arms;
    /// The referee has changed `arms`.
    bool rearmed;
    /// Ticks until each of its weapons may fire; it may in the coming tick at 0.
    int32_t cooldowns[PP_MAX_UNIT_WEAPONS];
    pp_allowance allowance;
    /// When it was put down, and when it died.
    uint32_t spawn_tick, death_tick;
    /// With PP_NO_BODY if nobody killed it.
    pp_attacker killer;
} pp_body;

/// What a bullet, slash or swing knows of its firing.
typedef struct pp_shot {
    uint32_t number;
    /// What its rolls are for.
    uint64_t key;
    pp_attacker by;
    int32_t rewind_ticks;
} pp_shot;

/// What lies ahead of a bullet. It is not saved, since results are the same when it is zeroed.
typedef struct pp_cruise {
    /// For so many more ticks it meets nothing but, perhaps, a body.
    int32_t ticks;
    /// What each adds to `at`, and to `travelled`.
    pp_vec3 step;
    pp_fixed length;
} pp_cruise;

typedef struct pp_bullet {
    pp_shot shot;
    pp_vec3 at;
    /// Tiles per second. Changed by ricochets and the weapon's gravity.
    pp_vec3 velocity;
    pp_fixed speed;
    /// Where it was fired.
    pp_vec2 origin;
    pp_fixed travelled;
    int32_t ricochets;
    uint32_t crossings;
    /// The share of its speed that ricochets have left, in parts of 10^12.
    int64_t vigour;
    pp_cruise cruise;
} pp_bullet;

/// A hitscan weapon between its first pulse and its last.
typedef struct pp_burst {
    pp_attacker by;
    int32_t rewind_ticks, age_ticks, pulses_fired;
} pp_burst;

/// One firing of a slash weapon. Its copies have consecutive numbers and keys.
typedef struct pp_slash {
    pp_shot shot;
    /// The attacker's feet, aim and pitch at firing, and its type.
    pp_vec3 origin;
    pp_angle aim, pitch;
    int32_t type, age_ticks;
    bool recoiled;
    /// The list of what it is done with; see marks.h.
    int32_t first_mark;
} pp_slash;

typedef struct pp_player {
    bool present, bot;
    /// To leave the lobby.
    bool ready;
    int32_t team, kills, deaths;
    /// Zero after its end.
    char name[PP_MAX_PLAYER_NAME + 1];
} pp_player;

typedef struct pp_round {
    /// From 1.
    int32_t number;
    bool over;
    /// When over; PP_NONE for a draw.
    int32_t winner;
    /// When it started or, if over, ended.
    uint32_t since_tick;
    /// The referee has ruled that none follows.
    bool last;
} pp_round;

typedef struct pp_world_def {
    /// Borrowed for the world's life.
    const pp_level *level;
    uint64_t seed;
    /// Up to PP_MAX_BODIES and PP_MAX_SHOTS. A spawn or a shot beyond them is refused.
    int32_t max_bodies, max_shots;
} pp_world_def;

typedef struct pp_world {
    pp_world_def def;
    const pp_rules *rules;
    /// The level, the walls and the living bodies as they are now.
    pp_scene scene;
    /// The tick that the next step runs.
    uint32_t tick;
    pp_round round;
    pp_turn_state turn;
    /// `rules->teams` of them, and `rules->max_players`.
    int32_t *scores;
    pp_player *players;
    /// No seat from here on is taken. `pp_world_seat` keeps it so.
    int32_t player_extent;
    pp_wall_state *walls;
    pp_published published;

    /// By slot. Slots from `body_extent` on have never been filled.
    pp_body *bodies;
    pp_route *routes;
    int32_t body_extent;
    uint32_t births;

    /// Each in order of firing.
    pp_bullet *bullets;
    pp_burst *bursts;
    pp_slash *slashes;
    int32_t bullet_count, burst_count, slash_count;
    uint32_t shots_fired;

    /// Searches, past positions and working space: the step's own business.
    struct pp_workings *workings;
} pp_world;

/// An empty world at tick 0 of round 1. It takes all the memory that it will ever use from `arena`,
/// and is NULL if that fails.
pp_world *pp_world_create(const pp_world_def *def, pp_arena *arena);

/// Advances `world` by one tick.
///
/// Equal levels, worlds and inputs give an equal world and equal events on every platform. It
/// cannot fail: an order that the rules forbid changes nothing and yields a refusal event.
///
/// @param events  Emptied, then given what happened, in order.
void pp_world_step(pp_world *world, const pp_input *input, pp_events *events);

/// Gives the seat to a new player, with no name or score.
static inline pp_player *pp_world_seat(pp_world *world, int32_t seat, int32_t team, bool bot)
{
    world->player_extent = pp_max(world->player_extent, seat + 1);
    world->players[seat] = (pp_player){.present = true, .bot = bot, .team = team};
    return &world->players[seat];
}

/// The body with this id, living or dead, or NULL if it has been removed.
static inline const pp_body *pp_world_body(const pp_world *world, pp_id id)
{
    const int32_t slot = pp_id_slot(id);
    if (id == PP_NO_BODY || slot >= world->body_extent) return NULL;
    return world->bodies[slot].id == id ? &world->bodies[slot] : NULL;
}

/// The id of the next body in a slot whose last had this generation.
static inline pp_id pp_id_after(uint32_t generation, int32_t slot)
{
    return (generation % (UINT32_MAX >> PP_ID_SLOT_BITS) + 1) << PP_ID_SLOT_BITS | (uint32_t)slot;
}

/// Whether both live, differ, and the first sees the second.
bool pp_body_sees(const pp_world *world, pp_id viewer, pp_id target);

static inline const pp_unit_type *pp_body_type(const pp_world *world, const pp_body *body)
{
    return &world->rules->units[body->type];
}

static inline bool pp_world_in_lobby(const pp_world *world)
{
    return world->turn.phase == PP_TURN_LOBBY;
}

static inline bool pp_body_is_alive(const pp_body *body)
{
    return body->id != PP_NO_BODY && body->hp > 0;
}

/// One that an official has put down for a team, and gives its orders.
static inline bool pp_body_is_an_extra(const pp_body *body)
{
    return body->team != PP_NONE && body->player == PP_NONE && body->squad_place == PP_NONE;
}

static inline pp_looker pp_body_looker(const pp_world *world, const pp_body *body)
{
    return (pp_looker){pp_body_type(world, body), body->motion.at, body->aim};
}

static inline pp_cylinder pp_body_shape(const pp_world *world, const pp_body *body)
{
    return pp_cylinder_of(pp_body_type(world, body), body->motion.at);
}

/// Where the attacker is to point a weapon in order to hit the target, as both stand now.
pp_aim pp_body_aim_at(const pp_world *world, const pp_body *attacker, int32_t weapon,
                      const pp_body *target);
