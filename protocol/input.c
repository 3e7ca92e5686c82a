#include "protocol/input.h"

#include "protocol/reader.h"
#include "protocol/writer.h"

enum {
    MOVE_STEPS = 128,
    MOVE_STEP = PP_ONE / MOVE_STEPS,
    ANGLE_STEP = 1 << 16,
    MAX_PITCH = 1 << 14,
    MAX_HEIGHT = PP_MAX_LENGTH * PP_ONE,
    MAX_AGE_TICKS = UINT16_MAX,
    KNOWN_PARTS = PP_ORDER_TAPS | PP_ORDER_HOLDS | PP_ORDER_ROUTE,
    INPUT_ITEMS = 5,
};

static void copy_parts(pp_unit_order *to, const pp_unit_order *from, uint32_t parts)
{
    to->parts |= parts;
    if (parts & PP_ORDER_MOVE) to->move = from->move;
    if (parts & PP_ORDER_AIM) to->aim = from->aim;
    if (parts & PP_ORDER_PITCH) to->pitch = from->pitch;
    if (parts & PP_ORDER_FIRE) to->weapon = from->weapon;
    if (parts & PP_ORDER_GOTO) to->goal_i = from->goal_i;
    if (parts & PP_ORDER_GOTO) to->goal_j = from->goal_j;
    if (parts & PP_ORDER_GOTO_Z) to->goal_z = from->goal_z;
    if (parts & PP_ORDER_HOLD_FIRE) to->held_weapon = from->held_weapon;
    if (parts & PP_ORDER_HOLD_JUMP) to->held_jump = from->held_jump;
    if (parts & PP_ORDER_OVERWATCH) to->watch_weapon = from->watch_weapon;
}

void pp_unit_order_merge(pp_unit_order *order, const pp_unit_order *later, uint32_t parts)
{
    parts &= later->parts & KNOWN_PARTS;
    parts &= parts & PP_ORDER_GOTO ? ~PP_ORDER_MOVE : ~PP_ORDER_GOTO_Z;
    if (parts & (PP_ORDER_MOVE | PP_ORDER_GOTO)) {
        order->parts &= ~(PP_ORDER_MOVE | PP_ORDER_ROUTE);
        order->move = (pp_vec2){0, 0};
    }
    copy_parts(order, later, parts);
}

static pp_fixed rounded_move(pp_fixed value)
{
    return (pp_fixed)pp_div_round(value, MOVE_STEP) * MOVE_STEP;
}

static int32_t pitch_steps(pp_angle pitch)
{
    return pp_clamp(pp_div_round(pp_angle_signed(pitch), ANGLE_STEP), -MAX_PITCH, MAX_PITCH);
}

static int32_t weapon_or_none(int32_t weapon)
{
    return weapon >= 0 && weapon < PP_MAX_KINDS ? weapon : PP_NONE;
}

pp_unit_order pp_unit_order_as_sent(const pp_unit_order *order)
{
    pp_unit_order sent = {.place = order->place};
    pp_unit_order_merge(&sent, order, KNOWN_PARTS);
    const int64_t longer = pp_max64(pp_abs64(sent.move.x), pp_abs64(sent.move.y));
    if (longer > PP_ONE) sent.move = pp_scale2(sent.move, PP_ONE, longer);
    sent.move = (pp_vec2){rounded_move(sent.move.x), rounded_move(sent.move.y)};
    sent.aim = (sent.aim + ANGLE_STEP / 2) / ANGLE_STEP * ANGLE_STEP;
    sent.pitch = (pp_angle)pitch_steps(sent.pitch) * ANGLE_STEP;
    sent.weapon = weapon_or_none(sent.weapon);
    sent.held_weapon = weapon_or_none(sent.held_weapon);
    sent.watch_weapon = weapon_or_none(sent.watch_weapon);
    sent.goal_i = pp_clamp(sent.goal_i, INT16_MIN, INT16_MAX);
    sent.goal_j = pp_clamp(sent.goal_j, INT16_MIN, INT16_MAX);
    sent.goal_z = pp_clamp(sent.goal_z, -MAX_HEIGHT, MAX_HEIGHT);
    return sent;
}

/// Its age, place and parts, and the values of those parts.
static uint32_t order_size(uint32_t parts)
{
    const uint32_t pairs = parts & (PP_ORDER_MOVE | PP_ORDER_GOTO);
    const uint32_t valued =
        parts & KNOWN_PARTS & ~(PP_ORDER_JUMP | PP_ORDER_USE | PP_ORDER_END_TURN);
    return 3 + __builtin_popcount(valued) + __builtin_popcount(pairs);
}

static void write_order(pp_writer *out, int32_t age_ticks, const pp_unit_order *given)
{
    const pp_unit_order order = pp_unit_order_as_sent(given);
    pp_write_array(out, order_size(order.parts));
    pp_write_int(out, pp_min(age_ticks, MAX_AGE_TICKS));
    pp_write_int(out, order.place);
    pp_write_int(out, order.parts);
    if (order.parts & PP_ORDER_MOVE) pp_write_int(out, order.move.x / MOVE_STEP);
    if (order.parts & PP_ORDER_MOVE) pp_write_int(out, order.move.y / MOVE_STEP);
    if (order.parts & PP_ORDER_AIM) pp_write_int(out, order.aim / ANGLE_STEP);
    if (order.parts & PP_ORDER_PITCH) pp_write_int(out, pitch_steps(order.pitch));
    if (order.parts & PP_ORDER_FIRE) pp_write_int(out, order.weapon);
    if (order.parts & PP_ORDER_GOTO) pp_write_int(out, order.goal_i);
    if (order.parts & PP_ORDER_GOTO) pp_write_int(out, order.goal_j);
    if (order.parts & PP_ORDER_GOTO_Z) pp_write_int(out, order.goal_z);
    if (order.parts & PP_ORDER_HOLD_FIRE) pp_write_int(out, order.held_weapon);
    if (order.parts & PP_ORDER_HOLD_JUMP) pp_write_int(out, order.held_jump);
    if (order.parts & PP_ORDER_OVERWATCH) pp_write_int(out, order.watch_weapon);
}

