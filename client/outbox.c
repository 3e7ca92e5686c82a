#include "client/outbox.h"

#include <string.h>

/// The parts of an order that would leave what holds as it is.
static uint32_t repeated_parts(const pp_unit_order *held, const pp_unit_order *order)
{
    const uint32_t same = (pp_equal2(held->move, order->move) ? PP_ORDER_MOVE : 0) |
                          (held->aim == order->aim ? PP_ORDER_AIM : 0) |
                          (held->pitch == order->pitch ? PP_ORDER_PITCH : 0) |
                          (held->held_weapon == order->held_weapon ? PP_ORDER_HOLD_FIRE : 0) |
                          (held->held_jump == order->held_jump ? PP_ORDER_HOLD_JUMP : 0);
    return same & held->parts;
}

/// Takes out of the first `count` orders what later ones replace. A shot keeps its aim.
static void thin(pp_outbox *outbox, int32_t count)
{
    if (outbox->in_turns) return;
    pp_client_input *input = &outbox->input;
    uint32_t replaced[PP_MAX_SQUAD] = {0};
    for (int32_t n = input->order_count - 1; n >= 0; n--) {
        pp_unit_order *order = &input->orders[n].order;
        const uint32_t parts = order->parts, steering = PP_ORDER_MOVE | PP_ORDER_ROUTE;
        const uint32_t kept = parts & PP_ORDER_FIRE ? PP_ORDER_AIM | PP_ORDER_PITCH : 0;
        if (n < count) order->parts &= ~replaced[order->place] | kept;
        replaced[order->place] |= (parts & PP_ORDER_HOLDS) | (parts & steering ? steering : 0);
    }
    int32_t left = 0;
    for (int32_t n = 0; n < input->order_count; n++)
        if (input->orders[n].order.parts) input->orders[left++] = input->orders[n];
    input->order_count = left;
}

/// Makes room for `count` more orders if thinning can.
static bool has_room(pp_outbox *outbox, int32_t count)
{
    const pp_client_input *input = &outbox->input;
    if (input->order_count + count > PP_MAX_INPUT_ORDERS) thin(outbox, input->order_count / 2);
    if (input->order_count + count > PP_MAX_INPUT_ORDERS) thin(outbox, input->order_count);
    return input->order_count + count <= PP_MAX_INPUT_ORDERS;
}

static bool only_holds(const pp_unit_order *order)
{
    return (order->parts & ~PP_ORDER_HOLDS) == 0;
}

/// The waiting order that this one can join with no change in what happens, or NULL. So a game may
/// aim in every frame, and a shot goes in the same tick as its aim.
static pp_unit_order *order_to_join(pp_outbox *outbox, const pp_unit_order *order)
{
    for (int32_t n = outbox->waiting_count - 1; n >= 0; n--) {
        pp_unit_order *earlier = &outbox->waiting[n];
        if (earlier->place == order->place)
            return only_holds(earlier) && !(order->parts & PP_ORDER_GOTO) ? earlier : NULL;
        if (!only_holds(order) || !only_holds(earlier)) break;
    }
    return NULL;
}

static bool give_in_turns(pp_outbox *outbox, const pp_unit_order *order)
{
    pp_unit_order *joined = order_to_join(outbox, order);
    if (joined)
        pp_unit_order_merge(joined, order, UINT32_MAX);
    else if (outbox->waiting_count < PP_MAX_WAITING_ORDERS)
        outbox->waiting[outbox->waiting_count++] = *order;
    else
        return false;
    return true;
}

bool pp_outbox_give(pp_outbox *outbox, const pp_unit_order *order)
{
    if (order->place < 0 || order->place >= outbox->squad_size) return false;
    const pp_unit_order sent = pp_unit_order_as_sent(order);
    if (outbox->in_turns) return give_in_turns(outbox, &sent);
    if (order->parts & PP_ORDER_TAPS && !has_room(outbox, 2 * outbox->squad_size)) return false;
    pp_unit_order_merge(&outbox->given[order->place], &sent, UINT32_MAX);
    return true;
}

/// The server turns units too, so an aim is never taken as held.
static void stamp_in_turns(pp_outbox *outbox, uint32_t tick)
{
    pp_client_input *input = &outbox->input;
    bool stamped[PP_MAX_SQUAD] = {0};
    int32_t done = 0;
    for (; done < outbox->waiting_count && !stamped[outbox->waiting[done].place]; done++) {
        const pp_unit_order *order = &outbox->waiting[done];
        stamped[order->place] = true;
        if (order->parts) input->orders[input->order_count++] = (pp_timed_order){tick, *order};
    }
    outbox->waiting_count -= done;
    memmove(outbox->waiting, outbox->waiting + done,
            outbox->waiting_count * sizeof outbox->waiting[0]);
}

static void stamp_in_real_time(pp_outbox *outbox, uint32_t tick)
{
    pp_client_input *input = &outbox->input;
    for (int32_t place = 0; place < outbox->squad_size; place++) {
        pp_unit_order *held = &outbox->held[place], order = outbox->given[place];
        outbox->given[place] = (pp_unit_order){0};
        order.place = place;
        order.parts &= ~repeated_parts(held, &order);
        pp_unit_order_merge(held, &order, ~PP_ORDER_TAPS);
        held->parts &= PP_ORDER_HOLDS;
        if (order.parts & PP_ORDER_FIRE)
            pp_unit_order_merge(&order, held, PP_ORDER_AIM | PP_ORDER_PITCH);
        if (order.parts) input->orders[input->order_count++] = (pp_timed_order){tick, order};
    }
}

void pp_outbox_stamp(pp_outbox *outbox, uint32_t tick)
{
    if (has_room(outbox, outbox->squad_size))
        (outbox->in_turns ? stamp_in_turns : stamp_in_real_time)(outbox, tick);
}

void pp_outbox_confirm(pp_outbox *outbox, uint32_t tick)
{
    pp_client_input *input = &outbox->input;
    int32_t done = 0;
    while (done < input->order_count && pp_ticks_after(input->orders[done].tick, tick) <= 0) done++;
    input->order_count -= done;
    memmove(input->orders, input->orders + done, input->order_count * sizeof input->orders[0]);
}

void pp_outbox_restart(pp_outbox *outbox)
{
    outbox->input.order_count = outbox->waiting_count = 0;
    for (int32_t place = 0; place < outbox->squad_size; place++) {
        pp_unit_order again = outbox->held[place];
        pp_unit_order_merge(&again, &outbox->given[place], ~PP_ORDER_TAPS);
        outbox->given[place] = again;
        outbox->held[place] = (pp_unit_order){0};
    }
}

/// Leaves out the orders of the newest tick that has any.
static void cut_last_tick(pp_client_input *input)
{
    const uint32_t last = input->orders[input->order_count - 1].tick;
    while (input->order_count > 0 && input->orders[input->order_count - 1].tick == last)
        input->order_count--;
    input->tick = last - 1;
}

uint32_t pp_outbox_encode(pp_outbox *outbox, uint32_t tick, pp_ack ack, int32_t lag_ticks,
                          pp_packet *packet)
{
    pp_client_input *input = &outbox->input;
    input->tick = tick;
    input->ack = ack;
    input->lag_ticks = lag_ticks;
    if (pp_input_encode(input, packet)) return tick;
    thin(outbox, input->order_count / 2);
    if (pp_input_encode(input, packet)) return tick;
    thin(outbox, input->order_count);

    const int32_t count = input->order_count;
    while (!pp_input_encode(input, packet)) cut_last_tick(input);
    input->order_count = count;
    return input->tick;
}
