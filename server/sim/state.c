#include "server/sim/state.h"

#include "common/model/fall.h"
#include "common/space/stance.h"
#include "server/sim/beliefs.h"
#include "server/sim/bodies.h"
#include "server/sim/damage.h"
#include "server/sim/history.h"
#include "server/sim/marks.h"
#include "server/sim/routes.h"
#include "server/sim/state_stream.h"
#include "server/sim/turn_stream.h"

// The ranges keep a loaded world within what the step can take without overflow.
enum {
    LONGEST = PP_MAX_LENGTH * PP_ONE,
    FASTEST_BULLET = 26000 * PP_ONE,
    MOST_TICKS = PP_MAX_SECONDS * PP_MAX_TICK_RATE
};

static void stream_constant(pp_stream *stream, int64_t value)
{
    pp_stream_value(stream, value, value, value);
}

static inline void stream_point(pp_stream *stream, const pp_world *world, pp_vec3 *at,
                                int64_t lowest, int64_t highest)
{
    const pp_map *map = world->def.level->map;
    PP_STREAM(stream, at->x, 0, map->width * PP_ONE);
    PP_STREAM(stream, at->y, 0, map->height * PP_ONE);
    PP_STREAM(stream, at->z, lowest, highest);
}

static void stream_node(pp_stream *stream, const pp_world *world, int32_t *node, int32_t lowest)
{
    const pp_terrain *terrain = &world->def.level->terrain;
    PP_STREAM(stream, *node, lowest, terrain->solid_count - 1);
    pp_stream_require(stream, *node == PP_NONE || terrain->solids[*node].kind == PP_TILE_FLOOR);
}

static void stream_attacker(pp_stream *stream, const pp_world *world, pp_attacker *by,
                            int32_t lowest_weapon)
{
    PP_STREAM_U32(stream, by->body);
    PP_STREAM(stream, by->team, PP_NONE, PP_MAX_TEAMS - 1);
    PP_STREAM(stream, by->player, PP_NONE, world->rules->max_players - 1);
    PP_STREAM(stream, by->weapon, lowest_weapon, world->rules->weapon_count - 1);
}

static void stream_motion(pp_stream *stream, const pp_world *world, pp_motion *motion,
                          const pp_unit_type *type)
{
    stream_point(stream, world, &motion->at, PP_ABYSS, PP_SKY + PP_SLOP - type->height);
    PP_STREAM(stream, motion->push.x, -LONGEST - 1, LONGEST + 1);
    PP_STREAM(stream, motion->push.y, -LONGEST - 1, LONGEST + 1);
    PP_STREAM(stream, motion->rise, -PP_TERMINAL_SPEED, PP_TERMINAL_SPEED);
    PP_STREAM(stream, motion->eased_ticks, PP_NONE,
              pp_ticks_of(type->jump_time_us, world->rules->tick_rate));
    PP_STREAM_BOOL(stream, motion->grounded);
    stream_node(stream, world, &motion->stride.node, PP_NONE);
    PP_STREAM(stream, motion->stride.jump, false, motion->stride.node != PP_NONE);
}

static void stream_route(pp_stream *stream, const pp_world *world, pp_route *route)
{
    PP_STREAM(stream, route->stage, PP_ROUTE_IDLE, PP_ROUTE_WALKING);
    if (route->stage == PP_ROUTE_IDLE) return;
    stream_node(stream, world, &route->goal, 0);
    stream_node(stream, world, &route->last, 0);
    PP_STREAM_U32(stream, route->asked_tick);
    PP_STREAM_BOOL(stream, route->detour);
    PP_STREAM_COUNT(stream, route->steps);
    PP_STREAM(stream, route->steps_left, 0, INT32_MAX / 2);
    PP_STREAM_COUNT(stream, route->least_steps_left);
    PP_STREAM(stream, route->stalled_ticks, 0, MOST_TICKS);
    PP_STREAM(stream, route->waiting_ticks, 0, MOST_TICKS);
    PP_STREAM(stream, route->node_count, 0, PP_ROUTE_NODES);
    const bool has_path = route->stage == PP_ROUTE_WALKING || route->detour;
    PP_STREAM(stream, route->next_node, -1, route->node_count - has_path);
    for (int32_t n = pp_max(route->next_node, 0); n < route->node_count; n++)
        stream_node(stream, world, &route->nodes[n], 0);
}

