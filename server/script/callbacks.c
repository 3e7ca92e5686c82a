#include "server/script/callbacks.h"

#include "common/base/text.h"
#include "server/script/agenda.h"
#include "server/script/arguments.h"
#include "server/script/json.h"
#include "server/script/orders.h"
#include "server/script/portraits.h"
#include "server/script/sandbox/fault.h"
#include "server/script/sandbox/library.h"

#include <string.h>

/// In instructions: each question starts a new count, and may end before the first.
enum { COST_OF_DEPLOYING = 100 };

static const char *const callbacks[] = {"start",   "finish", "tick",  "join",   "leave",
                                        "spawn",   "hit",    "death", "enter",  "exit",
                                        "message", "turn",   "act",   "deploy", NULL};

/// The key and the value are on top of the stack.
static void check_member(lua_State *lua)
{
    const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
    pp_suggestion suggestion = {.typed = name};
    for (const char *const *known = callbacks; *known; known++) {
        pp_suggestion_offer(&suggestion, *known);
        if (strcmp(*known, name) != 0) continue;
        if (!lua_isfunction(lua, -1) && !lua_isnil(lua, -1))
            luaL_error(lua, "on.%s is a %s; make it a function", name, luaL_typename(lua, -1));
        return;
    }
    if (suggestion.best)
        luaL_error(lua, "there is no callback on.%s; did you mean on.%s?", name, suggestion.best);
    luaL_error(lua, "there is no callback on.%s; give %s", name,
               pp_text_alternatives(callbacks).text);
}

static int define(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    check_member(lua);
    lua_rawset(lua, 1);
    return 0;
}

void pp_callbacks_open(lua_State *lua)
{
    lua_newtable(lua);
    pp_guard_table(lua, "__newindex", define);
    lua_setglobal(lua, "on");
}

static void push_callbacks(lua_State *lua)
{
    if (pp_push_global(lua, "on") != LUA_TTABLE)
        luaL_error(lua, "the global `on` must stay the table of callbacks; use another name");
}

/// Other engines call global functions such as `on_tick`, and here they would be silently ignored.
static void refuse_global_callbacks(lua_State *lua)
{
    for (const char *const *name = callbacks; *name; name++) {
        if (pp_push_global(lua, lua_pushfstring(lua, "on_%s", *name)) == LUA_TFUNCTION)
            luaL_error(lua, "on_%s is never called; name it on.%s", *name, *name);
        lua_pop(lua, 2);
    }
}

void pp_callbacks_check(lua_State *lua)
{
    push_callbacks(lua);
    const lua_Integer count = pp_push_keys(lua, -1);
    if (count == 0) refuse_global_callbacks(lua);
    for (lua_Integer n = 1; n <= count; n++) {
        lua_rawgeti(lua, -1, n);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, -4);
        check_member(lua);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 2);
}

bool pp_push_callback(lua_State *lua, const char *name)
{
    push_callbacks(lua);
    lua_pushstring(lua, name);
    const bool defined = lua_rawget(lua, -2) != LUA_TNIL;
    if (defined && !lua_isfunction(lua, -1))
        luaL_error(lua, "on.%s is a %s; make it a function", name, luaL_typename(lua, -1));
    lua_remove(lua, -2);
    lua_pop(lua, !defined);
    return defined;
}

static void deliver(lua_State *lua, const pp_world *world, const pp_custom_message *message)
{
    const pp_player *player = &world->players[message->player];
    if (!player->present || !pp_push_callback(lua, "message")) return;
    pp_push_player(lua, message->player, player);
    lua_pushstring(lua, message->name);
    pp_push_json(lua, message->value);
    lua_call(lua, 3, 0);
}

/// One that was refused would be given the same order again, and the turn would never end.
static bool may_act(const pp_script *script, const pp_body *body)
{
    return (body->allowance.move > 0 || body->allowance.action > 0) &&
           script->refused[pp_id_slot(body->id)] != body->id;
}

/// Asks the script's units whose turn it is until one is given an order. If none is, they are done.
static void play_extras(lua_State *lua, const pp_world *world)
{
    const pp_script *script = pp_script_of(lua);
    if (world->turn.phase != PP_TURN_WAITING || world->turn.waiting_count > 0) return;
    pp_id idle = PP_NO_BODY;
    for (int32_t slot = 0; slot < world->body_extent && script->order_count == 0; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (!pp_body_is_alive(body) || !pp_body_is_an_extra(body) || !body->allowance.active)
            continue;
        idle = body->id;
        if (!may_act(script, body) || !pp_push_callback(lua, "act")) continue;
        pp_push_unit(lua, world, body);
        lua_call(lua, 1, 0);
    }
    if (idle != PP_NO_BODY && script->order_count == 0)
        pp_script_add_order(lua, (pp_order){.body = idle, .parts = PP_ORDER_END_TURN});
}

void pp_callbacks_run(lua_State *lua)
{
    const pp_docket *docket = pp_script_docket(lua);
    const pp_world *world = docket->world;
    pp_agenda_run(lua);
    for (int32_t n = 0; n < docket->news.message_count; n++)
        deliver(lua, world, &docket->news.messages[n]);
    if (pp_is_in_play(docket) && pp_push_callback(lua, "tick")) {
        lua_pushnumber(lua, 1.0 / world->rules->tick_rate);
        lua_call(lua, 1, 0);
    }
    if (world->rules->has_turns && pp_is_in_play(docket)) play_extras(lua, world);
}

/// Takes the deployment, and the two values that the script returned.
static int read_deployment(lua_State *lua)
{
    pp_deployment *unit = lua_touserdata(lua, 1);
    unit->withheld = lua_isboolean(lua, 2) && !lua_toboolean(lua, 2);
    if (unit->withheld) return 0;
    if (!lua_isnil(lua, 2)) unit->type = pp_check_unit_type(lua, 2);
    unit->placed = !lua_isnil(lua, 3);
    if (unit->placed) unit->place = pp_check_place_on_map(lua, 3);
    return 0;
}

void pp_callbacks_deploy(lua_State *lua, pp_deployment *unit)
{
    if (!pp_push_callback(lua, "deploy")) return;
    const int callback = lua_gettop(lua);
    pp_sandbox_spend(lua, COST_OF_DEPLOYING + (uint64_t)pp_script_docket(lua)->rulings->count / 4);
    lua_pushcfunction(lua, read_deployment);
    lua_pushlightuserdata(lua, unit);
    lua_pushvalue(lua, callback);
    pp_push_player(lua, unit->player, &pp_script_of(lua)->def.world->players[unit->player]);
    lua_pushinteger(lua, unit->squad_place);
    lua_call(lua, 2, 2);
    if (lua_pcall(lua, 3, 0, 0) == LUA_OK) return;
    // It has returned, so the line where it starts is all that there is to blame.
    lua_Debug source;
    lua_pushvalue(lua, callback);
    lua_getinfo(lua, ">S", &source);
    luaL_error(lua, PP_CHUNK_LABEL ":%d: in what on.deploy returned, %s",
               pp_max(source.linedefined, 1), lua_tostring(lua, callback + 1));
}
