#include "protocol/inbox.h"

#include <stdlib.h>
#include <string.h>

typedef struct waiting_order {
    uint32_t tick, drawn_tick;
    /// Its tick has come, and only its taps are left to run.
    bool overdue;
    pp_unit_order order;
} waiting_order;

typedef struct unit_controls {
    pp_id body;
    /// What holds, and what the simulation has yet to be told.
    pp_unit_order held, news;
    /// The taps of the tick that is being taken.
    waiting_order taps;
} unit_controls;

struct pp_inbox {
    int32_t squad_size, patience_ticks;
    bool in_turns, has_input;
    /// The newest tick whose orders are all taken in.
    uint32_t received_tick;
    int32_t lag_ticks, silent_ticks;
    bool stopped;
    waiting_order *queue;
    /// `room` is what is allocated, and grows as far as `capacity`.
    int32_t count, room, capacity;
    unit_controls units[];
};

pp_inbox *pp_inbox_create(const pp_rules *rules)
{
    pp_inbox *inbox = calloc(1, sizeof *inbox + rules->squad_size * sizeof inbox->units[0]);
    if (!inbox) return NULL;
    inbox->squad_size = rules->squad_size;
    inbox->in_turns = rules->has_turns;
    inbox->patience_ticks = rules->tick_rate / 2;
    inbox->capacity = 64 + 8 * rules->squad_size;
    inbox->room = 8 * rules->squad_size;
    inbox->queue = calloc(inbox->room, sizeof *inbox->queue);
    if (inbox->queue) return inbox;
    free(inbox);
    return NULL;
}

void pp_inbox_destroy(pp_inbox *inbox)
{
    if (inbox) free(inbox->queue);
    free(inbox);
}

/// A unit that is not walking may be on a goto, which a move would cancel.
static bool is_walking(const unit_controls *unit)
{
    return !pp_is_zero2(unit->held.move);
}

void pp_inbox_restart(pp_inbox *inbox)
{
    inbox->has_input = false;
    inbox->count = 0;
    for (unit_controls *unit = inbox->units; unit < inbox->units + inbox->squad_size; unit++) {
        if (is_walking(unit)) unit->news = (pp_unit_order){.parts = PP_ORDER_MOVE};
        unit->held = (pp_unit_order){0};
    }
}

static void enqueue(pp_inbox *inbox, const pp_timed_order *timed)
{
    for (int32_t n = inbox->count - 1; n >= 0 && inbox->queue[n].tick == timed->tick; n--) {
        pp_unit_order *same = &inbox->queue[n].order;
        if (same->place != timed->order.place) continue;
        pp_unit_order_merge(same, &timed->order, UINT32_MAX);
        return;
    }
    inbox->queue[inbox->count++] = (waiting_order){
        .tick = timed->tick, .drawn_tick = timed->tick - inbox->lag_ticks, .order = timed->order};
}

static bool make_room_for_a_tick(pp_inbox *inbox)
{
    const int32_t needed = inbox->count + inbox->squad_size;
    if (needed <= inbox->room) return true;
    if (needed > inbox->capacity) return false;
    const int32_t room = pp_min(2 * inbox->room, inbox->capacity);
    waiting_order *queue = realloc(inbox->queue, room * sizeof *queue);
    if (!queue) return false;
    inbox->queue = queue;
    inbox->room = room;
    return true;
}

/// Returns the newest tick that it took whole.
static uint32_t enqueue_new_ticks(pp_inbox *inbox, const pp_client_input *input)
{
    for (int32_t n = 0; n < input->order_count; n++) {
        const pp_timed_order *timed = &input->orders[n];
        if (inbox->has_input && pp_ticks_after(timed->tick, inbox->received_tick) <= 0) continue;
        const bool starts_tick = n == 0 || timed->tick != input->orders[n - 1].tick;
        if (starts_tick && !make_room_for_a_tick(inbox)) return timed->tick - 1;
        if (timed->order.place < inbox->squad_size && inbox->count < inbox->room)
            enqueue(inbox, timed);
    }
    return input->tick;
}