/// Newest first. It steps back round the ring, since finding each entry takes a division.
static void stream_history(pp_stream *stream, const pp_world *world, int32_t slot, int64_t highest)
{
    const int32_t length = world->workings->history_ticks;
    if (length == 0) return;
    pp_vec3 *ring = &world->workings->history[slot * length];
    ptrdiff_t place = pp_history_entry(world, slot, 1) - ring;
    for (int32_t n = 0; n < length; n++, place = (place > 0 ? place : length) - 1)
        stream_point(stream, world, &ring[place], PP_ABYSS, highest);
}

static void stream_living(pp_stream *stream, pp_world *world, pp_body *body)
{
    const pp_unit_type *type = pp_body_type(world, body);
    PP_STREAM_I32(stream, body->move.x);
    PP_STREAM_I32(stream, body->move.y);
    PP_STREAM(stream, body->burn, 0, world->rules->tick_rate * PP_ONE);
    PP_STREAM_U32(stream, body->shots_fired);
    stream_route(stream, world, pp_route_of(world, body));
    stream_history(stream, world, pp_slot_of(world, body), PP_SKY + PP_SLOP - type->height);
}

static void stream_arms(pp_stream *stream, const pp_world *world, pp_body *body)
{
    PP_STREAM_BOOL(stream, body->rearmed);
    if (body->rearmed)
        PP_STREAM(stream, body->arms.count, 0, PP_MAX_UNIT_WEAPONS);
    else if (stream->mode == PP_LOADING)
        body->arms = pp_arms_of(pp_body_type(world, body));
    for (int32_t place = 0; place < body->arms.count; place++) {
        if (body->rearmed)
            PP_STREAM(stream, body->arms.weapons[place], 0, world->rules->weapon_count - 1);
        PP_STREAM(stream, body->cooldowns[place], 0, MOST_TICKS);
    }
}

static void stream_body(pp_stream *stream, pp_world *world, pp_body *body)
{
    const pp_rules *rules = world->rules;
    PP_STREAM(stream, body->generation, 1, UINT32_MAX >> PP_ID_SLOT_BITS);
    PP_STREAM_U32(stream, body->id);
    if (body->id == PP_NO_BODY) return;
    PP_STREAM(stream, body->type, 0, rules->unit_count - 1);
    if (!pp_stream_require(stream, body->id == (body->generation << PP_ID_SLOT_BITS |
                                                (uint32_t)pp_slot_of(world, body))))
        return;
    const pp_unit_type *type = pp_body_type(world, body);
    PP_STREAM_U32(stream, body->birth);
    PP_STREAM(stream, body->team, PP_NONE, PP_MAX_TEAMS - 1);
    PP_STREAM(stream, body->player, PP_NONE, rules->max_players - 1);
    PP_STREAM_I32(stream, body->squad_place);
    stream_motion(stream, world, &body->motion, type);
    PP_STREAM(stream, body->moved.x, -LONGEST, LONGEST);
    PP_STREAM(stream, body->moved.y, -LONGEST, LONGEST);
    PP_STREAM_I32(stream, body->moved.z);
    PP_STREAM_U32(stream, body->aim);
    PP_STREAM_U32(stream, body->pitch);
    PP_STREAM(stream, body->hp, 0, PP_MAX_POINTS);
    stream_arms(stream, world, body);
    PP_STREAM_U32(stream, body->spawn_tick);
    PP_STREAM_U32(stream, body->death_tick);
    stream_attacker(stream, world, &body->killer, PP_NONE);
    if (body->hp > 0) stream_living(stream, world, body);
}

