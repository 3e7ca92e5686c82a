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
static void thin(pp_client_input *input, int32_t count)
{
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
static bool has_room(pp_client_input *input, int32_t count)
{
    if (input->order_count + count > PP_MAX_INPUT_ORDERS) thin(input, input->order_count / 2);
    if (input->order_count + count > PP_MAX_INPUT_ORDERS) thin(input, input->order_count);
    return input->order_count + count <= PP_MAX_INPUT_ORDERS;
}

bool pp_outbox_give(pp_outbox *outbox, const pp_unit_order *order)
{
    if (order->place < 0 || order->place >= outbox->squad_size) return false;
    if (order->parts & PP_ORDER_TAPS && !has_room(&outbox->input, 2 * outbox->squad_size))
        return false;
    const pp_unit_order sent = pp_unit_order_as_sent(order);
    pp_unit_order_merge(&outbox->given[order->place], &sent, UINT32_MAX);
    return true;
}

void pp_outbox_stamp(pp_outbox *outbox, uint32_t tick)
{
    pp_client_input *input = &outbox->input;
    if (!has_room(input, outbox->squad_size)) return;
    for (int32_t place = 0; place < outbox->squad_size; place++) {
        pp_unit_order *held = &outbox->held[place], order = outbox->given[place];
        outbox->given[place] = (pp_unit_order){0};
        order.place = place;
        order.parts &= ~repeated_parts(held, &order);
        // In turns the server turns units too, so an aim is never taken as held.
        if (outbox->in_turns) {
            if (order.parts) input->orders[input->order_count++] = (pp_timed_order){tick, order};
            continue;
        }
        pp_unit_order_merge(held, &order, ~PP_ORDER_TAPS);
        held->parts &= PP_ORDER_HOLDS;
        if (order.parts & PP_ORDER_FIRE)
            pp_unit_order_merge(&order, held, PP_ORDER_AIM | PP_ORDER_PITCH);
        if (order.parts) input->orders[input->order_count++] = (pp_timed_order){tick, order};
    }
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
    outbox->input.order_count = 0;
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
    thin(input, input->order_count / 2);
    if (pp_input_encode(input, packet)) return tick;
    thin(input, input->order_count);

    const int32_t count = input->order_count;
    while (!pp_input_encode(input, packet)) cut_last_tick(input);
    input->order_count = count;
    return input->tick;
}
