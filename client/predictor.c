#include "client/predictor.h"

#include "client/surroundings.h"
#include "common/model/fall.h"

#include <assert.h>
#include <string.h>

/// A correction fades with this time constant, unless it is so long that it is better seen at once.
enum { FADE_US = 80000, LONGEST_FADED = 2 * PP_ONE };

bool pp_predictor_create(pp_predictor *predictor, const pp_rules *rules, pp_arena *arena)
{
    *predictor = (pp_predictor){.squad_size = rules->squad_size, .span = 1};
    // The input clock is at most two seconds past the view. A power of two survives the wrap.
    while (predictor->span <= 2 * rules->tick_rate) predictor->span *= 2;
    for (int32_t place = 0; place < rules->squad_size; place++)
        predictor->units[place].ticks = PP_ARENA_NEW(arena, pp_predicted_tick, predictor->span);
    return !arena->failed;
}

void pp_predictor_restart(pp_predictor *predictor)
{
    predictor->has_orders = predictor->has_run = false;
    for (int32_t place = 0; place < predictor->squad_size; place++) {
        pp_predicted_unit *unit = &predictor->units[place];
        unit->body = 0;
        memset(unit->ticks, 0, predictor->span * sizeof *unit->ticks);
    }
}

static pp_predicted_tick *tick_of(const pp_predictor *predictor, const pp_predicted_unit *unit,
                                  uint32_t tick)
{
    return &unit->ticks[tick % (uint32_t)predictor->span];
}

/// Ticks that passed between two updates go on as the one before them did.
static void record_gap(pp_predictor *predictor, const pp_predicted_unit *unit, uint32_t tick)
{
    const pp_predicted_tick last = *tick_of(predictor, unit, predictor->ordered_tick);
    const int32_t gap = pp_min(pp_ticks_after(tick, predictor->ordered_tick), predictor->span);
    for (int32_t n = 1; n < gap; n++)
        *tick_of(predictor, unit, tick - n) = (pp_predicted_tick){
            .move = last.move, .jump = last.holds_jump, .holds_jump = last.holds_jump};
}

void pp_predictor_record(pp_predictor *predictor, const pp_outbox *outbox, uint32_t tick)
{
    for (int32_t place = 0; place < predictor->squad_size; place++) {
        const pp_predicted_unit *unit = &predictor->units[place];
        const pp_unit_order *held = &outbox->held[place];
        if (predictor->has_orders) record_gap(predictor, unit, tick);
        *tick_of(predictor, unit, tick) = (pp_predicted_tick){
            .move = held->move, .jump = held->held_jump, .holds_jump = held->held_jump};
    }
    const pp_client_input *input = &outbox->input;
    for (int32_t n = input->order_count - 1; n >= 0 && input->orders[n].tick == tick; n--) {
        const pp_unit_order *order = &input->orders[n].order;
        pp_predicted_tick *step = tick_of(predictor, &predictor->units[order->place], tick);
        // As in the server's inbox, a tapped shot takes the tick from a held jump.
        step->jump =
            order->parts & PP_ORDER_JUMP || (step->jump && !(order->parts & PP_ORDER_FIRE));
        step->steers = order->parts & PP_ORDER_MOVE;
        step->routes = order->parts & PP_ORDER_GOTO;
    }
    predictor->has_orders = true;
    predictor->ordered_tick = tick;
}

static pp_motion motion_of(const pp_view_own *own)
{
    return (pp_motion){.at = own->at,
                       .push = own->push,
                       .rise = own->rise,
                       .eased_ticks = own->eased_ticks,
                       .grounded = !own->airborne,
                       .stride = {own->stride_node, own->stride_jump}};
}

/// A server's numbers are not trusted to be ones that movement can take.
static bool is_possible(const pp_level *level, const pp_unit_type *type, const pp_motion *motion)
{
    const int64_t fastest = PP_MAX_LENGTH * PP_ONE + 1;
    const int32_t node = motion->stride.node;
    return pp_level_has_point(level, motion->at) && pp_abs64(motion->push.x) <= fastest &&
           pp_abs64(motion->push.y) <= fastest && pp_abs64(motion->rise) <= PP_TERMINAL_SPEED &&
           motion->eased_ticks <= pp_ticks_of(type->jump_time_us, level->rules->tick_rate) &&
           (node == PP_NONE || (node < level->terrain.solid_count &&
                                level->terrain.solids[node].kind == PP_TILE_FLOOR));
}

static bool same_motion(const pp_motion *a, const pp_motion *b)
{
    return pp_equal2(pp_plan(a->at), pp_plan(b->at)) && a->at.z == b->at.z &&
           pp_equal2(a->push, b->push) && a->rise == b->rise && a->grounded == b->grounded;
}