/// False if the load has failed, and the shot's weapon must not be looked at.
static bool stream_shot(pp_stream *stream, const pp_world *world, pp_shot *shot,
                        pp_weapon_kind kind)
{
    PP_STREAM_U32(stream, shot->number);
    PP_STREAM_U64(stream, shot->key);
    PP_STREAM(stream, shot->rewind_ticks, 0, world->workings->history_ticks);
    stream_attacker(stream, world, &shot->by, 0);
    return !stream->failed &&
           pp_stream_require(stream, world->rules->weapons[shot->by.weapon].kind == kind);
}

static void stream_bullet(pp_stream *stream, const pp_world *world, pp_bullet *bullet)
{
    if (!stream_shot(stream, world, &bullet->shot, PP_WEAPON_BULLET)) return;
    stream_point(stream, world, &bullet->at, -32000 * PP_ONE, 32000 * PP_ONE);
    PP_STREAM(stream, bullet->velocity.x, -FASTEST_BULLET, FASTEST_BULLET);
    PP_STREAM(stream, bullet->velocity.y, -FASTEST_BULLET, FASTEST_BULLET);
    PP_STREAM(stream, bullet->velocity.z, -FASTEST_BULLET, FASTEST_BULLET);
    PP_STREAM(stream, bullet->speed, 0, FASTEST_BULLET);
    if (stream->mode == PP_LOADING)
        pp_stream_require(stream, pp_length3(bullet->velocity) <= FASTEST_BULLET);
    PP_STREAM(stream, bullet->origin.x, 0, PP_MAX_MAP_SIDE * PP_ONE);
    PP_STREAM(stream, bullet->origin.y, 0, PP_MAX_MAP_SIDE * PP_ONE);
    PP_STREAM(stream, bullet->travelled, 0, LONGEST);
    PP_STREAM(stream, bullet->ricochets, 0, PP_MAX_RICOCHETS);
    PP_STREAM_U32(stream, bullet->crossings);
    PP_STREAM(stream, bullet->vigour, 0, PP_FULL_VIGOUR);
}

static void stream_burst(pp_stream *stream, const pp_world *world, pp_burst *burst)
{
    stream_attacker(stream, world, &burst->by, 0);
    if (!stream->failed)
        pp_stream_require(stream,
                          world->rules->weapons[burst->by.weapon].kind == PP_WEAPON_HITSCAN);
    PP_STREAM(stream, burst->rewind_ticks, 0, world->workings->history_ticks);
    PP_STREAM(stream, burst->age_ticks, 0, MOST_TICKS);
    PP_STREAM(stream, burst->pulses_fired, 0, PP_MAX_COPIES);
}

/// Each mark follows a 1, and a 0 ends the list.
static void stream_marks(pp_stream *stream, const pp_world *world, int32_t *first)
{
    pp_workings *workings = world->workings;
    const bool loading = stream->mode == PP_LOADING;
    if (loading) *first = PP_NONE;
    for (int32_t n = *first; pp_stream_value(stream, n != PP_NONE, 0, 1);) {
        pp_mark mark = loading ? (pp_mark){.next = PP_NONE} : workings->marks[n];
        PP_STREAM_U32(stream, mark.what);
        PP_STREAM(stream, mark.copy, PP_NONE, PP_MAX_COPIES - 1);
        pp_stream_require(stream, mark.copy != PP_NONE ||
                                      mark.what < (uint32_t)world->def.level->map->wall_count);
        if (loading &&
            pp_stream_require(stream, pp_marks_add(workings, first, mark.what, mark.copy)))
            first = &workings->marks[*first].next;
        n = mark.next;
    }
}

static void stream_slash(pp_stream *stream, const pp_world *world, pp_slash *slash)
{
    if (!stream_shot(stream, world, &slash->shot, PP_WEAPON_SLASH)) return;
    PP_STREAM(stream, slash->type, 0, world->rules->unit_count - 1);
    stream_point(stream, world, &slash->origin, PP_ABYSS, PP_SKY);
    PP_STREAM_U32(stream, slash->aim);
    PP_STREAM_U32(stream, slash->pitch);
    PP_STREAM(stream, slash->age_ticks, 0, MOST_TICKS);
    PP_STREAM_BOOL(stream, slash->recoiled);
    stream_marks(stream, world, &slash->first_mark);
}

