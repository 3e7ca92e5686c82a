#include "server/script/orders.h"

#include "server/script/arguments.h"

/// In instructions.
enum { COST_OF_AIMING = 500 };

enum { MOVE, GO_TO, AIM, PITCH, TARGET, FIRE, JUMP, USE, OVERWATCH };
static const char *const part_names[] = {"move", "go_to", "aim", "pitch",     "target",
                                         "fire", "jump",  "use", "overwatch", NULL};

void pp_script_add_order(lua_State *lua, pp_order order)
{
    pp_script *script = pp_script_of(lua);
    if (script->order_count == pp_script_most_orders(script->def.world))
        pp_raise(lua, "too many orders in one tick; the limit is %d, so give each unit one",
                 (int)script->order_count);
    script->orders[script->order_count++] = order;
}

/// `first` is where the values of `part_names` start on the stack.
static void read_walking(lua_State *lua, int first, pp_order *order)
{
    if (!lua_isnil(lua, first + MOVE)) {
        order->parts |= PP_ORDER_MOVE;
        order->move = pp_limit2(pp_check_pair(lua, first + MOVE, "move"), PP_ONE);
    }
    if (lua_toboolean(lua, first + JUMP)) order->parts |= PP_ORDER_JUMP;
    if (lua_toboolean(lua, first + USE)) order->parts |= PP_ORDER_USE;
    if (lua_isnil(lua, first + GO_TO)) return;
    const pp_place place = pp_check_place_on_map(lua, first + GO_TO);
    order->parts |= PP_ORDER_GOTO | (place.has_z ? PP_ORDER_GOTO_Z : 0);
    order->goal_i = pp_floor(place.at.x);
    order->goal_j = pp_floor(place.at.y);
    order->goal_z = place.z;
}

static void read_attack(lua_State *lua, int first, pp_order *order)
{
    if (!lua_isnil(lua, first + AIM)) {
        order->parts |= PP_ORDER_AIM;
        order->aim = pp_angle_from_degrees(pp_check_fixed(lua, first + AIM, "aim"));
    }
    if (!lua_isnil(lua, first + PITCH)) {
        order->parts |= PP_ORDER_PITCH;
        order->pitch = pp_angle_from_degrees(pp_check_fixed(lua, first + PITCH, "pitch"));
    }
    if (!lua_isnil(lua, first + FIRE)) {
        order->parts |= PP_ORDER_FIRE;
        order->weapon = pp_check_weapon(lua, first + FIRE);
    }
    if (!lua_isnil(lua, first + OVERWATCH)) {
        order->parts |= PP_ORDER_OVERWATCH;
        order->watch_weapon = pp_check_weapon(lua, first + OVERWATCH);
    }
}

static void aim_at(const pp_world *world, const pp_body *body, const pp_body *target,
                   pp_order *order)
{
    order->parts |= PP_ORDER_AIM;
    order->aim = pp_angle_of(pp_sub2(pp_plan(target->motion.at), pp_plan(body->motion.at)));
    if (!(order->parts & PP_ORDER_FIRE)) return;
    const pp_aim aim = pp_body_aim_at(world, body, order->weapon, target);
    order->parts |= PP_ORDER_PITCH;
    order->aim = aim.heading;
    order->pitch = aim.pitch;
}

static void read_target(lua_State *lua, int index, const pp_body *body, pp_order *order)
{
    const pp_world *world = pp_script_of(lua)->def.world;
    const pp_body *target = pp_world_body(world, pp_check_unit(lua, index, "the target"));
    if (order->parts & (PP_ORDER_AIM | PP_ORDER_PITCH))
        pp_raise(lua, "a target sets the aim and the pitch; give one or the other");
    pp_sandbox_spend(lua, COST_OF_AIMING);
    if (body && target && target != body)
        aim_at(world, body, target, order);
    else
        order->parts &= ~(uint32_t)PP_ORDER_FIRE;
}

static int give_order(lua_State *lua)
{
    const pp_world *world = pp_script_docket(lua)->world;
    pp_order order = {.body = pp_check_unit(lua, 1, "the unit")};
    const pp_body *body = pp_world_body(world, order.body);
    if (body && body->player != PP_NONE)
        pp_raise(lua, "player %d commands this unit; give one that has no player", body->player);
    if (!lua_istable(lua, 2))
        pp_raise_mismatch(lua, 2, "the order", "a table such as {go_to = {3, 4}}");
    const int first = pp_push_options(lua, 2, part_names);
    read_walking(lua, first, &order);
    read_attack(lua, first, &order);
    if (!lua_isnil(lua, first + TARGET)) read_target(lua, first + TARGET, body, &order);
    if (order.parts == 0) return 0;
    // So that a script may fire in every tick, and leave the pace to the cooldown.
    if (!world->rules->has_turns) order.parts |= PP_ORDER_HELD;
    pp_script_add_order(lua, order);
    return 0;
}

const luaL_Reg pp_script_orders[] = {{"order", give_order}, {0}};