static pp_mover mover_of(const pp_scene *scene, const pp_view *view, int32_t body)
{
    const int32_t slot = pp_view_index(view, PP_TABLE_BODIES, body);
    assert(slot != PP_NONE);
    return (pp_mover){scene, &scene->level->rules->units[view->bodies.rows[slot].type], slot};
}

/// Runs the ticks after one, up to and in another.
static void run(const pp_predictor *predictor, pp_predicted_unit *unit, const pp_mover *mover,
                uint32_t after, uint32_t through)
{
    const int32_t count = pp_min(pp_ticks_after(through, after), predictor->span);
    for (int32_t n = 1; n <= count; n++) {
        pp_predicted_tick *step = tick_of(predictor, unit, after + n);
        if (step->steers || step->routes) unit->routed = step->routes;
        unit->before = unit->motion.at;
        if (!unit->routed)
            pp_motion_tick(mover, &unit->motion,
                           &(pp_intent){.move = step->move, .jump = step->jump});
        step->known = !unit->routed;
        step->motion = unit->motion;
    }
}

/// The row of a place's body, if that lives and can be predicted.
static const pp_view_own *own_at(const pp_level *level, const pp_view *view, int32_t place)
{
    for (int32_t n = view->own.count - 1; n >= 0; n--) {
        const pp_view_own *own = &view->own.rows[n];
        const pp_view_body *body = pp_view_find(view, PP_TABLE_BODIES, own->id);
        if (own->place != place || !body || body->hp == 0) continue;
        const pp_motion motion = motion_of(own);
        if (is_possible(level, &level->rules->units[body->type], &motion)) return own;
    }
    return NULL;
}

static pp_vec3 offset_after(pp_vec3 offset, pp_vec3 was, pp_vec3 is)
{
    const int64_t x = (int64_t)offset.x + was.x - is.x, y = (int64_t)offset.y + was.y - is.y;
    const int64_t z = (int64_t)offset.z + was.z - is.z;
    if (pp_abs64(x) + pp_abs64(y) + pp_abs64(z) > LONGEST_FADED) return (pp_vec3){0, 0, 0};
    return (pp_vec3){(pp_fixed)x, (pp_fixed)y, (pp_fixed)z};
}

static void restart(pp_predictor *predictor, pp_predicted_unit *unit, const pp_scene *scene,
                    const pp_view *view, const pp_view_own *own)
{
    const bool same_body = unit->body == own->id;
    const pp_vec3 was = unit->motion.at;
    unit->body = own->id;
    unit->routed = own->routed;
    unit->motion = motion_of(own);
    unit->before = own->at;
    const pp_predicted_tick *expected = tick_of(predictor, unit, view->tick);
    const bool was_predicted =
        same_body && pp_ticks_after(predictor->tick, view->tick) >= 0 && expected->known;
    if (was_predicted && !same_motion(&expected->motion, &unit->motion)) predictor->corrections++;

    const pp_mover mover = mover_of(scene, view, own->id);
    run(predictor, unit, &mover, view->tick, predictor->tick);
    unit->offset =
        same_body ? offset_after(unit->offset, was, unit->motion.at) : (pp_vec3){0, 0, 0};
}

void pp_predictor_reconcile(pp_predictor *predictor, const pp_scene *scene, const pp_view *view)
{
    const bool is_ahead =
        predictor->has_run && predictor->tick - view->tick < (uint32_t)predictor->span;
    if (!is_ahead) predictor->tick = view->tick - 1;
    for (int32_t place = 0; place < predictor->squad_size; place++) {
        const pp_view_own *own = own_at(scene->level, view, place);
        if (own)
            restart(predictor, &predictor->units[place], scene, view, own);
        else
            predictor->units[place].body = 0;
    }
    if (!is_ahead) predictor->tick = view->tick;
    predictor->has_run = true;
}

void pp_predictor_advance(pp_predictor *predictor, const pp_scene *scene, const pp_view *view)
{
    if (!predictor->has_orders || pp_ticks_after(predictor->ordered_tick, predictor->tick) <= 0)
        return;
    for (int32_t place = 0; place < predictor->squad_size; place++) {
        pp_predicted_unit *unit = &predictor->units[place];
        if (unit->body == 0) continue;
        const pp_mover mover = mover_of(scene, view, unit->body);
        run(predictor, unit, &mover, predictor->tick, predictor->ordered_tick);
    }
    predictor->tick = predictor->ordered_tick;
}

void pp_predictor_fade(pp_predictor *predictor, int64_t elapsed_us)
{
    const int64_t divisor = FADE_US + elapsed_us;
    for (int32_t place = 0; place < predictor->squad_size; place++) {
        pp_vec3 *offset = &predictor->units[place].offset;
        *offset = (pp_vec3){(pp_fixed)((int64_t)offset->x * FADE_US / divisor),
                            (pp_fixed)((int64_t)offset->y * FADE_US / divisor),
                            (pp_fixed)((int64_t)offset->z * FADE_US / divisor)};
    }
}