static void stream_shots(pp_stream *stream, pp_world *world)
{
    PP_STREAM_U32(stream, world->shots_fired);
    PP_STREAM(stream, world->bullet_count, 0, world->def.max_shots);
    for (int32_t n = 0; n < world->bullet_count; n++)
        stream_bullet(stream, world, &world->bullets[n]);
    PP_STREAM(stream, world->burst_count, 0, world->def.max_shots);
    for (int32_t n = 0; n < world->burst_count; n++) stream_burst(stream, world, &world->bursts[n]);
    PP_STREAM(stream, world->slash_count, 0, world->def.max_shots);
    for (int32_t n = 0; n < world->slash_count; n++)
        stream_slash(stream, world, &world->slashes[n]);
}

static void stream_walls(pp_stream *stream, const pp_level *level, pp_wall_state *walls)
{
    for (int32_t n = 0; n < level->changing_wall_count; n++) {
        const pp_wall *wall = &level->map->walls[level->changing_walls[n]];
        pp_wall_state *state = &walls[level->changing_walls[n]];
        PP_STREAM(stream, state->strength, pp_min(wall->traits.strength, 0), wall->traits.strength);
        PP_STREAM_BOOL(stream, state->open);
        if (stream->mode == PP_LOADING)
            *state = pp_wall_state_of(wall, state->strength, state->open);
    }
}

static void stream_long_search(pp_stream *stream, pp_world *world, pp_long_search *running)
{
    PP_STREAM(stream, running->slot, PP_NONE, world->body_extent - 1);
    if (running->slot == PP_NONE) return;
    stream_node(stream, world, &running->from, 0);
    stream_walls(stream, world->def.level, running->walls);
    const int64_t visited =
        pp_stream_value(stream, pp_search_visited_count(running->search), 0, INT32_MAX);
    if (stream->mode != PP_LOADING ||
        !pp_stream_require(stream, world->routes[running->slot].stage == PP_ROUTE_QUEUED &&
                                       pp_lane_of(world, &world->bodies[running->slot]) == running))
        return;
    pp_long_search_begin(world, running);
    pp_stream_require(stream, pp_search_run(running->search, (int32_t)visited) == PP_SEARCHING);
}

static void stream_player(pp_stream *stream, const pp_world *world, pp_player *player)
{
    PP_STREAM_BOOL(stream, player->bot);
    PP_STREAM(stream, player->team, 0, world->rules->teams - 1);
    PP_STREAM_COUNT(stream, player->kills);
    PP_STREAM_COUNT(stream, player->deaths);
    unsigned char *name = (unsigned char *)player->name;
    for (int n = 0; n < PP_MAX_PLAYER_NAME && (n == 0 || name[n - 1] != 0); n++)
        PP_STREAM(stream, name[n], 0, UINT8_MAX);
}

static void stream_match(pp_stream *stream, pp_world *world)
{
    PP_STREAM(stream, world->round.number, 1, INT32_MAX);
    PP_STREAM_BOOL(stream, world->round.over);
    PP_STREAM(stream, world->round.winner, PP_NONE, world->rules->teams - 1);
    PP_STREAM_U32(stream, world->round.since_tick);
    PP_STREAM_BOOL(stream, world->round.last);
    for (int32_t team = 0; team < world->rules->teams; team++)
        PP_STREAM_I32(stream, world->scores[team]);
    for (int32_t n = 0; n < world->rules->max_players; n++) {
        PP_STREAM_BOOL(stream, world->players[n].present);
        if (world->players[n].present) stream_player(stream, world, &world->players[n]);
    }
}