bool pp_inbox_receive(pp_inbox *inbox, const pp_client_input *input)
{
    if (inbox->has_input && pp_ticks_after(input->tick, inbox->received_tick) < 0) return false;
    inbox->lag_ticks = input->lag_ticks;
    inbox->received_tick = enqueue_new_ticks(inbox, input);
    inbox->has_input = true;
    inbox->silent_ticks = 0;
    return true;
}

static void accept_holds(unit_controls *unit, waiting_order *due)
{
    pp_unit_order_merge(&unit->held, &due->order, ~PP_ORDER_TAPS);
    pp_unit_order_merge(&unit->news, &due->order, ~PP_ORDER_TAPS);
    unit->held.parts &= PP_ORDER_HOLDS;
    due->order.parts &= PP_ORDER_TAPS;
    if (due->order.parts & PP_ORDER_FIRE)
        pp_unit_order_merge(&due->order, &unit->held, PP_ORDER_AIM | PP_ORDER_PITCH);
    due->overdue = true;
}

/// Whether anything is left of the order for a later tick.
static bool run_due(pp_inbox *inbox, waiting_order *due)
{
    unit_controls *unit = &inbox->units[due->order.place];
    if (!due->overdue) accept_holds(unit, due);
    if (!(due->order.parts & PP_ORDER_TAPS)) return false;
    if (unit->taps.order.parts) return true;
    unit->taps = *due;
    return false;
}

/// Taps that come faster than they can run may fill half of the queue; newer ones are dropped.
static void run_queue(pp_inbox *inbox, uint32_t tick)
{
    int32_t kept = 0, next = 0;
    for (; next < inbox->count && pp_ticks_after(inbox->queue[next].tick, tick) <= 0; next++)
        if (run_due(inbox, &inbox->queue[next]) && kept < inbox->capacity / 2)
            inbox->queue[kept++] = inbox->queue[next];
    memmove(inbox->queue + kept, inbox->queue + next, (inbox->count - next) * sizeof *inbox->queue);
    inbox->count -= next - kept;
}

static void stop_or_resume(pp_inbox *inbox)
{
    const bool stopped = inbox->silent_ticks > inbox->patience_ticks;
    if (!stopped) inbox->silent_ticks++;
    if (stopped == inbox->stopped) return;
    inbox->stopped = stopped;
    for (unit_controls *unit = inbox->units; unit < inbox->units + inbox->squad_size; unit++)
        if (is_walking(unit)) pp_unit_order_merge(&unit->news, &unit->held, PP_ORDER_MOVE);
}

static void press_held_buttons(pp_order *order, const pp_unit_order *held)
{
    if (held->held_jump) order->parts |= PP_ORDER_JUMP | PP_ORDER_HELD;
    if (held->parts & PP_ORDER_HOLD_FIRE && held->held_weapon != PP_NONE) {
        order->parts |= PP_ORDER_FIRE | PP_ORDER_HELD;
        order->weapon = held->held_weapon;
    }
}

static pp_order order_of(const pp_unit_order *given, pp_id body)
{
    return (pp_order){.body = body,
                      .parts = given->parts & ~(PP_ORDER_HOLD_FIRE | PP_ORDER_HOLD_JUMP),
                      .move = given->move,
                      .aim = given->aim,
                      .pitch = given->pitch,
                      .weapon = given->weapon,
                      .goal_i = given->goal_i,
                      .goal_j = given->goal_j,
                      .goal_z = given->goal_z,
                      .watch_weapon = given->watch_weapon};
}

