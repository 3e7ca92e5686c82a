#include "client/library/handle.h"
#include "client/library/units.h"

static parapet_result check_place(parapet_client *client, int32_t place)
{
    const parapet_result result = pp_handle_check_player(client);
    if (result != PARAPET_OK) return result;
    const int32_t squad_size = pp_handle_rules(client)->squad_size;
    if (pp_is_index(place, squad_size)) return PARAPET_OK;
    return pp_handle_fail(client, PARAPET_BAD_ARGUMENT,
                          "the squad has no place %d; it has %d, counted from 0", place,
                          squad_size);
}

static parapet_result give(parapet_client *client, pp_unit_order order)
{
    const parapet_result result = check_place(client, order.place);
    if (result != PARAPET_OK || pp_session_order(client->session, &order)) return result;
    return pp_handle_fail(client, PARAPET_BUSY,
                          "too many orders await the server; try again after a poll");
}

static parapet_result fail_number(parapet_client *client, const char *what)
{
    return pp_handle_fail(client, PARAPET_BAD_ARGUMENT, "%s is not a finite number", what);
}

parapet_result parapet_move(parapet_client *client, int32_t place, float x, float y)
{
    if (!isfinite(x) || !isfinite(y)) return fail_number(client, "a move's x or y");
    const double width = x < 0 ? -x : x, height = y < 0 ? -y : y;
    const double longer = width > height ? width : height, scale = longer > 1 ? longer : 1;
    const pp_vec2 move = {(pp_fixed)pp_from_float(x / scale), (pp_fixed)pp_from_float(y / scale)};
    return give(client, (pp_unit_order){.place = place, .parts = PP_ORDER_MOVE, .move = move});
}

parapet_result parapet_aim(parapet_client *client, int32_t place, float heading, float pitch)
{
    if (!isfinite(heading) || !isfinite(pitch)) return fail_number(client, "a heading or pitch");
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
    if (!isfinite(z)) return fail_number(client, "a storey's height");
    const pp_fixed height = pp_clamp(pp_from_float(z), -INT32_MAX, INT32_MAX);
    return give(client, (pp_unit_order){.place = place,
                                        .parts = PP_ORDER_GOTO | PP_ORDER_GOTO_Z,
                                        .goal_i = i,
                                        .goal_j = j,
                                        .goal_z = height});
}

static parapet_result give_with_weapon(parapet_client *client, pp_unit_order order, int32_t weapon)
{
    const pp_rules *rules = pp_handle_rules(client);
    if (!rules || pp_is_index(weapon, rules->weapon_count)) return give(client, order);
    return pp_handle_fail(client, PARAPET_BAD_ARGUMENT,
                          "the rules have no weapon %d; they have %d, counted from 0", weapon,
                          rules->weapon_count);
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