static void stream_published(pp_stream *stream, pp_published *published)
{
    PP_STREAM(stream, published->size, 0, PP_MAX_PUBLISHED_BYTES);
    unsigned char *bytes = (unsigned char *)published->bytes;
    for (int32_t n = 0; n < published->size; n++) PP_STREAM(stream, bytes[n], 0, UINT8_MAX);
    if (stream->mode != PP_LOADING) return;
    published->revision++;
    if (!pp_stream_require(stream, pp_published_is_sound(published))) published->size = 0;
}

/// Through a copy, for the same reason as `pp_stream_transfer_copy`.
static void stream_turns(pp_stream *stream, pp_world *world)
{
    pp_stream copy = *stream;
    pp_stream_turns(&copy, world);
    copy.mode = stream->mode;
    *stream = copy;
}

static void stream_world(pp_stream *stream, pp_world *world)
{
    const pp_level *level = world->def.level;
    stream_constant(stream, level->terrain.solid_count);
    stream_constant(stream, level->map->wall_count);
    PP_STREAM_U64(stream, world->def.seed);
    PP_STREAM_U32(stream, world->tick);
    stream_match(stream, world);
    stream_published(stream, &world->published);
    stream_walls(stream, level, world->walls);
    PP_STREAM_U32(stream, world->births);
    PP_STREAM(stream, world->body_extent, 0, world->def.max_bodies);
    for (int32_t slot = 0; slot < world->body_extent && !stream->failed; slot++)
        stream_body(stream, world, &world->bodies[slot]);
    stream_shots(stream, world);
    if (world->rules->has_turns && !stream->failed) stream_turns(stream, world);
    pp_workings *workings = world->workings;
    for (int32_t n = 0; n < world->rules->teams * pp_belief_words(level); n++)
        PP_STREAM_U32(stream, workings->beliefs[n]);
    for (int32_t lane = 0; lane < workings->lane_count; lane++)
        stream_long_search(stream, world, &workings->long_searches[lane]);
}

/// A recorded match is hashed every tick. Flattened, the pass keeps the hash in a register.
__attribute__((flatten)) uint64_t pp_world_hash(const pp_world *world)
{
    pp_stream stream = {.mode = PP_HASHING, .hash = PP_HASH_START};
    stream_world(&stream, (pp_world *)world);
    return stream.hash;
}

size_t pp_world_save(const pp_world *world, uint8_t *bytes, size_t capacity)
{
    pp_stream stream = {.mode = PP_SAVING, .capacity = capacity};
    stream.out = bytes;
    stream_world(&stream, (pp_world *)world);
    return stream.size;
}

static void clear(pp_world *world)
{
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        pp_crowd_remove(&world->workings->crowd, slot);
        world->bodies[slot] = (pp_body){0};
        world->routes[slot] = (pp_route){0};
    }
    for (int32_t n = 0; n < world->rules->max_players; n++) world->players[n] = (pp_player){0};
    world->workings->first_free_slot = 0;
    pp_shots_clear(world);
    pp_beliefs_clear(world);
}

/// Works out again what is not saved.
static void rebuild(pp_world *world)
{
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        if (pp_body_is_alive(&world->bodies[slot])) pp_body_join_crowd(world, &world->bodies[slot]);
    for (int32_t n = 0; n < world->rules->max_players; n++)
        if (world->players[n].present) world->player_extent = n + 1;
    for (int32_t n = 0; n < world->bullet_count; n++) world->bullets[n].cruise.ticks = 0;
    world->workings->live_shots = world->bullet_count + world->burst_count;
    for (int32_t n = 0; n < world->slash_count; n++)
        world->workings->live_shots +=
            world->rules->weapons[world->slashes[n].shot.by.weapon].count;
}

bool pp_world_load(pp_world *world, const uint8_t *bytes, size_t size, pp_error *error)
{
    pp_stream stream = {.mode = PP_LOADING, .in = bytes, .capacity = size};
    clear(world);
    stream_world(&stream, world);
    if (stream.failed || stream.size != size)
        return pp_fail(error, PP_INVALID,
                       "the saved world is damaged, or is of another map or rules, at byte %zu",
                       stream.size);
    rebuild(world);
    return true;
}
