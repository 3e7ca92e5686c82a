// The bodies in sight, and their ids.
#include "server/vision/knowledge.h"

#include "common/model/fall.h"

#include <stdlib.h>
#include <string.h>

static bool is_in_a_squad(const pp_world *world, const pp_body *body)
{
    return body->player != PP_NONE && body->squad_place >= 0 &&
           body->squad_place < world->rules->squad_size;
}

/// NULL for a body that no player commands.
static inline int32_t *presumed_id_of(const pp_vision *vision, const pp_body *body)
{
    if (!is_in_a_squad(vision->world, body)) return NULL;
    const int32_t squad_size = vision->world->rules->squad_size;
    return &vision->presumed_alive[body->player * squad_size + body->squad_place];
}

/// By what can be seen of them, since the order of slots depends on hidden deaths.
static int compare_newcomers(const void *left, const void *right)
{
    const pp_body *a = *(const pp_body *const *)left, *b = *(const pp_body *const *)right;
    const int32_t keys[][2] = {{a->player, b->player},
                               {a->squad_place, b->squad_place},
                               {a->motion.at.x, b->motion.at.x},
                               {a->motion.at.y, b->motion.at.y},
                               {a->motion.at.z, b->motion.at.z}};
    for (size_t n = 0; n < PP_COUNT_OF(keys); n++)
        if (keys[n][0] != keys[n][1]) return keys[n][0] < keys[n][1] ? -1 : 1;
    return (a > b) - (a < b);
}

static bool is_in_sight(const pp_vision *vision, const pp_body *body, int32_t *spotter)
{
    if (body->team == vision->team) return true;
    const pp_vec3 feet = body->motion.at;
    const pp_vec3 eye =
        pp_at_height(pp_plan(feet), feet.z + pp_body_type(vision->world, body)->eye);
    *spotter = pp_lookers_spot(vision, body, eye, *spotter);
    return *spotter != PP_NONE;
}

/// Returns the number of newcomers.
static int32_t look_for_bodies(pp_vision *vision)
{
    const pp_world *world = vision->world;
    int32_t count = 0;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        pp_known_body *known = &vision->bodies[slot];
        if (known->body != body->id) *known = (pp_known_body){.body = body->id, .spotter = PP_NONE};
        known->in_sight = body->id != PP_NO_BODY && is_in_sight(vision, body, &known->spotter);
        if (known->in_sight && known->id == 0) vision->newcomers[count++] = body;
    }
    return count;
}

/// A referee may put two bodies in one place of a squad, and they must never share an id. One that
/// is out of sight gives its id up.
static bool take_over(pp_vision *vision, int32_t id)
{
    for (int32_t slot = 0; slot < vision->world->body_extent; slot++) {
        pp_known_body *holder = &vision->bodies[slot];
        if (holder->id != id) continue;
        if (holder->in_sight) return false;
        holder->id = 0;
    }
    return true;
}

static void name_newcomers(pp_vision *vision, int32_t count)
{
    if (count > 1) qsort(vision->newcomers, count, sizeof(const pp_body *), compare_newcomers);
    for (int32_t n = 0; n < count; n++) {
        const pp_body *body = vision->newcomers[n];
        int32_t *presumed = presumed_id_of(vision, body);
        const bool succeeds = presumed && *presumed && take_over(vision, *presumed);
        vision->bodies[pp_id_slot(body->id)].id =
            succeeds ? *presumed : pp_next_view_id(&vision->last_body_id);
        if (presumed) *presumed = 0;
    }
}

static int compare_names(const void *left, const void *right)
{
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static void list_named(pp_vision *vision)
{
    vision->named_count = 0;
    for (int32_t slot = 0; slot < vision->world->body_extent; slot++)
        if (vision->bodies[slot].id != 0)
            vision->named[vision->named_count++] =
                (int64_t)vision->bodies[slot].id << PP_ID_SLOT_BITS | slot;
    qsort(vision->named, vision->named_count, sizeof *vision->named, compare_names);
}

static pp_view_body body_row(const pp_world *world, const pp_body *body, int32_t id)
{
    const pp_motion *motion = &body->motion;
    const bool alive = body->hp > 0;
    const int64_t rise =
        motion->grounded ? (int64_t)body->moved.z * world->rules->tick_rate : motion->rise;
    return (pp_view_body){.id = id,
                          .type = body->type,
                          .team = body->team,
                          .player = body->player,
                          .place = is_in_a_squad(world, body) ? body->squad_place : 0,
                          .at = motion->at,
                          .moved = alive ? pp_plan(body->moved) : (pp_vec2){0, 0},
                          .rise = alive ? pp_clamp(rise, -PP_TERMINAL_SPEED, PP_TERMINAL_SPEED) : 0,
                          .airborne = alive && !motion->grounded,
                          .aim = body->aim,
                          .pitch = body->pitch,
                          .hp = body->hp};
}

/// Field by field, since clearing so large a row first would take longer than filling it.
static void fill_own_row(pp_view_own *row, const pp_world *world, const pp_body *body, int32_t id)
{
    const pp_motion *motion = &body->motion;
    row->id = id;
    row->player = body->player;
    row->place = body->squad_place;
    row->at = motion->at;
    row->push = motion->push;
    row->rise = motion->rise;
    row->airborne = !motion->grounded;
    row->eased_ticks = motion->eased_ticks;
    row->stride_node = motion->stride.node;
    row->stride_jump = motion->stride.jump;
    row->moved = pp_plan(body->moved);
    row->routed = world->routes[pp_id_slot(body->id)].stage != PP_ROUTE_IDLE;
    memcpy(row->cooldowns, body->cooldowns, sizeof row->cooldowns);
}

static void show_body(pp_vision *vision, const pp_body *body, int32_t id)
{
    pp_view *view = &vision->view;
    if (!pp_vision_reserve(vision, PP_TABLE_BODIES, view->bodies.count + 1)) return;
    view->bodies.rows[view->bodies.count++] = body_row(vision->world, body, id);
    int32_t *presumed = presumed_id_of(vision, body);
    if (!presumed) return;
    *presumed = body->hp > 0 ? id : 0;
    if (body->hp > 0 && body->team == vision->team &&
        pp_vision_reserve(vision, PP_TABLE_OWN, view->own.count + 1))
        fill_own_row(&view->own.rows[view->own.count++], vision->world, body, id);
}

void pp_known_bodies_update(pp_vision *vision)
{
    const int32_t newcomers = look_for_bodies(vision);
    if (newcomers > 0) {
        name_newcomers(vision, newcomers);
        list_named(vision);
    }
    for (int32_t n = 0; n < vision->named_count; n++) {
        const int32_t slot = pp_id_slot((pp_id)vision->named[n]);
        if (slot < vision->world->body_extent && vision->bodies[slot].in_sight)
            show_body(vision, &vision->world->bodies[slot], vision->bodies[slot].id);
    }
}

int32_t pp_known_body_id(const pp_vision *vision, pp_id body)
{
    const pp_known_body *known = &vision->bodies[pp_id_slot(body)];
    return body != PP_NO_BODY && known->body == body && known->in_sight ? known->id : 0;
}