bool pp_input_encode(const pp_client_input *input, pp_packet *packet)
{
    pp_writer out = pp_writer_of(packet->data, sizeof packet->data);
    pp_write_array(&out, INPUT_ITEMS);
    pp_write_int(&out, input->tick);
    pp_write_int(&out, input->ack.has_view ? (int64_t)input->ack.view_tick : PP_NONE);
    pp_write_int(&out, input->ack.has_heard ? (int64_t)input->ack.heard_tick : PP_NONE);
    pp_write_int(&out, pp_clamp(input->lag_ticks, 0, MAX_AGE_TICKS));
    pp_write_array(&out, input->order_count);
    for (const pp_timed_order *at = input->orders; at < input->orders + input->order_count; at++)
        write_order(&out, pp_ticks_after(input->tick, at->tick), &at->order);
    packet->size = out.size;
    return pp_write_fits(&out);
}

static void read_values(pp_reader *in, pp_unit_order *order)
{
    const uint32_t parts = order->parts;
    if (parts & PP_ORDER_MOVE) {
        order->move.x = pp_read_int32(in, "move", -MOVE_STEPS, MOVE_STEPS) * MOVE_STEP;
        order->move.y = pp_read_int32(in, "move", -MOVE_STEPS, MOVE_STEPS) * MOVE_STEP;
    }
    if (parts & PP_ORDER_AIM) order->aim = pp_read_uint(in, "aim", UINT16_MAX) * ANGLE_STEP;
    if (parts & PP_ORDER_PITCH)
        order->pitch = (pp_angle)pp_read_int32(in, "pitch", -MAX_PITCH, MAX_PITCH) * ANGLE_STEP;
    if (parts & PP_ORDER_FIRE) order->weapon = pp_read_int32(in, "fire", PP_NONE, PP_MAX_KINDS - 1);
    if (parts & PP_ORDER_GOTO) {
        order->goal_i = pp_read_int32(in, "goto", INT16_MIN, INT16_MAX);
        order->goal_j = pp_read_int32(in, "goto", INT16_MIN, INT16_MAX);
    }
    if (parts & PP_ORDER_GOTO_Z)
        order->goal_z = pp_read_int32(in, "goto_z", -MAX_HEIGHT, MAX_HEIGHT);
    if (parts & PP_ORDER_HOLD_FIRE)
        order->held_weapon = pp_read_int32(in, "hold_fire", PP_NONE, PP_MAX_KINDS - 1);
    if (parts & PP_ORDER_HOLD_JUMP) order->held_jump = pp_read_bool(in, "hold_jump");
    if (parts & PP_ORDER_OVERWATCH)
        order->watch_weapon = pp_read_int32(in, "overwatch", PP_NONE, PP_MAX_KINDS - 1);
}

/// Returns its age, which is at most `max_age_ticks`.
static int32_t read_order(pp_reader *in, int32_t max_age_ticks, pp_unit_order *order)
{
    const uint32_t size = pp_read_array(in, "order", order_size(0), PP_MAX_MESSAGE);
    const int32_t age_ticks = pp_read_int32(in, "age (oldest first)", 0, max_age_ticks);
    *order = (pp_unit_order){0};
    order->place = pp_read_int32(in, "place", 0, PP_MAX_SQUAD - 1);
    order->parts = (uint32_t)pp_read_int(in, "parts", 0, PP_MAX_WIRE_INT) & KNOWN_PARTS;
    if (size < order_size(order->parts))
        pp_read_fail(in, PP_INVALID, "order: it has fewer values than its parts need");
    read_values(in, order);
    pp_read_skip(in, size - order_size(order->parts));
    return age_ticks;
}

static bool read_optional_tick(pp_reader *in, const char *what, uint32_t *tick)
{
    const int64_t value = pp_read_int(in, what, PP_NONE, UINT32_MAX);
    *tick = (uint32_t)pp_max64(value, 0);
    return value != PP_NONE;
}

bool pp_input_decode(const void *data, size_t size, pp_client_input *input, pp_error *error)
{
    pp_reader in = pp_reader_of(data, size, error);
    const uint32_t items = pp_read_array(&in, "the message", INPUT_ITEMS, PP_MAX_MESSAGE);
    input->tick = pp_read_uint(&in, "tick", UINT32_MAX);
    input->ack.has_view = read_optional_tick(&in, "ack", &input->ack.view_tick);
    input->ack.has_heard = read_optional_tick(&in, "heard", &input->ack.heard_tick);
    input->lag_ticks = pp_read_int32(&in, "lag", 0, MAX_AGE_TICKS);
    input->order_count = (int32_t)pp_read_array(&in, "orders", 0, PP_MAX_INPUT_ORDERS);
    int32_t age_ticks = MAX_AGE_TICKS;
    for (pp_timed_order *at = input->orders; at < input->orders + input->order_count; at++) {
        age_ticks = read_order(&in, age_ticks, &at->order);
        at->tick = input->tick - age_ticks;
    }
    pp_read_skip(&in, items - INPUT_ITEMS);
    return pp_read_end(&in) || pp_fail_within(error, "input");
}
