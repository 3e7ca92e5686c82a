#include "client/bots/controls.h"

enum { TURN_DEGREES_PER_SECOND = 600 };

static bool has_sent(const pp_thought *thought, uint32_t part)
{
    return thought->mind->sent.parts & part;
}

static void send(pp_thought *thought, const pp_unit_order *change)
{
    pp_unit_order_merge(&thought->order, change, change->parts);
    pp_unit_order_merge(&thought->mind->sent, change, change->parts);
}

static void move(pp_thought *thought, pp_vec2 input)
{
    if (!has_sent(thought, PP_ORDER_MOVE) || !pp_equal2(thought->mind->sent.move, input))
        send(thought, &(pp_unit_order){.parts = PP_ORDER_MOVE, .move = input});
}

void pp_bot_steer(pp_thought *thought, pp_vec2 way)
{
    move(thought, pp_along2(pp_direction2(way), PP_ONE));
}

void pp_bot_steer_to(pp_thought *thought, pp_vec2 point)
{
    const pp_vec2 way = pp_thought_offset(thought, point);
    const int64_t blind_ms = 2 * (int64_t)(thought->elapsed_ms + thought->lag_ms);
    const int64_t blind_distance = pp_max64(thought->type->speed * blind_ms / 1000, 1);
    const int64_t share = pp_min64(pp_length2(way) * PP_ONE / blind_distance, PP_ONE);
    move(thought, pp_along2(pp_direction2(way), share));
}

void pp_bot_goto(pp_thought *thought, int32_t node)
{
    const pp_solid *goal = &thought->scene.level->terrain.solids[node];
    send(thought,
         &(pp_unit_order){
             .parts = PP_ORDER_ROUTE, .goal_i = goal->i, .goal_j = goal->j, .goal_z = goal->top});
}

void pp_bot_jump(pp_thought *thought)
{
    if (!thought->own->airborne && thought->type->jump > 0) thought->order.parts |= PP_ORDER_JUMP;
}

pp_angle pp_bot_turn(pp_thought *thought, pp_angle aim, pp_angle pitch)
{
    const pp_unit_order *sent = &thought->mind->sent;
    const pp_angle from = has_sent(thought, PP_ORDER_AIM) ? sent->aim : thought->body->aim;
    const int64_t most =
        ((int64_t)1 << 32) * TURN_DEGREES_PER_SECOND / 360 * thought->elapsed_ms / 1000;
    const int64_t wanted = pp_angle_signed(aim - from);
    const int64_t turned = pp_max64(-most, pp_min64(wanted, most));
    if (turned != 0)
        send(thought, &(pp_unit_order){.parts = PP_ORDER_AIM, .aim = from + (pp_angle)turned});
    if (!has_sent(thought, PP_ORDER_PITCH) || sent->pitch != pitch)
        send(thought, &(pp_unit_order){.parts = PP_ORDER_PITCH, .pitch = pitch});
    return (pp_angle)pp_abs64(wanted - turned);
}

void pp_bot_hold_fire(pp_thought *thought, int32_t weapon)
{
    if (!has_sent(thought, PP_ORDER_HOLD_FIRE) || thought->mind->sent.held_weapon != weapon)
        send(thought, &(pp_unit_order){.parts = PP_ORDER_HOLD_FIRE, .held_weapon = weapon});
}

void pp_bot_swing(pp_thought *thought, int32_t weapon, pp_angle aim)
{
    send(thought, &(pp_unit_order){.parts = PP_ORDER_AIM, .aim = aim});
    thought->order.parts |= PP_ORDER_FIRE;
    thought->order.weapon = weapon;
}
