#include "client/library/handle.h"
#include "client/library/units.h"

static parapet_result give(parapet_client *client, pp_unit_order order)
{
    if (!client) return PARAPET_NOT_PLAYING;
    const parapet_result result = pp_handle_check_place(client, order.place);
    if (result != PARAPET_OK || pp_session_order(client->session, &order)) return result;
    return pp_handle_fail(client, PARAPET_BUSY,
                          "too many orders await the server; try again after a poll");
}

parapet_result parapet_move(parapet_client *client, int32_t place, float x, float y)
{
    if (!isfinite(x) || !isfinite(y)) return pp_handle_fail_number(client, "a move's x or y");
    const double width = x < 0 ? -x : x, height = y < 0 ? -y : y;
    const double longer = width > height ? width : height, scale = longer > 1 ? longer : 1;
    const pp_vec2 move = {(pp_fixed)pp_from_float(x / scale), (pp_fixed)pp_from_float(y / scale)};
    return give(client, (pp_unit_order){.place = place, .parts = PP_ORDER_MOVE, .move = move});
}

parapet_result parapet_aim(parapet_client *client, int32_t place, float heading, float pitch)
{
    if (!isfinite(heading) || !isfinite(pitch))
        return pp_handle_fail_number(client, "a heading or pitch");
    // The drawn view has the newest aim, and keeps its rows in their places.
    if (client) client->drawn = NULL;
    const pp_fixed held_pitch = pp_clamp(pp_from_float(pitch), -90 * PP_ONE, 90 * PP_ONE);
    return give(client, (pp_unit_order){.place = place,
                                        .parts = PP_ORDER_AIM | PP_ORDER_PITCH,
                                        .aim = pp_angle_from_degrees(pp_from_float(heading)),
                                        .pitch = pp_angle_from_degrees(held_pitch)});
}

parapet_result parapet_goto(parapet_client *client, int32_t place, int32_t i, int32_t j)
{
    return give(client,
                (pp_unit_order){.place = place, .parts = PP_ORDER_GOTO, .goal_i = i, .goal_j = j});
}

parapet_result parapet_goto_storey(parapet_client *client, int32_t place, int32_t i, int32_t j,
                                   float z)
{
    if (!isfinite(z)) return pp_handle_fail_number(client, "a storey's height");
    return give(client, (pp_unit_order){.place = place,
                                        .parts = PP_ORDER_GOTO | PP_ORDER_GOTO_Z,
                                        .goal_i = i,
                                        .goal_j = j,
                                        .goal_z = pp_from_height(z)});
}

static parapet_result give_with_weapon(parapet_client *client, pp_unit_order order, int32_t weapon)
{
    const parapet_result result = pp_handle_check_weapon(client, order.place, weapon);
    return result == PARAPET_OK ? give(client, order) : result;
}

parapet_result parapet_fire(parapet_client *client, int32_t place, int32_t weapon)
{
    const pp_unit_order order = {.place = place, .parts = PP_ORDER_FIRE, .weapon = weapon};
    return give_with_weapon(client, order, weapon);
}

parapet_result parapet_hold_fire(parapet_client *client, int32_t place, int32_t weapon)
{
    const pp_unit_order order = {
        .place = place, .parts = PP_ORDER_HOLD_FIRE, .held_weapon = weapon};
    return weapon == PARAPET_NONE ? give(client, order) : give_with_weapon(client, order, weapon);
}

parapet_result parapet_jump(parapet_client *client, int32_t place)
{
    return give(client, (pp_unit_order){.place = place, .parts = PP_ORDER_JUMP});
}

parapet_result parapet_hold_jump(parapet_client *client, int32_t place, parapet_bool held)
{
    return give(client,
                (pp_unit_order){.place = place, .parts = PP_ORDER_HOLD_JUMP, .held_jump = held});
}

parapet_result parapet_use(parapet_client *client, int32_t place)
{
    return give(client, (pp_unit_order){.place = place, .parts = PP_ORDER_USE});
}

parapet_result parapet_overwatch(parapet_client *client, int32_t place, int32_t weapon)
{
    const pp_unit_order order = {
        .place = place, .parts = PP_ORDER_OVERWATCH, .watch_weapon = weapon};
    return give_with_weapon(client, order, weapon);
}

/// Any living unit may carry the order. With none, the server's refusal tells the player so.
parapet_result parapet_end_turn(parapet_client *client)
{
    const pp_view *view = pp_handle_view(client, PARAPET_LATEST);
    pp_unit_order order = {.parts = PP_ORDER_END_TURN};
    for (int32_t n = 0; view && n < view->own.count; n++) {
        const pp_view_body *body = pp_view_find(view, PP_TABLE_BODIES, view->own.rows[n].id);
        if (body && body->hp > 0) order.place = body->place;
    }
    return give(client, order);
}