/// Empties the unit's news and taps into an order for the simulation.
static pp_order order_for(const pp_inbox *inbox, unit_controls *unit, uint32_t tick)
{
    pp_unit_order all = unit->news;
    pp_unit_order_merge(&all, &unit->taps.order, UINT32_MAX);
    pp_order order = order_of(&all, unit->body);
    if (inbox->stopped) order.move = (pp_vec2){0, 0};
    if (all.parts & PP_ORDER_FIRE) {
        order.rewind_ticks = pp_ticks_after(tick, unit->taps.drawn_tick);
    } else if (!(all.parts & PP_ORDER_JUMP) && !inbox->stopped) {
        press_held_buttons(&order, &unit->held);
        if (order.parts & PP_ORDER_FIRE) order.rewind_ticks = inbox->lag_ticks;
    }
    // A late shot turns the unit back for its one tick.
    unit->news = (pp_unit_order){0};
    if (all.aim != unit->held.aim || all.pitch != unit->held.pitch)
        pp_unit_order_merge(&unit->news, &unit->held, unit->taps.order.parts & ~PP_ORDER_TAPS);
    unit->taps.order.parts = 0;
    return order;
}

/// A new body knows nothing of what the old one was told.
static void take_over(unit_controls *unit, pp_id body)
{
    if (body == unit->body) return;
    unit->body = body;
    pp_unit_order_merge(&unit->news, &unit->held, UINT32_MAX);
}

/// Ending a turn is the player's act, so it needs no unit in that very place.
static pp_id body_for(const pp_inbox *inbox, const pp_id *bodies, const pp_unit_order *order)
{
    pp_id body = bodies[order->place];
    for (int32_t place = 0; order->parts == PP_ORDER_END_TURN && place < inbox->squad_size; place++)
        if (body == PP_NO_BODY) body = bodies[place];
    return body;
}

static bool is_outdated_by(const pp_unit_order *order, const pp_unit_order *next)
{
    return order->place == next->place && !(order->parts & ~(PP_ORDER_AIM | PP_ORDER_PITCH)) &&
           !(order->parts & ~next->parts);
}

/// In turns nothing holds and nothing is merged: each order counts, in the order given.
static int32_t take_in_sequence(pp_inbox *inbox, uint32_t tick, const pp_id *bodies,
                                pp_order *orders)
{
    int32_t count = 0, next = 0;
    for (; next < inbox->count && count < inbox->squad_size &&
           pp_ticks_after(inbox->queue[next].tick, tick) <= 0;
         next++) {
        const pp_unit_order *given = &inbox->queue[next].order;
        if (next + 1 < inbox->count && pp_ticks_after(inbox->queue[next + 1].tick, tick) <= 0 &&
            is_outdated_by(given, &inbox->queue[next + 1].order))
            continue;
        const pp_order order = order_of(given, body_for(inbox, bodies, given));
        if (order.body != PP_NO_BODY && order.parts) orders[count++] = order;
    }
    inbox->count -= next;
    memmove(inbox->queue, inbox->queue + next, inbox->count * sizeof *inbox->queue);
    return count;
}

int32_t pp_inbox_take(pp_inbox *inbox, uint32_t tick, const pp_id *bodies, int32_t max_rewind_ticks,
                      pp_order *orders)
{
    if (inbox->in_turns) return take_in_sequence(inbox, tick, bodies, orders);
    stop_or_resume(inbox);
    run_queue(inbox, tick);
    int32_t count = 0;
    for (int32_t place = 0; place < inbox->squad_size; place++) {
        take_over(&inbox->units[place], bodies[place]);
        pp_order order = order_for(inbox, &inbox->units[place], tick);
        order.rewind_ticks = pp_clamp(order.rewind_ticks, 0, max_rewind_ticks);
        if (order.body != PP_NO_BODY && order.parts) orders[count++] = order;
    }
    return count;
}

int32_t pp_inbox_lead(const pp_inbox *inbox, uint32_t tick)
{
    if (!inbox->has_input) return PP_NO_LEAD;
    return pp_clamp(pp_ticks_after(inbox->received_tick, tick), PP_NO_LEAD, PP_MAX_LEAD);
}
